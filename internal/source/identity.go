package source

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/parallel"
)

// Identity is the project that a file's notes belong to.
type Identity struct {
	Name, Title string
	Repository  git.Repository

	NameFrom, RepositoryFrom Evidence

	home string // the folder that the name stands for, where it is not declared
}

// Evidence says where a name or a repository comes from.
type Evidence string

// From the strongest down.
const (
	FromConfig  Evidence = "the config"
	FromData    Evidence = "the file's data"
	FromAddress Evidence = "its address"
	FromRemote  Evidence = "the git remote"
	FromPackage Evidence = "its package's folder"
	FromLinks   Evidence = "its links"
	FromTitle   Evidence = "its title"
	FromFolder  Evidence = "its folder"
)

// RepositoryOf gives the repository that a project's settings name.
func RepositoryOf(settings *config.Project) git.Repository {
	return onHost(git.RepositoryAt(settings.Repository), settings)
}

func onHost(repository git.Repository, settings *config.Project) git.Repository {
	if settings.Host != "" {
		repository.IsGitLab = settings.Host == "gitlab"
	}
	return repository
}

// SetRepository takes the repository that a reader found, unless the config names one.
// A file that stands by itself, or was only named after the remote, takes its name too.
func (f *File) SetRepository(repository git.Repository, from Evidence) {
	id := &f.Identity
	if repository.URL == "" || id.RepositoryFrom == FromConfig {
		return
	}
	id.Repository, id.RepositoryFrom = onHost(repository, f.Project), from
	if id.NameFrom == FromRemote || f.Named && (id.NameFrom == FromFolder || id.NameFrom == FromPackage && from == FromData) {
		id.Name, id.NameFrom = repository.Name(), from
	}
}

// identifier works out projects from what is declared about a file, never from its notes.
type identifier struct {
	site *config.Site
	dir  string // the config's
	log  *diag.Log

	mu      sync.Mutex
	remotes map[string]string // by the folder of a source
}

func newIdentifier(site *config.Site, log *diag.Log) *identifier {
	return &identifier{site: site, dir: realPath(site.Dir()), log: log, remotes: map[string]string{}}
}

// declared gives the settings of the project that the config puts a file in; empty ones if none.
func (x *identifier) declared(file *File) *config.Project {
	if file.Source.Project == "" && file.Named && file.Source.Pos.File != "" && len(x.site.Projects) == 1 {
		return x.site.Projects[0]
	}
	return x.site.Project(file.Source.Project)
}

// identify takes the file's identity from its place, and lets the config overrule that.
func (x *identifier) identify(file *File) {
	id, isOwn := x.byPlace(file)
	// A config with one project means it for the notes of its own repository or folder.
	if file.Project.Name == "" && isOwn && len(x.site.Projects) == 1 && file.Source.Pos.File != "" {
		file.Project = x.site.Projects[0]
	}
	if file.Project.Name != "" {
		id.Name, id.NameFrom, id.home = file.Project.Name, FromConfig, ""
	} else if file.Project = x.site.Project(id.Name); slices.Contains(x.site.Projects, file.Project) {
		id.Name, id.NameFrom = file.Project.Name, FromConfig
	}
	id.Repository = onHost(id.Repository, file.Project)
	if file.Project.Repository != "" {
		id.Repository, id.RepositoryFrom = RepositoryOf(file.Project), FromConfig
	}
	file.Identity = id
}

// byPlace goes by the file's address, else by the git remote, else by its folder. A file is the site's own unless it is a package's or was downloaded.
func (x *identifier) byPlace(file *File) (id Identity, isOwn bool) {
	if address, inner := fetchedFrom(file); address != "" {
		repository := git.RepositoryAt(address)
		home := homeOf(filepath.Join(repository.Name(), inner), repository.Name())
		return Identity{Name: filepath.Base(home), NameFrom: FromAddress, Repository: repository, RepositoryFrom: FromAddress}, false
	}
	top := git.Top(file.real)
	home := homeOf(file.real, top)
	id = Identity{Name: packageName(file.root, home), NameFrom: FromFolder, home: home}
	if top != "" && len(file.Source.URLs) == 0 && file.Project.Repository == "" {
		if remote := x.remote(top, file); remote != "" {
			id.Repository, id.RepositoryFrom, id.NameFrom = git.RepositoryAt(remote), FromRemote, FromPackage
			if home == top {
				id.Name, id.NameFrom = id.Repository.Name(), FromRemote
			}
		}
	}
	return id, home == top || home == x.dir
}

