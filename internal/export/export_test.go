package export

import (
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
