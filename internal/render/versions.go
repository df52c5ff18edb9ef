package render

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/render/textdiff"
)

// Versions is what a guide says about its manual's versions.
type Versions struct {
	Current, Latest VersionLink
	All             []VersionLink // newest first
	List            Fragment      // links to them
	IsAhead         bool          // the current one is newer than the latest
	ChangesURL      string        // of what changed on this page; "" if nothing ever did
}

// VersionLink leads to the same page in one version, or to that version's first page.
type VersionLink struct {
	Name, URL           string
	HasPage             bool
	IsCurrent, IsLatest bool
}

// samePage gives a guide as a version of its manual has it, or nil.
func samePage(document *model.Document, in *model.Manual) *model.Document {
	return in.Pages[document.Key]
}

func (r *renderer) versionsOf(document *model.Document) *Versions {
	own := document.Manual
	if own == nil || own.Versions == nil {
		return nil
	}
	v := &Versions{IsAhead: slices.Index(own.Versions, own) < slices.Index(own.Versions, own.Latest)}
	for _, manual := range own.Versions {
		page := samePage(document, manual)
		link := VersionLink{manual.Version, cmp.Or(page, manual.Top).URL, page != nil, manual == own, manual == own.Latest}
		if v.All = append(v.All, link); link.IsCurrent {
			v.Current = link
		}
		if link.IsLatest {
			v.Latest = link
		}
	}
	v.List = func(b *builder) { b.versionLinks(v.All) }
	if history := r.histories[historyKey{own.Latest, document.Key}]; history != nil {
		v.ChangesURL = history.url + "#" + own.Version
	}
	return v
}

func (b *builder) versionLinks(links []VersionLink) {
	b.raw(`<ul class="toc">`)
	for _, link := range links {
		b.raw("<li><a")
		if link.IsCurrent {
			b.raw(` aria-current="true"`)
		}
		b.raw(` href="`)
		b.href(link.URL)
		b.raw(`">`)
		switch b.text(link.Name); {
		case !link.HasPage:
			b.raw(" <small>without this page</small>")
		case link.IsLatest:
			b.raw(" <small>latest</small>")
		}
		b.raw("</a></li>")
	}
	b.raw("</ul>")
}

type historyKey struct {
	latest *model.Manual
	key    string
}

// pageHistory is how one guide changed from each version to the next.
type pageHistory struct {
	url   string
	page  *model.Document // in the latest version, else in the newest that has it
	steps []step          // newest first
}

// step is a guide in one version and in the one before. Either may be nil.
type step struct {
	version, before string
	old, new        *model.Document
	edits           []sectionEdit
}

// sectionEdit is a section that differs. One that was added or removed lacks a side.
type sectionEdit struct{ old, new *model.Entry }

// newHistories finds the guides whose text differs between versions. Each gets one page, whatever the number of versions.
func newHistories(site *model.Site) map[historyKey]*pageHistory {
	versioned := slices.DeleteFunc(slices.Clone(site.Documents), func(d *model.Document) bool {
		return d.Manual == nil || len(d.Manual.Versions) < 2 || d.Continues != nil
	})
	if len(versioned) == 0 {
		return nil
	}
	entries := map[*model.Document][]*model.Entry{}
	for _, d := range site.Documents {
		first := cmp.Or(d.Continues, d)
		entries[first] = append(entries[first], d.Entries...)
	}
	histories := map[historyKey]*pageHistory{}
	for _, copies := range lists.GroupBy(versioned, func(d *model.Document) historyKey { return historyKey{d.Manual.Latest, d.Key} }) {
		one, versions := copies[0], copies[0].Manual.Versions
		h := &pageHistory{page: samePage(one, one.Manual.Latest)}
		for i, manual := range versions {
			s := step{version: manual.Version, new: samePage(one, manual)}
			if h.page = cmp.Or(h.page, s.new); i+1 < len(versions) {
				s.before, s.old = versions[i+1].Version, samePage(one, versions[i+1])
			}
			if s.old != nil && s.new != nil {
				s.edits = compareSections(entries[s.old], entries[s.new])
			}
			if s.old != nil || s.new != nil {
				h.steps = append(h.steps, s)
			}
		}
		if slices.ContainsFunc(h.steps, func(s step) bool { return len(s.edits) > 0 }) {
			h.url, histories[historyKey{one.Manual.Latest, one.Key}] = strings.TrimSuffix(h.page.URL, ".html")+"--changes.html", h
		}
	}
	return histories
}

