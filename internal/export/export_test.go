package export

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/output"
)

// fill sets every field, so that one which appendJSON lacks fails the test.
func fill(value reflect.Value, text string) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(text)
	case reflect.Int:
		value.SetInt(int64(len(text)))
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem(), text)
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 2, 2))
		fill(value.Index(0), text)
		fill(value.Index(1), text+"2")
	default:
		for field, inner := range value.Fields() {
			fill(inner, field.Name+text)
		}
	}
}

func FuzzAppendJSON(f *testing.F) {
	for _, seed := range []string{"", `a "b" \ <c> &`, "\n\t\r\x00\x1b[2J\x7f", "é 漢 😀 \u009b \u202e \u2028", "\xff\xc3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var full Entry
		fill(reflect.ValueOf(&full).Elem(), text)
		for _, record := range []Entry{full, NewEntry(&model.Entry{Text: text})} {
			ours := record.appendJSON(nil)
			theirs, _ := json.Marshal(record)
			var got, want any
			if json.Unmarshal(ours, &got) != nil || json.Unmarshal(theirs, &want) != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got\n%s\nwant\n%s", ours, theirs)
			}
			if line := string(ours); diag.Printable(line) != line || strings.ContainsAny(line, "\n\u2028\u2029") {
				t.Errorf("%q is not one printable line", line)
			}
		}
	})
}

func TestEntriesKeepTheirOrder(t *testing.T) {
	site := new(model.Site)
	for i := range 50*chunkSize + 1 {
		site.Entries = append(site.Entries, &model.Entry{ID: fmt.Sprint(i)})
	}
	var out strings.Builder
	if err := Entries(&out, site); err != nil {
		t.Fatal(err)
	}
	i := 0
	for line := range strings.Lines(out.String()) {
		if !strings.HasPrefix(line, fmt.Sprintf(`{"id":"%d",`, i)) || strings.Contains(line, "null") {
			t.Fatalf("line %d is %s", i, line)
		}
		i++
	}
	if i != len(site.Entries) {
		t.Errorf("%d lines for %d entries", i, len(site.Entries))
	}
}

func TestWriteGivesEachProjectItsEntriesWithoutLocalPaths(t *testing.T) {
	a, b := &model.Project{Name: "A", Folder: "a"}, &model.Project{Name: "B", Folder: "b"}
	source := diag.Pos{File: "/home/me/CHANGELOG.md", Line: 3}
	site := &model.Site{Projects: []*model.Project{a, b}, Entries: []*model.Entry{
		{Project: a, Text: "one", Source: source}, {Project: a, Text: "two", Source: source}, {Text: "of a guide"},
	}}
	memory := output.NewMemory(new(diag.Log))
	Write(site, memory)
	var got []Entry
	if err := json.Unmarshal(memory.Files["data/a.json"], &got); err != nil || len(got) != 2 || got[1].Text != "two" || got[1].Source != "" {
		t.Errorf("data/a.json: %+v, %v", got, err)
	}
	if got := string(memory.Files["data/b.json"]); got != "[]\n" || len(memory.Files) != 2 {
		t.Errorf("data/b.json is %q, among %d files", got, len(memory.Files))
	}
}
