package changelog

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"almanac/internal/source"
)

// identify finds the file's repository and the name of its project, and reports doubtful dates.
func (d *document) identify(result *source.Result, releases []releaseHeading) {
	title := d.matterValue("title")
	if d.hasTitle() && len(releases) > 0 && releases[0].block > 0 {
		title = plainTitle(d.blocks[0].title)
	}
	name := strings.Trim(titleWords.ReplaceAllString(title, " "), " -–—:[]")
	if strings.Count(name, " ") > 2 || len(wordsOf(name)) == 0 {
		name = ""
	}
	links := countLinks(d.file.Text)
	if d.repository == "" {
		d.repository = links.own(name, folderName(d.file))
	}
	if d.repository == "" {
		d.repository = gitRemote(filepath.Dir(d.file.Path))
	}
	d.issuesArePRs = links.issues > links.pulls && !d.repository.IsGitLab()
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

var titleWords = regexp.MustCompile(`(?i)(^|\s)(the )?(changes? ?logs?|changes|(release|version|revision) (notes|history)|releases|history|news|what.s new|更新日志|v?\d[\d.x]*)( (for|of|in|to))?\b`)

// isTitle reports whether a plain first line only names the file, as "Lamp release notes" does.
func isTitle(line string) bool {
	return len(strings.Fields(line)) <= 6 && !strings.ContainsAny(line, "[.") && titleWords.MatchString(line)
}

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
