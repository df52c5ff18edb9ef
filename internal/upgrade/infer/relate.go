package infer

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/words"
)

// Relate runs once listings are merged into changes. It gives all listings of a
// security fix or a removal that kind, and finds the tasks that a later change reverts.
func Relate(site *model.Site) {
	if len(site.Changes) == 0 {
		return
	}
	r := NewReader(site.Vocabulary)
	tasks := map[*model.Line][]*model.Change{}
	var reverts []*model.Change
	var p passage
	for _, c := range site.Changes {
		for _, kind := range []model.Kind{model.KindSecurity, model.KindRemoval} {
			if len(c.Entries) > 1 && c.Is(kind) {
				for _, entry := range c.Entries {
					addKind(entry, kind)
				}
			}
		}
		if len(c.Releases) == 0 || !c.Lead.IsAboutSoftware() {
			continue
		}
		if c.Action() != "" || c.Impact().Effect != 0 {
			tasks[firstRelease(c).Line] = append(tasks[firstRelease(c).Line], c)
		}
		if p.reset(c.Lead, r.numberOf); p.has(r.reverts) && !strings.Contains(strings.ToLower(c.Lead.Text), "partial") {
			reverts = append(reverts, c)
		}
	}
	for _, revert := range reverts {
		// A much later revert undoes what people have had for long, and is a change like any other.
		line := firstRelease(revert).Line
		recent := tasks[line]
		if line != nil && line.Oldest().Older != nil {
			recent = slices.Concat(recent, tasks[line.Oldest().Older.Line])
		}
		for _, task := range recent {
			if task.Project == revert.Project && isBefore(task, revert) && !slices.Contains(reverts, task) && undoes(revert, task) {
				task.RevertedBy = revert
			}
		}
	}
}

func firstRelease(c *model.Change) *model.Release { return c.Releases[len(c.Releases)-1] }

// isBefore goes by releases, and within one by the numbers of pull requests.
func isBefore(a, b *model.Change) bool {
	if first, second := firstRelease(a), firstRelease(b); first != second {
		return first.Order < second.Order
	}
	return len(a.PRs) > 0 && len(b.PRs) > 0 && a.PRs[0] < b.PRs[0]
}

// undoes reports whether a revert names the task's pull request, or repeats its first sentence: every identifier,
// and four in five of the other words. A wrong match would hide a task, so a near miss is none.
func undoes(revert, task *model.Change) bool {
	said := subjects(revert.Lead.Text)
	if slices.ContainsFunc(task.PRs, func(pr int) bool {
		number := strconv.Itoa(pr)
		return slices.Contains(said, number) && (strings.Contains(revert.Lead.Text, "#"+number) || strings.Contains(revert.Lead.Text, "/"+number))
	}) {
		return true
	}
	const fewest = 3
	about := subjects(task.Lead.Text)
	isMissing := func(word string) bool { return !slices.Contains(said, word) }
	for word := range words.All(words.Summary(task.Lead.Text)) {
		if len(words.Parts(word)) > 1 && slices.ContainsFunc(subjects(word), isMissing) {
			return false
		}
	}
	return len(about) >= fewest && 5*lists.Count(about, isMissing) <= len(about)
}

// subjects gives the stems of the first sentence's words, less verbs of removal and small words.
func subjects(text string) []string {
	var stems []string
	for _, word := range words.Plain(words.Summary(text)) {
		if !roles.Has(word, removes|deprecates|auxiliary|leads|adverb) && !slices.Contains([]string{"the", "a", "an", "from", "to", "of", "in", "for"}, word) {
			stems = append(stems, words.Stem(word))
		}
	}
	return stems
}
