package changelog

import (
	"cmp"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"almanac/internal/model"
	"almanac/internal/source"
)

// identify finds the file's repository and the name of its project, and reports doubtful dates.
func (d *document) identify(result *source.Result, releases []releaseHeading) {
	linked, pulls, issues := linkedRepository(d.file.Text)
	if d.repository == "" {
		d.repository = linked
		// A few links may all be to other people's repositories.
		if pulls+issues < 10 {
			if remote := gitRemote(filepath.Dir(d.file.Path)); linked == "" || remote != "" && strings.Contains(d.file.Text, string(remote)) {
				d.repository = remote
			}
		}
	}
	d.issuesArePRs = issues > pulls && !d.repository.IsGitLab()

	title := d.matterValue("title")
	if len(d.blocks) > 0 && d.blocks[0].kind == heading && d.blocks[0].level == 1 && len(releases) > 0 && releases[0].block > 0 {
		title = plainTitle(d.blocks[0].title)
	}
	name := strings.Trim(titleWords.ReplaceAllString(title, " "), " -–—:[]")
	if strings.Count(name, " ") > 2 || len(wordsOf(name)) == 0 {
		name = ""
	}
	result.Repository = d.repository
	result.Project = cmp.Or(nameOf(d.repository), strings.ToLower(name), folderName(d.file))
	if strings.HasPrefix(name, "@") {
		result.Project = name
	}
	if strings.Contains(strings.ToLower(name), strings.ToLower(result.Project)) {
		result.Title = name
	}
	for _, h := range releases {
		d.warnOfDate(h.line-1, h.dateProblem)
	}
}

var titleWords = regexp.MustCompile(`(?i)(^|\s)(the )?(change ?logs?|changes|(release|version|revision) (notes|history)|releases|history|news|what.s new|更新日志|v?\d[\d.x]*)( (for|of|in|to))?\b`)

func folderName(file *source.File) string {
	absolute, _ := filepath.Abs(file.Path)
	return filepath.Base(filepath.Dir(absolute))
}

// nameApart names projects after their folders where files in different folders, as in a monorepo, suggest one name.
func nameApart(results []*source.Result) {
	folders, shared := map[string]string{}, map[string]bool{}
	for _, result := range results {
		if result.File.Project.Name != "" {
			continue
		}
		folder := filepath.Dir(result.File.Path)
		if other, ok := folders[result.Project]; ok && other != folder {
			shared[result.Project] = true
		}
		folders[result.Project] = folder
	}
	for _, result := range results {
		if shared[result.Project] {
			result.Project, result.Title = folderName(result.File), ""
		}
	}
}

// linkedRepository returns the repository that the first links of a text lead to most often.
func linkedRepository(text string) (repository model.Repository, pulls, issues int) {
	counts := map[model.Repository]int{}
	for pulls+issues < 200 {
		at := strings.Index(text, "https://")
		if at < 0 {
			break
		}
		text = text[at:]
		end := span(text, func(c byte) bool { return c > ' ' && c != ')' && c != '>' && c != '"' })
		found, page, _ := splitAddress(text[:end])
		text = text[end:]
		if found == "" || strings.Contains(string(found), "@") {
			continue
		}
		if counts[found]++; counts[found] > counts[repository] {
			repository = found
		}
		switch page {
		case "pull":
			pulls++
		case "issue":
			issues++
		}
	}
	return repository, pulls, issues
}

// gitRemote gives the web address of the repository that holds a folder, or "".
func gitRemote(dir string) model.Repository {
	out, err := exec.Command("git", "-C", dir, "config", "--get", "remote.origin.url").Output()
	if err != nil {
		return ""
	}
	return webAddress(strings.TrimSpace(string(out)))
}

// webAddress turns a remote into its web address, without the credentials that CI puts in it.
func webAddress(remote string) model.Repository {
	if !strings.Contains(remote, "://") {
		remote = "ssh://" + strings.Replace(remote, ":", "/", 1)
	}
	address, err := url.Parse(remote)
	if err != nil || address.Scheme == "file" || !strings.Contains(strings.Trim(address.Hostname(), "."), ".") {
		return ""
	}
	host := address.Hostname()
	if address.Scheme == "https" {
		host = address.Host
	}
	return model.Repository("https://" + host + strings.TrimSuffix(strings.TrimSuffix(address.EscapedPath(), "/"), ".git"))
}