// homeOf gives the nearest folder above a file that is called something of its own, at most the repository's top.
func homeOf(name, top string) string {
	home := filepath.Dir(name)
	isPackage := func() bool { return container().MatchString(filepath.Base(filepath.Dir(home))) && !IsNotesFolder(home) } // packages/docs
	for home != top && IsNoName(filepath.Base(home)) && !isPackage() && filepath.Dir(home) != filepath.Dir(filepath.Dir(home)) {
		home = filepath.Dir(home)
	}
	return home
}

// packageName depends on the path alone, so that no new package renames another: packages/client/core is "client-core".
func packageName(root, home string) string {
	inner, ok := below(root, home)
	if !ok || inner == "." {
		return filepath.Base(home)
	}
	above := slices.DeleteFunc(strings.Split(path.Dir(inner), "/"), func(part string) bool { return IsNoName(part) || container().MatchString(part) })
	return strings.Join(append(above, path.Base(inner)), "-")
}

// remote gives the address of the repository that tracks a file's source, or "".
func (x *identifier) remote(top string, file *File) string {
	x.mu.Lock()
	defer x.mu.Unlock()
	remote, known := x.remotes[top+file.root]
	if !known {
		var err error
		var ignored bool
		parallel.Do(func() { remote, err = git.Remote(top) }, func() { ignored = file.root != top && git.Ignores(top, file.root) })
		if err != nil {
			x.log.Warn(diag.Pos{File: file.Source.Path}, "git", "cannot read the git remote: "+err.Error(), "set the project's name and repository in the config")
		}
		if ignored {
			remote = ""
		}
		x.remotes[top+file.root] = remote
	}
	return remote
}

// hostedFiles take apart the address of a file or list in a repository: the host, the repository's path and the file's.
var hostedFiles = []*regexp.Regexp{
	regexp.MustCompile(`^https://raw\.(github)usercontent\.com/([^/]+/[^/]+)/(?:refs/[^/]+/)?[^/]+/(.*)`),
	regexp.MustCompile(`^https://api\.(github)\.com/repos/([^/]+/[^/]+)()`),
	regexp.MustCompile(`^(https?://[^/]+)/api/v4/projects/([^/]+%2[Ff][^/]+)()`),
	regexp.MustCompile(`^(https?://[^/]+)/(.+?)/-/(?:raw|blob|tree)/[^/]+/?(.*)`),
	regexp.MustCompile(`^(https?://[^/]+)/([^/]+/[^/]+)/(?:raw|blob|tree|src)/(?:branch/|tag/|refs/[^/]+/)?[^/]+/?(.*)`),
}

// fetchedFrom gives the repository that a file's download or origin lies in, and the file's path there.
func fetchedFrom(file *File) (repository, inner string) {
	addresses := slices.DeleteFunc(slices.Clone(file.Source.URLs), func(address string) bool {
		return !file.Named && !strings.Contains(address, "/"+path.Base(file.Name))
	})
	for _, address := range append(addresses, file.Origin().URL) {
		address, _, _ = strings.Cut(config.WithoutSecrets(address), "?")
		for _, pattern := range hostedFiles {
			if match := pattern.FindStringSubmatch(address); match != nil {
				if match[1] == "github" {
					match[1] = "https://github.com"
				}
				name, _ := url.PathUnescape(match[2])
				return match[1] + "/" + name, cmp.Or(match[3], "releases")
			}
		}
	}
	return "", ""
}

// keepApart gives all files of one folder one name, and renames a later package whose name another folder has.
func (x *identifier) keepApart(results []*Result) {
	byHome, homes := map[string]*Identity{}, map[string]string{}
	for _, result := range results {
		id := &result.File.Identity
		if id.home == "" || !result.HasNotes() || id.NameFrom == FromData {
			continue
		}
		if first := byHome[id.home]; first != nil {
			id.Name = first.Name
			continue
		}
		taken := id.Name
		for above := filepath.Dir(id.home); homes[id.Name] != ""; above = filepath.Dir(above) {
			id.Name = filepath.Base(above) + "-" + id.Name
		}
		if id.Name != taken {
			result.File.Log.Warn(result.File.Pos(1), "same-name", fmt.Sprintf("another folder's project is called %s, so this one is %s", taken, id.Name), "set the source's project in the config")
		}
		byHome[id.home], homes[id.Name] = id, id.home
	}
}
