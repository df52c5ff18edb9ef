// Package ucd reads the tables of the Unicode Character Database: lines of
// fields between semicolons, most of which start with a code point or a range.
//
//	0041..005A ; mapped ; 0061 # 1.1 LATIN CAPITAL LETTER A..
//
// Each row is an entry. A long table is cut into pages by code point, and a
// table that dates its rows is also shown by Unicode version.
package ucd

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
)

// Kind is the reader.
var Kind = source.Kind{Name: "unicode", Extensions: []string{".txt"}, Match: match, Count: func(text string) int { return min(source.CountLines(text), MaxRows) }, Read: document.Newest(read), Finish: document.Settle}

// Limits on one table. The longest tables of properties have about 45,000 rows.
const (
	MaxRows   = 200_000
	MaxFields = 32
	MaxRow    = 4 << 10 // bytes
)

// sample describes how a file starts.
type sample struct {
	lines     int  // that are no comment
	coded     int  // of those, the ones that start with a code point
	divided   int  // of those, the ones with further fields
	saysTerms bool // its comments point to Unicode's terms of use
}

// sampled is how many lines a sample counts.
const sampled = 40

func takeSample(text string) (s sample) {
	for line := range strings.Lines(text) {
		data, comment := cutComment(line)
		if data == "" {
			s.saysTerms = s.saysTerms || s.lines == 0 && (strings.Contains(comment, "unicode.org/terms_of_use") || strings.Contains(comment, "unicode.org/copyright"))
			continue
		}
		if r := parseRow(data, "", 0); r.isCoded {
			s.coded, s.divided = s.coded+1, s.divided+min(len(r.fields), 1)
		}
		if s.lines++; s.lines == sampled {
			break
		}
	}
	return s
}

// match takes a file that starts with rows. Prose that quotes some is left to other readers.
func match(file *source.File) bool {
	s := takeSample(file.Text)
	return s.lines > 0 && (s.saysTerms || 4*s.divided >= 3*s.lines)
}

// cutComment takes lines that start with "@" for comments: they name parts and defaults.
func cutComment(line string) (data, comment string) {
	if strings.HasPrefix(line, "@") {
		return "", strings.TrimSpace(line)
	}
	data, comment, _ = strings.Cut(line, "#")
	return strings.TrimSpace(data), strings.TrimSpace(comment)
}

// table is a file's content.
type table struct {
	file          *source.File
	name          string
	header, notes []string // the comments before the first row, and between rows
	rows          []row
	isCoded       bool // its rows start with code points
}

func read(file *source.File) *source.Result {
	start := takeSample(file.Text)
	t := table{file: file, name: document.Stem(path.Base(file.Key())), isCoded: 2*start.coded >= start.lines}
	if !t.parse() {
		return nil
	}
	if t.isCoded {
		slices.SortStableFunc(t.rows, func(a, b row) int { return cmp.Compare(a.span.First, b.span.First) })
	}
	landing := document.New(file, 1, t.name, "reference/unicode/"+slug.File(document.Stem(file.Key()))+".html")
	landing.Group = cmp.Or(landing.Group, "Unicode data")
	t.describe(landing)
	return &source.Result{Documents: t.pages(landing)}
}

func (t *table) parse() bool {
	t.rows = make([]row, 0, min(strings.Count(t.file.Text, "\n")+1, MaxRows))
	number := 0
	for line := range strings.Lines(t.file.Text) {
		number++
		data, comment := cutComment(line)
		switch {
		case data == "" && len(t.rows) == 0:
			t.header = append(t.header, comment)
		case data == "" && comment != "":
			t.notes = append(t.notes, comment)
		case data == "":
		case len(t.rows) == MaxRows || len(line) > MaxRow || strings.Count(data, separator(data)) >= MaxFields:
			t.file.Log.Error(t.file.Pos(number), "limit", fmt.Sprintf("the table passes the limit of %d rows, or of %d fields and %d bytes in a row", MaxRows, MaxFields, MaxRow),
				"split the file or leave it out of the sources")
			return false
		case t.add(parseRow(data, comment, number)):
		case len(t.rows) == 0:
			t.header = append(t.header, strings.TrimSpace(line)) // a title on top
		default:
			t.file.Log.Error(t.file.Pos(number), "unicode", "the row does not start with a code point, as the others do",
				`write 4 to 6 hex digits up to 10FFFF, or a rising range such as "0041..005A"`)
			return false
		}
	}
	if len(t.rows) == 0 {
		t.file.Log.Error(t.file.Pos(1), "unicode", "the file has no rows", "check the source's kind")
	}
	return len(t.rows) > 0
}

// add reports whether the row is of the table's sort.
func (t *table) add(r row) bool {
	if t.isCoded && !r.isCoded {
		return false
	}
	// UnicodeData.txt gives a range as two rows, "<Hangul Syllable, First>" and "<Hangul Syllable, Last>".
	if len(t.rows) > 0 && len(r.fields) > 0 {
		previous := &t.rows[len(t.rows)-1]
		name, isLast := strings.CutSuffix(r.fields[0], ", Last>")
		if isLast && len(previous.fields) > 0 && previous.fields[0] == name+", First>" && r.span.First > previous.span.First {
			previous.span.Last, previous.key, previous.fields[0] = r.span.First, previous.key+".."+r.key, name+">"
			return true
		}
	}
	t.rows = append(t.rows, r)
	return true
}

// describe fills the landing page from the file's comments.
func (t *table) describe(landing *model.Document) {
	for _, line := range t.header {
		if name, value, _ := strings.Cut(line, ": "); (name == "Version" || name == "Date") && len(landing.Facts) < 2 {
			landing.Facts = append(landing.Facts, model.Fact{Name: name, Value: strings.TrimSpace(value)})
		}
	}
	landing.Facts = append(landing.Facts, model.Fact{Name: "Rows", Value: strconv.Itoa(len(t.rows))})
	landing.Description = "The rows of " + path.Base(t.file.Name) + "."
	lead := landing.Entries[0]
	lead.Text = landing.Description
	lead.Body = markup.Join(markup.Folded("The file's header", strings.Join(t.header, "\n")), markup.Folded("Comments between the rows", strings.Join(t.notes, "\n")))
}
