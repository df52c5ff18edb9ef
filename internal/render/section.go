package render

import (
	"slices"
	"strings"
	"unicode"

	"almanac/internal/lists"
	"almanac/internal/model"
)

// plainWords are those of a source's heading that only repeat the title of a section.
var plainWords = strings.Fields(`a action actions add added additions and api before bug bugfix bugfixes bugs change changed changelog
	changes cleanup contributors dependencies dependency deprecated deprecation deprecations docs documentation feature features
	fix fixed fixes flake important information issues known must new no notable notes or other read really regression removals
	removed required s security since the this to uncategorized upgrade urgent v what you`)

// saysMore reports whether a source's heading is worth showing under a section's title.
func saysMore(heading string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if !slices.Contains(plainWords, word) {
			return true
		}
	}
	return false
}

// subsection is entries under a heading of the source. The first may have none.
type subsection struct {
	title   string
	entries []*model.Entry
}

func (s Section) subsections() []subsection {
	var found []subsection
	if s.ID == shelfOverview || s.ID == shelfAfterword {
		for _, run := range lists.Runs(s.Entries, sectionName) {
			found = append(found, subsection{run[0].Section, run})
		}
		return found
	}
	found = []subsection{{}}
	for _, group := range lists.GroupBy(s.Entries, sectionName) {
		// "Added" and "Removed" are plain words, but only they say what happened to a dependency.
		if name := group[0].Section; name != "" && name != s.Title && (saysMore(name) || s.ID == string(model.KindDependency)) {
			found = append(found, subsection{name, group})
		} else {
			found[0].entries = append(found[0].entries, group...)
		}
	}
	return slices.DeleteFunc(found, func(s subsection) bool { return len(s.entries) == 0 })
}

func (b *builder) section(section Section, where setting, filter *filter) {
	end := "</section>"
	if section.Folded {
		b.raw(`<details class="fold" id="`, section.ID, `"><summary>`)
		b.sectionTitle(section)
		b.raw("</summary>")
		end = "</details>"
	} else {
		b.raw(`<section id="`, section.ID, `"`)
		if section.Tone != "" {
			b.attribute("class", "urgent "+section.Tone)
		}
		b.raw(">")
		b.sectionTitle(section)
	}
	if section.Hint != "" {
		b.raw(`<p class="hint">`, section.Hint, "</p>")
	}
	for _, part := range section.subsections() {
		b.raw("<section>")
		if part.title != "" {
			b.element("h3", part.title)
		}
		b.notes(part.entries, where|section.where, filter)
		b.raw("</section>")
	}
	b.raw(end)
}

func (b *builder) sectionTitle(section Section) {
	b.raw("<h2>")
	b.text(section.Title)
	b.count(len(section.counted()))
	b.raw("</h2>")
}
