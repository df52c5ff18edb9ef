package infer

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// Relate runs once listings are merged into changes. It sums those up, and finds the tasks that a later change reverts.
func Relate(site *model.Site) {
	if len(site.Changes) == 0 {
		return
	}
	r := NewReader(site.Vocabulary)
	tasks := map[*model.Line][]task{}
	var reverts []*model.Change
	var p passage
	for _, c := range site.Changes {
		if sumUp(c); len(c.Releases) == 0 || !c.Lead.IsAboutSoftware() {
			continue
		}
		if c.Action != "" || c.Impact.Effect != 0 {
			tasks[firstRelease(c).Line] = append(tasks[firstRelease(c).Line], task{c, r.subjects(c.Lead)})
		}
		p.reset(c.Lead, r.numberOf)
		if p.has(r.reverts) && !strings.Contains(strings.ToLower(c.Lead.Text), "partial") {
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
		said := r.subjects(revert.Lead)
		for _, task := range recent {
			if task.Project == revert.Project && isBefore(task.Change, revert) && task.isUndoneBy(revert.Lead, said) && !slices.Contains(reverts, task.Change) {
				task.RevertedBy = revert
			}
		}
	}
}

// sumUp gives a change its action and impact, and all listings of a security fix or a removal that kind.
func sumUp(c *model.Change) {
	c.Impact = c.Lead.Impact
	for _, entry := range c.Entries {
		if c.Action != model.ActionMarked && entry.Action != "" {
			c.Action = entry.Action
		}
		if entry.Impact.Effect > c.Impact.Effect {
			c.Impact.Effect, c.Impact.Cue = entry.Impact.Effect, entry.Impact.Cue
		}
		c.Impact.ForDevelopers = c.Impact.ForDevelopers || entry.Impact.ForDevelopers
	}
	for _, kind := range []model.Kind{model.KindSecurity, model.KindRemoval} {
		if len(c.Entries) > 1 && c.Is(kind) {
			for _, entry := range c.Entries {
				addKind(entry, kind)
			}
		}
	}
}

// task is a change that a revert would take off the to-do list, with the words of its first sentence.
type task struct {
	*model.Change
	about []subject
}

type subject struct {
	stem         string
	isIdentifier bool
}

func firstRelease(c *model.Change) *model.Release { return c.Releases[len(c.Releases)-1] }

// isBefore goes by releases, and within one by the numbers of pull requests.
func isBefore(a, b *model.Change) bool {
	if first, second := firstRelease(a), firstRelease(b); first != second {
		return first.Order < second.Order
	}
	return len(a.PRs) > 0 && len(b.PRs) > 0 && a.PRs[0] < b.PRs[0]
}

// isUndoneBy reports whether a revert names the task's pull request, or repeats its first sentence: every identifier,
// and four in five of the other words. A wrong match would hide a task, so a near miss is none.
func (t task) isUndoneBy(revert *model.Entry, said []subject) bool {
	missing := 0
	for _, word := range t.about {
		if !slices.Contains(said, word) {
			missing++
			if word.isIdentifier || 5*missing > len(t.about) {
				return t.isNamedBy(revert, said)
			}
		}
	}
	const fewest = 3
	return len(t.about) >= fewest || t.isNamedBy(revert, said)
}

func (t task) isNamedBy(revert *model.Entry, said []subject) bool {
	for _, word := range said {
		if !words.IsDigit(word.stem[len(word.stem)-1]) {
			continue
		}
		number := word.stem[strings.LastIndexByte(word.stem, '/')+1:] // of "#123" or an address
		if pr, err := strconv.Atoi(number); err == nil && slices.Contains(t.PRs, pr) && (number != word.stem || strings.Contains(revert.Text, "#"+number)) {
			return true
		}
	}
	return false
}

// subjects gives the words of a note's first sentence, less verbs of removal and small words.
func (r *Reader) subjects(entry *model.Entry) []subject {
	all, rest := make([]subject, 0, min(len(entry.Words), 24)), entry.Words
	for range words.All(words.Summary(entry.TitleAndText())) {
		word := r.vocabulary.Words[rest[0]]
		term := r.vocabulary.Terms[word.Whole]
		rest = rest[1:]
		if term.Stem != "" && !roles.Has(term.Text, removes|deprecates|auxiliary|leads|adverb) && !slices.Contains(smallWords, term.Text) {
			all = append(all, subject{term.Stem, len(word.Parts) > 1})
		}
	}
	return all
}

var smallWords = strings.Fields("the a an from to of in for")
