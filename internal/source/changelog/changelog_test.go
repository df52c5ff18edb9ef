package changelog_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/testkit"
	"almanac/internal/words"
)

var update = flag.Bool("update", false, "rewrite the wanted output in testdata")

// TestCases loads each archive in testdata and compares the site with its last file, "want".
func TestCases(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			want := &archive.Files[len(archive.Files)-1]
			got := describe(testkit.Try(t, string(txtar.Format(archive))))
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(want.Data) {
				t.Errorf("got\n%s\nwant\n%s", got, want.Data)
			}
		})
	}
}

func describe(site testkit.Site) string {
	var out strings.Builder
	for _, problem := range site.Log.All() {
		fmt.Fprintf(&out, "%s %s:%d %s\n", problem.Severity, filepath.Base(problem.File), problem.Line, problem.Code)
	}
	if site.Site == nil {
		return out.String()
	}
	for _, project := range site.Projects {
		fmt.Fprintln(&out, strings.TrimSpace("project "+project.Name+" "+project.Repository.URL))
		describeEntries(&out, project.Intro)
		for _, release := range project.Releases {
			fmt.Fprintln(&out, words.OneLine(fmt.Sprint(release.Version, " ", release.Status, " ", release.Date)))
			describeEntries(&out, release.Entries)
			for _, folded := range release.Folded {
				fmt.Fprintf(&out, "  folded %s: %s\n", folded.Title, markup.Join(folded.Blocks...))
			}
		}
		if len(project.Loose) > 0 {
			fmt.Fprintln(&out, "loose")
			describeEntries(&out, project.Loose)
		}
	}
	return out.String()
}

func describeEntries(out *strings.Builder, entries []*model.Entry) {
	for _, entry := range entries {
		fmt.Fprintf(out, "  %s %q", entry.Kind, entry.Text)
		var refs []string
		for _, ref := range entry.Refs {
			refs = append(refs, ref.Label)
		}
		fields := []any{"title", entry.Title, "section", entry.Section, "also", entry.MoreKinds, "role", entry.Role, "action", entry.Action == model.ActionMarked,
			"prs", entry.PRs, "refs", refs, "by", entry.Authors, "sigs", strings.Join(entry.SIGs, ","), "components", entry.Components, "module", entry.Dependency}
		for i := 0; i < len(fields); i += 2 {
			if value := fmt.Sprint(fields[i+1]); value != "" && value != "[]" && value != "false" && value != "<nil>" {
				fmt.Fprintf(out, " %s=%s", fields[i], value)
			}
		}
		out.WriteString("\n")
	}
}
