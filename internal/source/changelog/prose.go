package changelog

import (
	"strings"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

var (
	asksNothing   = words.Pattern(`(?i)^(there (are|is) )?(no|none|nothing)\b.{0,80}$|^.{0,100}:$`) // "There are none", or a mere lead-in
	closingRemark = words.Pattern(`(?i)^\W*(full change ?log|(many |special )?thanks to)\b`)
	thanks        = words.Pattern(`(?i)^(many |special )?thanks to [^\n]*$`)
	warningText   = words.NewClued("warning|caution|t use |t install |t upgrade ", `(?i)^\W*(warning|caution)\b|\b(do not|don't|should not) (use|install|upgrade to) (this|these|v?\d)`)
)

// isClosingRemark reports whether the first block, with this first line, ends a release and not merely its last section.
func isClosingRemark(blocks []block, line string) bool {
	return len(blocks) == 1 && closingRemark().MatchString(line)
}

// flushProse makes one entry of the paragraphs, code and tables gathered so far.
func (w *walker) flushProse() {
	if len(w.prose) == 0 {
		return
	}
	if body := w.render(strings.Join(lists.Map(w.prose, w.text), "\n\n"), w.prose[0].start); body.Text != "" {
		w.addProse(body, w.prose[0].start, w.section())
	}
	w.prose = w.prose[:0]
}

func (w *walker) addProse(body markup.Content, index int, in *section) {
	entry := &model.Entry{Kind: model.KindProse, Role: in.Role, Section: in.title, Title: in.title, SIGs: in.sigs, Source: w.pos(index)}
	entry.Content = body
	if in.shown {
		entry.Title = "" // it only goes on after a list
	}
	in.shown = in.title != ""
	if entry.Role == "" && len(body.Text) < 400 && thanks().MatchString(body.Text) && strings.Contains(body.Text, "contribut") {
		entry.Role = model.RoleContributor
	}
	if entry.Role == "" && w.region == releaseNotes && warningText.Matches(body.Text[:min(len(body.Text), 200)]) {
		entry.Role = model.RoleWarning
	}
	if in.Action && !asksNothing().MatchString(body.Text) {
		entry.Action = model.ActionMarked
	}
	w.entries = append(w.entries, entry)
}
