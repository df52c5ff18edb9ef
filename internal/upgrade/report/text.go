package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/upgrade"
)

// Text gives the report for a terminal, wrapped at width unless that is 0.
func (r *Report) Text(detail Detail, width int) string {
	t := &textWriter{width: width}
	t.heading(r.title(), "=")
	sections := r.Sections()
	for _, sentence := range append([]string{r.summary(sections)}, r.notes()...) {
		t.paragraph("", "", sentence)
	}
	for _, guide := range r.Facts[upgrade.PlaceGuides] {
		t.paragraph("", "  ", "See "+guide.Text+": "+guide.URL)
	}
	for _, s := range sections {
		t.heading(fmt.Sprintf("%s (%d)", s.Title, s.Count), "-")
		switch {
		case s.Count == 0:
			t.paragraph("", "", s.Empty)
		case s.Tasks || detail == Everything || detail == Normal && (!s.Folded || s.Key == upgrade.SectionModules):
			r.textSection(t, s)
		default:
			t.paragraph("", "", strings.TrimSpace(s.About+" --all lists them."))
		}
	}
	if len(r.Companions) > 0 {
		t.heading("Other projects", "-")
	}
	for _, companion := range r.Companions {
		t.paragraph("- ", "  ", r.companionSentence(companion))
		t.WriteString("  " + companionCommand(companion) + "\n")
	}
	t.heading(say("limits"), "-")
	for _, limit := range r.limits() {
		t.paragraph("- ", "  ", limit)
	}
	return t.String()
}

func (r *Report) textSection(t *textWriter, s upgrade.Section) {
	if s.About != "" {
		t.paragraph("", "", s.About)
	}
	if s.Key == upgrade.SectionModules {
		for _, dependency := range r.Dependencies {
			t.paragraph("- ", "  ", dependency.Module+": "+describeMove(dependency))
		}
	}
	for _, fact := range s.Facts {
		t.paragraph("- ", "  ", fact.Label+": "+fact.Text)
	}
	for _, entry := range s.Entries {
		label := entry.Release.Name() + strings.Join(lists.Map(r.Wording(entry).PRs, func(pr int) string { return fmt.Sprintf(" #%d", pr) }), "")
		if remarks := r.Remarks(s.Heading, entry); remarks != nil {
			label += " [" + strings.Join(remarks, "; ") + "]"
		}
		t.paragraph("- ", "  ", label+": "+plainText(r.Wording(entry)))
	}
}

// plainText gives a note in full, and of an advisory, which may run for pages, the title and first paragraph.
func plainText(entry *model.Entry) string {
	text := entry.Text
	if entry.Role == model.RoleAdvisory {
		text, _, _ = strings.Cut(text, "\n")
	}
	return strings.TrimSpace(entry.Title + "\n" + text)
}

type textWriter struct {
	strings.Builder
	width int
}

func (t *textWriter) heading(title, rule string) {
	if t.Len() > 0 {
		t.WriteByte('\n')
	}
	t.WriteString(title + "\n" + strings.Repeat(rule, utf8.RuneCountInString(title)) + "\n")
}

// paragraph writes text after a marker, and indents its further lines.
func (t *textWriter) paragraph(marker, indent, text string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \n"); line == "" {
			continue
		}
		t.WriteString(marker)
		column := len(marker)
		for i, word := range strings.Split(line, " ") {
			length := utf8.RuneCountInString(word)
			if i > 0 && t.width > 0 && column+1+length > t.width {
				t.WriteString("\n" + indent)
				column = len(indent)
			} else if i > 0 {
				t.WriteByte(' ')
				column++
			}
			t.WriteString(word)
			column += length
		}
		t.WriteByte('\n')
		marker = indent
	}
}
