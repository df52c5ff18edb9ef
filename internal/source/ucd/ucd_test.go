package ucd_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/model"
	. "almanac/internal/source/document/documenttest"
	"almanac/internal/source/ucd"
	"almanac/internal/testkit"
)

const table = `# Version: 9.0.0
#
E100..E1FF ; kept         # 6.0  SOME..OTHER
E000       ; moved ; E001 # 10.0 FIRST <ONE>
# A remark.
E000 E001  ; kept         # NA
`

func TestRows(t *testing.T) {
	site, _ := Read(t, ucd.Kind, "IdnaMappingTable.txt", table)
	page := site.Documents[0]
	Equal(t, strings.Join(page.Columns, "|"), "Code points|Status|Mapping|Since|Comment")
	Equal(t, page.Facts[0], model.Fact{Name: "Version", Value: "9.0.0"})
	Contains(t, page.Entries[0].Body.String(), "A remark.")
	row := Entry(t, site, "idnamappingtable.html#UE100")
	Equal(t, row.Title+"|"+row.Text+"|"+row.Source.String(), "U+E100..U+E1FF SOME..OTHER|kept; Unicode 6.0; SOME..OTHER|IdnaMappingTable.txt:3")
	Equal(t, *row.Reference.Range, model.Range{First: 0xE100, Last: 0xE1FF})
	Equal(t, Entry(t, site, "#UE000-E001").Reference.Range, nil)
	var versions []string
	for _, page := range site.Documents[1:] {
		versions = append(versions, page.Title+": "+page.Rows[0].Anchor)
	}
	Equal(t, strings.Join(versions, ", "), "Unicode 10.0: UE000, Unicode 6.0: UE100, Unassigned: UE000-E001")
}

func TestOtherForms(t *testing.T) {
	site, _ := Read(t, ucd.Kind, "a.txt", "A title\n\nU+E000\tkSource\ta;b\ne001\t;\tx\n")
	Contains(t, site.Entries[0].Body.String(), "A title")
	Equal(t, Entry(t, site, "#UE000").Text+"|"+Entry(t, site, "#UE001").Text, "kSource; a;b|x")
	site, _ = Read(t, ucd.Kind, "b.txt", "sc ; Script\n")
	Equal(t, Entry(t, site, "#sc").Title, "sc Script")
}

func TestRangeInTwoRows(t *testing.T) {
	site, _ := Read(t, ucd.Kind, "UnicodeData.txt", "E000;<Ours, First>;Co;;\nF8FF;<Ours, Last>;Co;;\n")
	Equal(t, strings.Join(site.Documents[0].Columns, "|"), "Code points|Name|Category")
	Equal(t, Entry(t, site, "#UE000").Title, "U+E000..U+F8FF <Ours>")
}

func TestEveryRowIsOnOnePageOfSaneSize(t *testing.T) {
	var text strings.Builder
	const rows = 5000
	for i := range rows {
		fmt.Fprintf(&text, "%04X; x # %d.0 NAME\n", i*i%0x10FFFF, i%3+1)
	}
	site, _ := Read(t, ucd.Kind, "Long.txt", text.String())
	again := 0
	for _, page := range site.Documents {
		if again += len(page.Rows); len(page.Entries)+len(page.Rows) > 600 {
			t.Errorf("%s is too long", page.URL)
		}
	}
	Equal(t, len(site.Entries), 1+rows)
	Equal(t, again, rows)
}

func TestLeavesNotesThatQuoteRows(t *testing.T) {
	site := testkit.Load(t, "-- notes.txt --\n- Fix a crash; add a test.\n\n- Fix another.\n\nE000; kept # 1.1 NAME\n")
	Equal(t, len(site.Documents), 0)
}

func TestErrors(t *testing.T) {
	Refuses(t, ucd.Kind, table+"E0G0; kept\n", 7, "code point")
	Refuses(t, ucd.Kind, table+"E002..E001; kept\n", 7, "code point")
	Refuses(t, ucd.Kind, "E000"+strings.Repeat(";", 100), 1, "limit")
}

func TestIDNA(t *testing.T) {
	site := testkit.Open("", testkit.Upstream(t, "unicode/IdnaMappingTable.txt")).Must(t)
	next := rune(0)
	for _, entry := range site.Entries[1:] {
		Equal(t, entry.Reference.Range.First, next)
		next = entry.Reference.Range.Last + 1
	}
	Equal(t, next, 0x110000)
	Contains(t, Entry(t, site.Site, "#U16800").Title, "BAMUM")
}

func FuzzRead(f *testing.F) { Fuzz(f, ucd.Kind, table, "# unicode.org/\nname; value\n@missing\n;\n") }
