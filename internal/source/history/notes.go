package history

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source/note"
	"almanac/internal/words"
)

// shortID is how much of a commit's ID is shown.
const shortID = 7

// listed is a commit of one release.
type listed struct {
	message
	number   int       // in the Graph
	merge    *listed   // the pull request that it is a commit of, if that was merged whole
	parts    []*listed // the commits that it merged
	reverted bool      // it and its revert are both in the release
}

// list gives the commits of a release, oldest first.
func (r *reader) list(tag *Tag, before commitSet) (commits []*listed) {
	byNumber := map[int]*listed{}
	get := func(n int) *listed {
		if byNumber[n] == nil {
			byNumber[n] = &listed{message: parse(r.commits[n]), number: n}
		}
		return byNumber[n]
	}
	r.walk(tag, before, func(n int, merges []int) {
		c := get(n)
		for _, merge := range slices.Backward(merges) {
			if m := get(merge); m.pr > 0 && (c.pr == 0 || c.pr == m.pr) {
				c.merge = m
				m.parts = append(m.parts, c)
				break
			}
		}
		commits = append(commits, c)
	})
	return commits
}

// cancelReverts goes from the newest commit back, so that a revert of a revert leaves the first commit standing.
func (r *reader) cancelReverts(commits []*listed) {
	for i, c := range slices.Backward(commits) {
		title := c.revertedTitle()
		if c.reverted || c.reverts == "" && title == "" {
			continue
		}
		for _, earlier := range slices.Backward(commits[:i]) {
			isNamed := c.reverts != "" && strings.HasPrefix(r.commits[earlier.number].ID, c.reverts)
			// A squash or rebase changes the ID that the revert names.
			if _, isKnown := r.numbers[c.reverts]; !earlier.reverted && (isNamed || !isKnown && title != "" && earlier.title == title) {
				c.cancel()
				earlier.cancel()
				break
			}
		}
	}
}

// cancel takes a pull request's commits with it, and a pull request with its last commit.
func (c *listed) cancel() {
	c.reverted = true
	for _, part := range c.parts {
		part.reverted = true
	}
	if c.merge != nil && !slices.ContainsFunc(c.merge.parts, func(part *listed) bool { return !part.reverted && part.title != "" }) {
		c.merge.reverted = true
	}
}

// fill gives a release the notes of its commits, newest first. With a set of commits, only those count.
func (r *reader) fill(release *model.Release, commits []*listed, only map[string]bool) {
	r.cancelReverts(commits)
	counts := func(c *listed) bool { return only == nil || only[r.commits[c.number].ID] }
	var reverted []markup.Body
	for _, c := range slices.Backward(commits) {
		switch {
		case c.title == "" && c.block == "", !counts(c) && !slices.ContainsFunc(c.parts, counts):
		case c.reverted:
			reverted = append(reverted, markup.Element("li", markup.Code(r.commits[c.number].ID[:shortID]), markup.Text(" "+c.title)))
		case c.merge == nil || !c.repeats(c.merge):
			release.Entries = append(release.Entries, r.entry(c))
		}
	}
	if len(reverted) > 0 {
		release.Folded = []model.Folded{{Title: "Reverted before the release", Blocks: []markup.Body{markup.Element("ul", reverted...)}}}
	}
}

// repeats reports whether a commit says no more than its pull request.
func (c *listed) repeats(merge *listed) bool {
	return c.title == merge.title && (c.breaking == "" || c.breaking == merge.breaking) && (c.block == "" || c.block == merge.block)
}

func (r *reader) entry(c *listed) *model.Entry {
	commit := r.commits[c.number]
	// Whoever merges a pull request did not write it.
	written := commit
	if len(c.parts) > 0 {
		written = r.commits[c.parts[0].number]
	}
	text := titleMarkdown(c.title)
	if c.block != "" && !c.wantsNoNote() {
		text = c.block
	}
	if c.breaking != "" {
		text += "\n\nBREAKING CHANGE: " + c.breaking
	}
	entry := r.Entry(note.Draft{Markdown: text, Title: c.title})
	isStep := c.merge != nil && c.merge.title != "" && c.block == ""
	switch {
	case entry.Action == model.ActionMarked || entry.Is(model.KindSecurity):
		isStep = false
	case isStep:
		entry.Role, entry.Section = model.RoleChore, "Commits within pull requests"
	case c.isAboutDependency(written.Author):
		entry.Kind = model.KindDependency
	case c.isChore() || isBot(written.Author) && c.pickedOf == "" && c.block == "" && entry.Kind == model.KindOther:
		entry.Role = model.RoleChore
	}
	if pr := c.pullRequest(); pr > 0 && !isStep {
		r.Cite(entry, pr)
	}
	entry.Refs = append(entry.Refs, model.Link{Label: commit.ID[:shortID], URL: r.Repository.Commit(commit.ID)})
	if name := handle(written); name != "" && strings.HasPrefix(r.Repository.URL, "https://github.com/") {
		entry.Authors = lists.Union(entry.Authors, []string{name})
	}
	entry.ChangeKeys = r.keysOf(c, isStep)
	return entry
}

// titleSigns finds code spans, addresses, and what Markdown would take for markup.
var titleSigns = words.Pattern("(`[^`]+`|https?://\\S+)|" + `[\\*<~]|\b_+|_+\b|&#?\w+;|^(?:#+|[>+-]) |\][(:]`)

// titleMarkdown keeps a title the plain line that it is, but for code and addresses, as hosts show it.
func titleMarkdown(title string) string {
	return titleSigns().ReplaceAllStringFunc(title, func(found string) string {
		switch found[0] {
		case '`', 'h':
			return found
		case '_':
			return strings.Repeat(`\_`, len(found))
		case ']':
			return `]\` + found[1:]
		}
		return `\` + found
	})
}

func (c *listed) pullRequest() int {
	if c.merge != nil {
		return cmp.Or(c.pr, c.merge.pr)
	}
	return c.pr
}

// keysOf gives the commits that a note stands for, with those that they were picked from.
func (r *reader) keysOf(c *listed, isStep bool) []string {
	keys := []string{r.commits[c.number].ID}
	if c.pickedOf != "" {
		keys = append(keys, c.pickedOf)
	}
	for _, part := range c.parts {
		if !isStep && (len(c.parts) == 1 || part.repeats(c)) {
			keys = append(keys, r.keysOf(part, true)...)
		}
	}
	return keys
}
