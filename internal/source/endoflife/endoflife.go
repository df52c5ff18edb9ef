// Package endoflife reads a product's support dates as endoflife.date serves them, in version 1 of its API or the older one.
package endoflife

import (
	"encoding/json"
	"fmt"
	"strings"

	"almanac/internal/date"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/source"
)

// Kind reads one product's JSON.
var Kind = source.Kind{Name: "endoflife", Extensions: []string{".json"}, Match: matches, Read: read}

// record is the whole answer of version 1, or one cycle of the older list.
type record struct {
	Result struct {
		Releases []struct {
			Name, EOLFrom string
			IsEOL         bool
			Latest        struct{ Name string }
		}
	}

	Cycle  json.RawMessage // a string, or a number such as 1.10
	EOL    any             // a date, or whether it has passed
	Latest string
}

func matches(file *source.File) bool {
	has := func(key string) bool { return strings.Contains(file.Text[:min(len(file.Text), 1<<14)], key) }
	return has(`"eolFrom"`) && has(`"releases"`) || has(`"cycle"`) && has(`"eol"`)
}

func read(file *source.File) *source.Result {
	result := &source.Result{}
	add := func(support model.Support, pos diag.Pos) {
		if support.EndOfLife != "" && date.Find(support.EndOfLife, "").ISO != support.EndOfLife {
			file.Log.Error(pos, "bad-value", fmt.Sprintf("%q is not a clear date", support.EndOfLife), "write it like 2024-03-28")
		}
		result.Support = append(result.Support, support)
	}
	ok := source.EachJSONDocument(file, func(r record, pos diag.Pos) {
		for _, cycle := range r.Result.Releases {
			add(model.Support{Cycle: cycle.Name, EndOfLife: cycle.EOLFrom, HasEnded: cycle.IsEOL && cycle.EOLFrom == "", Newest: cycle.Latest.Name}, pos)
		}
		if r.Cycle != nil {
			day, _ := r.EOL.(string)
			add(model.Support{Cycle: strings.Trim(string(r.Cycle), `"`), EndOfLife: day, HasEnded: r.EOL == true, Newest: r.Latest}, pos)
		}
	})
	if !ok {
		return nil
	}
	return result
}
