package check

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/words"
)

// Formats turns diagnostics into what is printed, by the name of the format.
var Formats = map[string]func([]diag.Diagnostic) string{"text": asText, "json": asJSON, "github": asAnnotations}

func asText(all []diag.Diagnostic) string {
	var out strings.Builder
	for _, d := range all {
		fmt.Fprintln(&out, d)
	}
	return out.String()
}

func asJSON(all []diag.Diagnostic) string {
	type record struct {
		File     string        `json:"file"`
		Line     int           `json:"line"`
		Column   int           `json:"column"`
		Severity diag.Severity `json:"severity"`
		Code     string        `json:"code"`
		Message  string        `json:"message"`
		Remedy   string        `json:"remedy"`
	}
	records := lists.Map(all, func(d diag.Diagnostic) record {
		return record{d.File, d.Line, d.Col, d.Severity, d.Code, d.Message, d.Remedy}
	})
	data, _ := json.MarshalIndent(records, "", "  ") // strings and numbers always encode
	return diag.Printable(string(data)) + "\n"
}

// asAnnotations writes the workflow commands of GitHub Actions, one a line whatever the text holds.
func asAnnotations(all []diag.Diagnostic) string {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	for _, d := range all {
		place := ""
		if d.File != "" {
			place = fmt.Sprintf("file=%s,line=%d,col=%d,", property.Replace(filepath.ToSlash(d.File)), max(d.Line, 1), max(d.Col, 1))
		}
		fmt.Fprintf(&out, "::%s\n", diag.Printable(fmt.Sprintf("%s %stitle=%s::%s", d.Severity, place, property.Replace(d.Code), message.Replace(d.Sentence()))))
	}
	return out.String()
}

// Summary counts the diagnostics: "1 error, 2 warnings".
func Summary(all []diag.Diagnostic) string {
	var parts []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		if count := lists.Count(all, func(d diag.Diagnostic) bool { return d.Severity == severity }); count > 0 {
			parts = append(parts, words.Count(count, string(severity)))
		}
	}
	if len(parts) == 0 {
		return "No problems"
	}
	return strings.Join(parts, ", ")
}
