package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/output"
)

func TestEntriesKeepTheirOrder(t *testing.T) {
	site := new(model.Site)
	for i := range 5000 {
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
		{Project: a, Content: markup.Content{Text: "one"}, Source: source}, {Project: a, Content: markup.Content{Text: "two"}, Source: source}, {Content: markup.Content{Text: "of a guide"}},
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

func TestDataIsSplitBeforeTheLimit(t *testing.T) {
	project := &model.Project{Name: "A", Folder: "a"}
	var entries []*model.Entry
	for i := range 40 {
		entries = append(entries, &model.Entry{Project: project, ID: fmt.Sprint(i), Content: markup.Content{Text: strings.Repeat("é", i*3)}})
	}
	whole := output.NewMemory(new(diag.Log))
	writeProject(project, entries, whole, model.MaxFileSize)
	size := len(whole.Files["data/a.json"])
	for _, limit := range []int{size, size - 1, size / 3, 1000} {
		memory := output.NewMemory(new(diag.Log))
		writeProject(project, entries, memory, limit)
		index := struct{ Parts []string }{[]string{"a.json"}}
		if err := json.Unmarshal(memory.Files["data/a.json"], &index); (err == nil) != (limit < size) {
			t.Fatalf("with %d bytes and a limit of %d, data/a.json is %.40s", size, limit, memory.Files["data/a.json"])
		}
		count := 0
		for _, name := range index.Parts {
			var part []Entry
			if err := json.Unmarshal(memory.Files["data/"+name], &part); err != nil || len(memory.Files["data/"+name]) > limit {
				t.Fatalf("%s has %d bytes for a limit of %d: %v", name, len(memory.Files["data/"+name]), limit, err)
			}
			for _, entry := range part {
				if entry.ID != fmt.Sprint(count) {
					t.Fatalf("entry %d is %s", count, entry.ID)
				}
				count++
			}
		}
		if count != len(entries) {
			t.Errorf("a limit of %d leaves %d of %d entries", limit, count, len(entries))
		}
	}
}

func FuzzAppendJSONAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{"", "<a href=\"x\">&", "\x00\x1b\b\f\t\n\\", "\u2028\u2029", "\xff\xc3", "😀"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got, want string
		standard, _ := json.Marshal(text)
		ours := AppendJSON(nil, text)
		if json.Unmarshal(ours, &got) != nil || json.Unmarshal(standard, &want) != nil || got != want || bytes.ContainsAny(ours, "\u2028\u2029") {
			t.Errorf("%q gives %s", text, ours)
		}
	})
}
