package ucd

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/words"
)

type row struct {
	key     string   // the first field
	fields  []string // the others
	comment string
	version string // of Unicode, in which the code points came
	line    int

	isCoded bool
	span    model.Range // for a sequence, its first code point
}

func parseRow(data, comment string, line int) row {
	fields := strings.Split(data, separator(data))
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	r := row{key: fields[0], fields: fields[1:], comment: comment, line: line}
	if r.span, r.isCoded = codePoints(strings.TrimPrefix(r.key, "U+")); r.isCoded {
		r.key = words.OneLine(strings.TrimPrefix(r.key, "U+"))
	}
	if first, rest, _ := strings.Cut(comment, " "); isVersion(first) {
		r.version, r.comment = first, strings.TrimSpace(rest)
	}
	return r
}

// separator is a tab in the files on Han and Tangut, whose rows start with "U+".
func separator(data string) string {
	if key, _, found := strings.Cut(data, "\t"); found && strings.HasPrefix(key, "U+") && !strings.Contains(key, ";") {
		return "\t"
	}
	return ";"
}

// unassigned stands for the version of code points that are in none yet.
const unassigned = "NA"

func isVersion(word string) bool {
	major, minor, _ := strings.Cut(word, ".")
	return word == unassigned || len(major) > 0 && len(major) <= 2 && len(minor) == 1 && strings.Trim(major+minor, "0123456789") == ""
}

// codePoints reads "0041", "0041..005A" or the sequence "0041 0301".
func codePoints(key string) (model.Range, bool) {
	if from, to, isRange := strings.Cut(key, ".."); isRange {
		span := model.Range{First: codePoint(from), Last: codePoint(to)}
		return span, span.First >= 0 && span.First <= span.Last
	}
	first := rune(-1)
	for word := range strings.FieldsSeq(key) {
		point := codePoint(word)
		if point < 0 {
			return model.Range{}, false
		}
		if first < 0 {
			first = point
		}
	}
	return model.Range{First: first, Last: first}, first >= 0
}

// codePoint gives -1 for what is none.
func codePoint(hex string) rune {
	value, err := strconv.ParseUint(hex, 16, 31)
	if err != nil || len(hex) < 4 || len(hex) > 6 || value > unicode.MaxRune {
		return -1
	}
	return rune(value)
}

// fieldNames names the fields after the first, by the file's name in lower case.
var fieldNames = map[string]string{
	"arabicshaping":        "Name;Joining type;Joining group",
	"bidibrackets":         "Paired bracket;Type",
	"bidimirroring":        "Mirrored glyph",
	"blocks":               "Block",
	"casefolding":          "Status;Mapping",
	"derivedage":           ageColumn,
	"derivedname":          "Name",
	"idnamappingtable":     "Status;Mapping;IDNA2008",
	"namealiases":          "Alias;Type",
	"namedsequences":       "Code points",
	"scripts":              "Script",
	"specialcasing":        "Lower;Title;Upper;Conditions",
	"standardizedvariants": "Description;Context",
	"unicodedata": "Name;Category;Combining class;Bidi class;Decomposition;Decimal;Digit;Numeric;Mirrored;Unicode 1 name;ISO comment;" +
		"Upper;Lower;Title",
}

const ageColumn = "Age"

// layout says which of the rows' parts have a column. One that is empty in all rows has none.
type layout struct {
	columns          []string
	fields           []int
	version, comment bool
}

func (t *table) layout() layout {
	stem, _, _ := strings.Cut(strings.ToLower(t.name), "-") // "Blocks-15.0.0"
	names := strings.Split(fieldNames[stem], ";")
	var l layout
	var used [MaxFields]bool
	for i, r := range t.rows {
		l.version, l.comment = l.version || r.version != "", l.comment || r.comment != ""
		for field, value := range r.fields {
			used[field] = used[field] || value != ""
		}
		if names[0] == ageColumn && len(r.fields) > 0 && isVersion(r.fields[0]) {
			t.rows[i].version = r.fields[0]
		}
	}
	l.columns = []string{map[bool]string{true: "Code points", false: "Key"}[t.isCoded]}
	names = append(names, make([]string, MaxFields)...)
	for field := range used {
		if used[field] {
			l.fields, l.columns = append(l.fields, field), append(l.columns, cmp.Or(names[field], "Field "+strconv.Itoa(field+1)))
		}
	}
	if len(l.fields) == 1 && names[l.fields[0]] == "" {
		l.columns[1] = "Value"
	}
	if l.version {
		l.columns = append(l.columns, "Since")
	}
	if l.comment {
		l.columns = append(l.columns, "Comment")
	}
	return l
}

// entries gives an entry for each row, in order.
func (t *table) entries(l layout) []*model.Entry {
	entries, anchors := make([]*model.Entry, len(t.rows)), slug.Set{"top": 1}
	for i, r := range t.rows {
		reference, label, anchor := &model.Reference{Form: model.FormRow}, r.key, r.key
		if t.isCoded {
			label = "U+" + strings.ReplaceAll(strings.Replace(strings.ToUpper(r.key), "..", "..U+", 1), " ", " U+")
			anchor, _, _ = strings.Cut(strings.ToUpper(r.key), "..")
			anchor = "U" + anchor
			if !strings.Contains(r.key, " ") {
				reference.Range = &t.rows[i].span
			}
		}
		if anchor = cmp.Or(slug.Anchor(anchor), "row"); anchors[anchor] > 0 {
			anchor += "-" + slug.Hash(strings.Join(r.fields, ";"))
		}
		reference.Cells = l.appendCells([]string{label}, r)
		text := r.text()
		entries[i] = &model.Entry{Kind: model.KindReference, Title: strings.TrimSpace(label + " " + r.name()), Section: t.name, Content: markup.Content{Body: markup.Text(text), Text: text},
			Anchor: anchors.Unique(anchor), Source: t.file.Pos(r.line), Reference: reference}
	}
	return entries
}

func (l layout) appendCells(cells []string, r row) []string {
	for _, field := range l.fields {
		if field < len(r.fields) {
			cells = append(cells, r.fields[field])
		} else {
			cells = append(cells, "")
		}
	}
	if l.version {
		cells = append(cells, r.version)
	}
	if l.comment {
		cells = append(cells, r.comment)
	}
	return cells
}

// name is what the row calls its code points. Many comments put their category and count first: "Lo [72] HANGUL ...".
func (r row) name() string {
	name := r.comment
	if category, rest, _ := strings.Cut(name, " "); len(category) == 2 && (category[1] == '&' || unicode.IsLower(rune(category[1]))) && unicode.IsUpper(rune(category[0])) {
		name = strings.TrimSpace(rest)
	}
	if _, rest, ok := strings.Cut(name, "] "); ok && name[0] == '[' {
		name = strings.TrimSpace(rest)
	}
	if name == "" && len(r.fields) > 0 {
		return r.fields[0]
	}
	return name
}

// text gives the row's values and names: "mapped; 0061; Unicode 1.1; LATIN CAPITAL LETTER A".
func (r row) text() string {
	parts := append(make([]string, 0, 8), r.fields...)
	if r.version != "" && r.version != unassigned {
		parts = append(parts, "Unicode "+r.version)
	}
	return strings.Join(slices.DeleteFunc(append(parts, r.comment), func(part string) bool { return part == "" }), "; ")
}
