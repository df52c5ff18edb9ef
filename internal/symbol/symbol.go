// Package symbol finds the flags, feature gates, metrics, CVEs and modules that
// notes name, with no configuration.
//
// Each distinct word is judged once, by its shape. That settles flags and CVEs.
// Gates, metrics and modules look like other identifiers, so some note must
// vouch for them, as "the Foo feature gate" does. From then on the name counts
// wherever it stands, unless it also means something else, as a gate does that is
// named after an API type. Notes that do not vouch for such a name are its
// namesakes: its history shows them apart, and they get no link.
package symbol

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/words"
)

// Find lists the symbols that notes mention. Guides get their Symbols too, but are no mentions.
func Find(site *model.Site) {
	notes := notesInVersionOrder(site)
	if len(notes) == 0 {
		return
	}
	f := finder{candidates: newCandidates(site.Vocabulary), symbols: map[key]*model.Symbol{}}
	f.weigh(notes)
	for _, note := range notes {
		f.mark(note)
	}
	variants := f.variantsByWord(site.Vocabulary)
	for _, note := range notes {
		f.markVariants(note, variants)
		for _, symbol := range note.Symbols {
			symbol.Mentions = append(symbol.Mentions, note)
		}
	}
	for _, entry := range site.Entries {
		if entry.Document != nil && entry.Document.IsGuide {
			f.mark(entry)
			entry.Symbols = slices.DeleteFunc(entry.Symbols, isUnmentioned)
		}
	}
	site.Symbols = slices.DeleteFunc(f.list, isUnmentioned)
	slices.SortFunc(site.Symbols, compare)
	f.redirectPlaceholders(site)
}

// redirectPlaceholders keeps the pages that sites were published with while placeholders counted as gates.
func (f *finder) redirectPlaceholders(site *model.Site) {
	for _, word := range f.candidates {
		if word.isPlaceholder && len(site.Symbols) > 0 {
			former := model.Symbol{Class: model.ClassGate, Bucket: bucket(model.ClassGate, word.text)}
			site.Redirects = append(site.Redirects, model.Redirect{From: former.Page(), To: model.SymbolsURL})
		}
	}
}

type finder struct {
	candidates
	vouched map[*model.Entry][]words.ID // sorted
	symbols map[key]*model.Symbol
	list    []*model.Symbol
}

type key struct {
	class model.Class
	name  string
}

func notesInVersionOrder(site *model.Site) []*model.Entry {
	notes := make([]*model.Entry, 0, len(site.Entries))
	for _, project := range site.Projects {
		for _, release := range slices.Backward(project.Releases) {
			notes = append(notes, release.Entries...)
		}
		notes = append(notes, project.Loose...)
	}
	return slices.DeleteFunc(notes, func(e *model.Entry) bool { return e.Role == model.RoleContributor })
}

// mark fills in the entry's symbols.
func (f *finder) mark(entry *model.Entry) {
	if entry.Dependency != nil {
		entry.Symbols = append(entry.Symbols, f.symbol(model.ClassModule, entry.Dependency.Module))
	}
	for _, id := range entry.Words {
		word := &f.candidates[id]
		switch {
		case word.shape == plain:
		case word.shape == cveShape:
			for _, name := range cvesIn(word.text) {
				entry.Symbols = append(entry.Symbols, f.symbol(model.ClassCVE, name))
			}
		case word.shape == flagShape:
			if isFlagIn(entry, word.text) {
				entry.Symbols = append(entry.Symbols, f.symbol(model.ClassFlag, word.text))
			}
		case word.vouchers == 0, word.shape == pathShape && entry.Dependency != nil:
		case word.countsEverywhere() || f.vouches(entry, id):
			entry.Symbols = append(entry.Symbols, f.symbol(word.class(), word.name()))
		}
	}
	entry.Symbols = sortedOnce(entry.Symbols)
}

func sortedOnce(symbols []*model.Symbol) []*model.Symbol {
	slices.SortFunc(symbols, compare)
	return slices.Compact(symbols)
}

func (f *finder) vouches(entry *model.Entry, id words.ID) bool {
	_, found := slices.BinarySearch(f.vouched[entry], id)
	return found
}

func (f *finder) symbol(class model.Class, name string) *model.Symbol {
	symbol := f.symbols[key{class, name}]
	if symbol == nil {
		symbol = &model.Symbol{Class: class, Name: name, Bucket: bucket(class, name), Anchor: anchor(name)}
		symbol.URL = symbol.Page() + "#" + symbol.Anchor
		f.symbols[key{class, name}] = symbol
		f.list = append(f.list, symbol)
	}
	return symbol
}

func isUnmentioned(symbol *model.Symbol) bool { return len(symbol.Mentions) == 0 }

// compare sorts by class, then as an index does.
func compare(a, b *model.Symbol) int {
	if a == b {
		return 0
	}
	if a.Class != b.Class {
		return slices.Index(model.Classes, a.Class) - slices.Index(model.Classes, b.Class)
	}
	if a.Bucket != b.Bucket {
		return cmp.Compare(a.Bucket, b.Bucket)
	}
	if a.Class == model.ClassCVE {
		return cmp.Or(len(a.Name)-len(b.Name), cmp.Compare(a.Name, b.Name))
	}
	return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Name, b.Name))
}

// bucket depends on the name alone, so a symbol's address outlasts any growth of the site.
func bucket(class model.Class, name string) string {
	if class == model.ClassCVE {
		return name[len("CVE-"):len("CVE-2006")]
	}
	if host, path, ok := strings.Cut(name, "/"); ok && slices.Contains(forges, host) {
		name = path
	}
	if at := strings.IndexFunc(name, words.IsAlphanumeric); at >= 0 && !words.IsDigit(name[at]) {
		return strings.ToLower(name[at : at+1])
	}
	return "0"
}

// anchor is the name itself, unless that needs escaping or could be an id of the page's layout.
func anchor(name string) string {
	if !consistsOf(name, "-_./@") {
		return slug.File(name) + "." + slug.Hash(name)
	}
	if name[0] == '_' || name[0] != '-' && name == strings.ToLower(name) && !strings.ContainsAny(name, "_./") {
		return "module:" + name
	}
	return name
}