// compareSections pairs sections by their anchors, and gives those that differ.
func compareSections(old, new []*model.Entry) (edits []sectionEdit) {
	anchor := func(e *model.Entry) string {
		if e.Reference.Form == model.FormLead {
			return ""
		}
		return e.Anchor
	}
	for _, run := range textdiff.Compare(lists.Map(old, anchor), lists.Map(new, anchor)) {
		before, after := old[run.Old.Start:run.Old.End], new[run.New.Start:run.New.End]
		// Where as many sections came as went, they were most likely renamed.
		for len(before) > 0 && len(before) == len(after) {
			if before[0].Text != after[0].Text || before[0].Title != after[0].Title || !slices.Equal(before[0].Links, after[0].Links) {
				edits = append(edits, sectionEdit{before[0], after[0]})
			}
			before, after = before[1:], after[1:]
		}
		edits = append(edits, lists.Map(before, func(e *model.Entry) sectionEdit { return sectionEdit{old: e} })...)
		edits = append(edits, lists.Map(after, func(e *model.Entry) sectionEdit { return sectionEdit{new: e} })...)
	}
	return edits
}

// HistoryStep is one version on the page of a guide's changes.
type HistoryStep struct {
	Version, Before string // Before is "" for the oldest
	URL, BeforeURL  string // "" where that version lacks the page
	Changes         Fragment
}

func writeHistories(r *renderer) {
	var histories []*pageHistory
	for _, h := range r.histories {
		histories = append(histories, h)
	}
	parallel.Each(histories, func(h *pageHistory) {
		steps := lists.Map(h.steps, func(s step) HistoryStep {
			none := new(model.Document)
			view := HistoryStep{Version: s.version, Before: s.before, URL: cmp.Or(s.new, none).URL, BeforeURL: cmp.Or(s.old, none).URL}
			if len(s.edits) > 0 {
				view.Changes = func(b *builder) { b.sectionEdits(s.edits) }
			}
			return view
		})
		r.write(Page{URL: h.url, Title: "Changes to " + h.page.Title, Unlisted: true, Section: h.page.Manual.Latest.Top.URL,
			Crumbs: []model.Link{{Label: h.page.Title, URL: h.page.URL}}, Template: "document-changes.html", Data: steps})
	})
}

func (b *builder) sectionEdits(edits []sectionEdit) {
	for _, edit := range edits {
		shown := cmp.Or(edit.new, edit.old)
		b.raw("<h3>")
		b.link(shown.URL, cmp.Or(shown.Title, "Continued"))
		switch {
		case edit.old == nil:
			b.raw(` <b class="badge">Added</b></h3>`)
		case edit.new == nil:
			b.raw(` <b class="badge">Removed</b></h3>`)
		default:
			b.raw(`</h3><div class="diff">`)
			b.lineEdits(comparedLines(edit.old, edit.new), comparedLines(edit.new, edit.old))
			b.raw("</div>")
		}
	}
}

// comparedLines gives a section's title and text, and the addresses that it links to and the other does not.
func comparedLines(section, other *model.Entry) []string {
	lines := append([]string{section.Title}, strings.Split(section.Text, "\n")...)
	for _, address := range section.Links {
		if !slices.Contains(other.Links, address) && !strings.Contains(section.Text, address) {
			lines = append(lines, "Link: "+address)
		}
	}
	return lines
}

// contextWords is how many unchanged words are shown on either side of a change.
const contextWords = 12

// lineEdits appends the lines that differ, with the words that do marked.
func (b *builder) lineEdits(old, new []string) {
	for _, lines := range textdiff.Compare(old, new) {
		if lines.Equal {
			continue
		}
		before, after := textdiff.Words(old[lines.Old.Start:lines.Old.End]), textdiff.Words(new[lines.New.Start:lines.New.End])
		b.raw("<p>")
		runs := textdiff.Compare(lists.Map(before, strings.TrimSpace), lists.Map(after, strings.TrimSpace))
		for i, run := range runs {
			words := after[run.New.Start:run.New.End]
			if !run.Equal {
				b.marked("del", before[run.Old.Start:run.Old.End])
				b.marked("ins", words)
				continue
			}
			if len(words) > 3*contextWords && len(runs) > 1 {
				head, tail := words[:contextWords*min(i, 1)], words[len(words)-contextWords*min(len(runs)-1-i, 1):]
				words = slices.Concat(head, []string{"… "}, tail)
			}
			b.text(strings.Join(words, ""))
		}
		b.raw("</p>")
	}
}

func (b *builder) marked(tag string, words []string) {
	if len(words) > 0 {
		b.element(tag, strings.Join(words, ""))
	}
}
