package document

import (
	"slices"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/version"
)

// Newest makes a reader take each file from the newest version that has it. The other copies are not parsed.
func Newest(read func(*source.File) *source.Result) func(*source.File) *source.Result {
	return func(file *source.File) *source.Result {
		if file.Superseded {
			return new(source.Result)
		}
		result := read(file)
		if result == nil || len(file.Versions) == 0 {
			return result
		}
		page := result.Documents[0]
		page.Key, page.Facts = file.Key(), append(page.Facts, AsOf(file.Version))
		if next := slices.IndexFunc(file.Versions, func(v version.Version) bool { return version.Compare(v, file.Version) > 0 }); next >= 0 {
			page.Facts = append(page.Facts, RemovedIn(file.Versions[next]))
		}
		return result
	}
}

// AsOf says which version a page shows.
func AsOf(v version.Version) model.Fact { return model.Fact{Name: "As of", Value: v.Raw} }

// RemovedIn says which version is the first without what a page shows.
func RemovedIn(v version.Version) model.Fact { return model.Fact{Name: "Removed in", Value: v.Raw} }

// Parsed remembers what texts gave, since most versions repeat most of the one before.
type Parsed[T any] struct{ byText parallel.Memo[string, *T] } // nil for a text with problems

// Get parses a text unless that has been done. One with problems is parsed each time, so that each file reports its own.
func (p *Parsed[T]) Get(text string, log *diag.Log, parse func(*diag.Log) T) T {
	clean := p.byText.Get(text, func() *T {
		var problems diag.Log
		if value := parse(&problems); len(problems.All()) == 0 {
			return &value
		}
		return nil
	})
	if clean == nil {
		return parse(log)
	}
	return *clean
}
