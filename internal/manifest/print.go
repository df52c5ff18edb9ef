package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/api"
	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/words"
)

var headings = map[api.Severity]string{api.Breaks: "Breaks", api.Review: "To review", api.Deprecated: "Deprecated", api.Unchecked: "Not checked"}

// Summary counts what was checked and found.
func (r *Result) Summary() string {
	counts := lists.Map(api.Severities, func(severity api.Severity) string {
		return strings.ToLower(headings[severity]) + ": " + words.Number(r.Count(severity))
	})
	return fmt.Sprintf("Held %s in %s against the API; %s.", words.Count(r.Objects, "object"), words.Count(r.Files, "file"), strings.Join(counts, ", "))
}

// Section is the findings of one severity.
type Section struct {
	Title string
	Items []Item
}

// Item is one message, with all the places that it is about.
type Item struct {
	Message, URL string
	Places       []string
}

// maxUnchecked is how many places an item that is not checked lists, unless all are asked for.
const maxUnchecked = 5

// Sections groups the findings for people to read.
func (r *Result) Sections(all bool) []Section {
	var sections []Section
	for _, severity := range api.Severities {
		found := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Severity != severity })
		items := lists.Map(lists.GroupBy(found, func(f Finding) string { return f.Message }), func(same []Finding) Item {
			places := lists.Map(same, Finding.place)
			if more := len(places) - maxUnchecked; severity == api.Unchecked && !all && more > 1 {
				places = append(places[:maxUnchecked], fmt.Sprintf("and %s more, which --all lists", words.Number(more)))
			}
			return Item{same[0].Message, same[0].URL, places}
		})
		if len(items) > 0 {
			sections = append(sections, Section{fmt.Sprintf("%s (%s)", headings[severity], words.Number(len(found))), items})
		}
	}
	return sections
}

func (f Finding) place() string {
	place := fmt.Sprintf("%s:%d", strings.ReplaceAll(f.File, "\n", " "), f.Line)
	if f.File == Stdin {
		place = fmt.Sprintf("standard input, line %d", f.Line)
	}
	if f.Name != "" {
		place += " (" + strings.TrimSpace(f.Kind+" "+f.Name) + ")"
	}
	return place
}

var annotationLevels = map[api.Severity]diag.Severity{api.Breaks: diag.Error, api.Review: diag.Warning, api.Deprecated: diag.Warning}

// Diagnostic gives a finding in the form that CI annotations are made from.
func (f Finding) Diagnostic() diag.Diagnostic {
	d := diag.Diagnostic{Pos: diag.Pos{File: f.File, Line: f.Line}, Severity: cmp.Or(annotationLevels[f.Severity], "notice"), Code: string(f.Severity), Message: f.Message}
	if f.File == Stdin {
		d.File, d.Message = "", f.place()+": "+f.Message
	}
	return d
}
