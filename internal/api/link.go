package api

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/version"
	"almanac/internal/words"
)

// maxNotes is how many notes a change links to.
const maxNotes = 3

// Link gives each project its APIs, and each change the notes that name it.
func Link(site *model.Site, settings *config.Site, results []*source.Result, log *diag.Log) {
	for _, result := range results {
		if len(result.APIs) == 0 || len(site.Projects) == 0 {
			continue
		}
		from := result.File.Source
		at := slices.IndexFunc(site.Projects, func(p *model.Project) bool { return p.Name == from.Project })
		if from.Project == "" && len(site.Projects) == 1 && len(settings.Project(site.Projects[0].Name).API) == 0 {
			at = 0
		}
		if at >= 0 {
			site.Projects[at].APIs = append(site.Projects[at].APIs, result.APIs...)
		} else if !slices.Contains(from.Ignore, "no-effect") {
			log.Warn(from.Pos, "no-effect", fmt.Sprintf("%s belongs to no project with releases, so no upgrade report has its API changes", from.Path),
				"set its project to one of "+strings.Join(lists.Map(site.Projects, func(p *model.Project) string { return p.Name }), ", "))
		}
	}
	for _, project := range site.Projects {
		for _, described := range project.APIs {
			respell(described, project)
			steps := lists.Runs(described.Changes, func(c *model.APIChange) string { return c.Version.Raw })
			parallel.Each(steps, func(changes []*model.APIChange) {
				findNotes(site.Vocabulary, project, described.Copies[CopyAt(described, changes[0].Version)-1].Version, changes)
			})
		}
		if only := stated(project, settings.Project(project.Name).API); only != nil {
			project.APIs = append(project.APIs, only)
		}
	}
}

// respell names versions as the notes do, "v1.5.0" for a folder 1.5, unless the notes have the shorter form.
func respell(described *model.API, project *model.Project) {
	spell := func(versions ...*version.Version) {
		for _, v := range versions {
			if release := project.Release(*v); IsSet(*v) && release != nil && len(release.Version.Numbers) >= len(v.Numbers) {
				v.Raw = release.Version.Raw
			}
		}
	}
	for _, in := range described.Copies {
		spell(&in.Version)
	}
	for _, change := range described.Changes {
		spell(&change.Version)
	}
	for _, span := range described.Kinds {
		spell(&span.Since, &span.Deprecated, &span.Removed)
	}
}

// findNotes looks for the changes of one copy in the releases since the copy before. Patches of an older line are not on the way.
func findNotes(vocabulary *words.Vocabulary, project *model.Project, previous version.Version, changes []*model.APIChange) {
	byName, at := map[string][]*model.APIChange{}, changes[0].Version
	for _, change := range changes {
		name := change.Kind
		if change.Field != "" {
			name = change.Field[strings.LastIndexByte(change.Field, '.')+1:]
		}
		byName[words.Fold(name)] = append(byName[words.Fold(name)], change)
	}
	for _, release := range project.Releases {
		v := release.Version
		if !Reached(v, at) || Reached(v, previous) || v.Line() != at.Line() && !v.OpensLine() {
			continue
		}
		for _, note := range release.Entries {
			if !note.IsAboutSoftware() {
				continue
			}
			for _, id := range note.Words {
				word := vocabulary.Terms[vocabulary.Words[id].Whole].Text
				for _, change := range byName[word[strings.LastIndexAny(word, "./")+1:]] {
					isListed := slices.ContainsFunc(change.Notes, func(other *model.Entry) bool { return other.Change == note.Change })
					if !isListed && len(change.Notes) < maxNotes && isAbout(note, change) {
						change.Notes = append(change.Notes, note)
					}
				}
			}
		}
	}
}

// isAbout reports whether a note that has the last name of a change's subject means that subject.
// A kind needs its API version beside it, and a field with a plain name the field or kind above it.
func isAbout(note *model.Entry, change *model.APIChange) bool {
	text := strings.ToLower(note.Text)
	if change.Field == "" {
		apiVersion := change.APIVersion[strings.LastIndexAny(change.APIVersion, "/.")+1:]
		return strings.Contains(note.Text, change.Kind) && (apiVersion == "" || slices.Contains(strings.FieldsFunc(text, isSeparator), strings.ToLower(apiVersion)))
	}
	steps := append([]string{change.Kind}, strings.Split(change.Field, ".")...)
	name := steps[len(steps)-1]
	if len(words.Parts(name)) > 1 {
		return true
	}
	return strings.Contains(text, strings.ToLower(steps[len(steps)-2]+"."+name)) || strings.Contains(note.Text, change.Kind) && strings.Contains(text, name+" field")
}

func isSeparator(r rune) bool { return !words.IsLetterOrDigit(r) }
