package changelog

import (
	"cmp"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/words"
)

// identify fills in what nothing has declared about the file's project, and reports doubtful dates.
// Notes link to other people's repositories too, so no single note counts as evidence.
func (d *document) identify(releases []releaseHeading) {
	id := &d.File.Identity
	links, pages := sampleLinks(d.File.Text)
	namesake := links.commonest(func(r git.Repository) bool { return strings.EqualFold(r.Name(), id.Name) })
	switch {
	case id.RepositoryFrom == source.FromRemote && id.NameFrom == source.FromRemote && source.IsNoName(id.Name) && d.isBelowTop():
		// The repository is a website, whose notes are about its owner's software.
		site := id.Repository
		id.Repository = git.Repository{}
		d.File.SetRepository(links.commonest(func(r git.Repository) bool { return ownerOf(r) == ownerOf(site) && !source.IsNoName(r.Name()) }), source.FromLinks)
	case id.Repository.URL == "":
		d.File.SetRepository(cmp.Or(d.repositoryOfReleases(releases), namesake), source.FromLinks)
	case id.RepositoryFrom == source.FromRemote && !strings.EqualFold(id.Repository.Name(), id.Name) && links.count(namesake) >= links.count(id.Repository)+copiedLinks:
		d.File.SetRepository(namesake, source.FromLinks)
	}
	if title := d.nameInTitle(releases); title != "" {
		if d.File.Named && (id.NameFrom == source.FromFolder || title[0] == '@' && id.NameFrom != source.FromConfig) {
			id.Name, id.NameFrom = strings.ToLower(title), source.FromTitle
		}
		if strings.EqualFold(title, id.Name) {
			id.Title = title
		}
	}
	d.Repository = id.Repository
	d.IssuesArePRs = pages["issue"] > pages["pull"] && !d.Repository.IsGitLab
	for _, h := range releases {
		d.warnOfDate(h.line-1, h.dateProblem)
	}
}

func (d *document) isBelowTop() bool {
	_, name := d.File.InRepository()
	return strings.Contains(name, "/")
}

func ownerOf(repository git.Repository) string {
	return strings.TrimSuffix(repository.URL, repository.Name())
}

// shareIdentity gives all of a source's files in a website's repository the project that most of them link to.
func shareIdentity(results []*source.Result) {
	for _, own := range lists.GroupBy(results, func(r *source.Result) *config.Source { return r.File.Source }) {
		if !slices.ContainsFunc(own, func(r *source.Result) bool {
			return r.File.Identity.RepositoryFrom == source.FromRemote && r.File.Identity.Repository.URL == ""
		}) {
			continue
		}
		links := linked(lists.Map(own, func(r *source.Result) git.Repository { return r.File.Identity.Repository }))
		best := links.commonest(func(r git.Repository) bool { return r.URL != "" })
		for _, result := range own {
			if id := &result.File.Identity; best.URL != "" && (id.NameFrom == source.FromRemote || id.NameFrom == source.FromLinks) {
				id.Name, id.NameFrom, id.Repository, id.RepositoryFrom = best.Name(), source.FromLinks, best, source.FromLinks
			}
		}
	}
}

// separatePackages makes projects of files such as "cord.md" and "plug.md" that lie side by side,
// if they link to tags of their own names, or give one version different dates.
func separatePackages(results []*source.Result) {
	named := slices.DeleteFunc(slices.Clone(results), func(r *source.Result) bool {
		name := stemOf(r.File)
		isPinned := r.File.Identity.NameFrom == source.FromConfig && (r.File.Source.Project != "" || len(r.File.Site.Projects) == 1)
		return isPinned || words.HasDigit(name) || source.IsNoName(name) || source.IsChangelogName(name) || name == "index" || len(r.Releases) == 0
	})
	for _, files := range lists.GroupBy(named, func(r *source.Result) string { return filepath.Dir(r.File.RealPath()) }) {
		if len(files) > 1 && (slices.ContainsFunc(files, linksToOwnTags) || disagreeOnDates(files)) {
			for _, result := range files {
				id := &result.File.Identity
				if !strings.EqualFold(id.Name, stemOf(result.File)) {
					id.Name, id.NameFrom = stemOf(result.File), fromFileName
				}
			}
		}
	}
}

const fromFileName source.Evidence = "its file's name"

func stemOf(file *source.File) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name)))
}

func linksToOwnTags(result *source.Result) bool {
	return strings.Contains(result.File.Text, "/tag/"+stemOf(result.File))
}

func disagreeOnDates(results []*source.Result) bool {
	dates := map[string]string{}
	for _, result := range results {
		differs := func(r *model.Release) bool { return r.Date != "" && cmp.Or(dates[r.Version.Key()], r.Date) != r.Date }
		if slices.ContainsFunc(result.Releases, differs) {
			return true
		}
		for _, release := range result.Releases {
			dates[release.Version.Key()] = release.Date
		}
	}
	return false
}

// copiedLinks is how many more links must lead to a repository of the project's name than to the
// remote, for the file to be a copy of that project's changelog.
const copiedLinks = 10

var (
	titleWords = words.Pattern(`(?i)(^|\s)(the )?(changes? ?logs?|changes|(release|version|revision) (notes|history)|releases|history|news|what.s new|更新日志|v?\d[\d.x]*)( (for|of|in|to))?($|\b)`)
	plainName  = words.Pattern(`^[\pL@][\pL\d./+_-]*( [\pL\d.]+){0,2}$`)
	noName     = words.Pattern(`(?i)^(all|full|notable|recent|our|complete|older|public|breaking|api|major|next|unreleased|list of)\b`)
)

// nameInTitle gives the "Lamp" of "Lamp release notes", or a package such as "@acme/lamp". Other titles name nothing.
func (d *document) nameInTitle(releases []releaseHeading) string {
	title := d.matterValue("title")
	if d.hasTitle() && len(releases) > 0 && releases[0].block > 0 {
		title = note.PlainTitle(d.blocks[0].title)
	}
	name := strings.Trim(titleWords().ReplaceAllString(title, " "), " -–—:[]")
	isName := name != title || strings.HasPrefix(name, "@") || strings.EqualFold(name, d.File.Identity.Name)
	if !isName || !plainName().MatchString(name) || noName().MatchString(name) || source.IsNoName(name) {
		return ""
	}
	return name
}

// isTitle reports whether a plain first line only names the file, as "Lamp release notes" does.
func isTitle(line string) bool {
	return len(strings.Fields(line)) <= 6 && !strings.ContainsAny(line, "[.") && titleWords().MatchString(line)
}

// repositoryOfReleases goes by the links to each release's own tag or comparison: in its heading,
// in that heading's definition, or in a paragraph such as "Full Changelog".
func (d *document) repositoryOfReleases(releases []releaseHeading) git.Repository {
	var links linked
	for i, h := range releases {
		end := len(d.blocks)
		if i+1 < len(releases) {
			end = releases[i+1].block
		}
		texts := []string{d.Definitions.Target(h.version.Raw)}
		for j, b := range d.blocks[max(h.block, 0):end] {
			if j == 0 && b.kind == heading || b.kind == paragraph {
				texts = append(texts, d.text(b))
			}
		}
		for address := range addressesIn(strings.Join(texts, " ")) {
			repository, page, _ := note.SplitAddress(address)
			if (page == "compare" || page == "tag") && isNumbered(h) && strings.HasSuffix(address, strings.TrimPrefix(h.version.Raw, "v")) {
				links = append(links, repository)
			}
		}
	}
	return links.commonest(func(git.Repository) bool { return true })
}

// linked has a repository once for each link to it.
type linked []git.Repository

func (l linked) count(repository git.Repository) int {
	return lists.Count(l, func(r git.Repository) bool { return r == repository })
}

// commonest gives the first of the wanted repositories with most links, if they outnumber the items that name none.
func (l linked) commonest(wanted func(git.Repository) bool) (best git.Repository) {
	for _, repository := range lists.Union(nil, l) {
		if wanted(repository) && l.count(repository) > l.count(best) {
			best = repository
		}
	}
	return best
}

// sampleLinks takes the first links of a text, and counts them by their sort of page, such as "pull".
func sampleLinks(text string) (links linked, pages map[string]int) {
	const sample = 200
	pages = map[string]int{}
	for address := range addressesIn(text) {
		if repository, page, _ := note.SplitAddress(address); page != "" {
			links = append(links, repository)
			pages[page]++
		}
		if len(links) == sample {
			break
		}
	}
	return links, pages
}

func addressesIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := strings.Index(text, "https://"); at >= 0; at = strings.Index(text, "https://") {
			end := at + words.Span(text[at:], func(c byte) bool { return c > ' ' && c != ')' && c != '>' && c != '"' })
			if !yield(text[at:end]) {
				return
			}
			text = text[end:]
		}
	}
}
