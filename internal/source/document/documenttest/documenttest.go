// Package documenttest holds what the tests of the document readers share.
package documenttest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"golang.org/x/net/html"

	"almanac/internal/catalog"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/link"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/textfile"
)

// Read takes one file through a reader in memory and checks what holds for any
// input. The site is nil if there were errors.
func Read(t testing.TB, kind source.Kind, name, content string) (*model.Site, *diag.Log) {
	t.Helper()
	log := new(diag.Log)
	text, ok := textfile.Decode([]byte(content), name, log)
	if !ok {
		return nil, log
	}
	file := &source.File{Site: new(config.Site), Path: name, Name: name, FS: fstest.MapFS{}, Text: text, Named: true, Source: new(config.Source), Project: new(config.Project), Log: log}
	kind = kind.Started()
	kind.Match(file)
	var results []*source.Result
	if result := kind.Read(file); result != nil {
		result.File, results = file, []*source.Result{result}
		kind.Finish(results)
	}
	if log.Failed() {
		return nil, log
	}
	site := catalog.Assemble(new(config.Site), results, log)
	link.Resolve(site, new(config.Site), results, log)
	Check(t, site)
	return site, log
}

// Check fails the test unless the documents' HTML is safe and balanced, their anchors are distinct and their links lead somewhere.
func Check(t testing.TB, site *model.Site) {
	t.Helper()
	places := link.Pages(site)
	var links []string
	for _, page := range site.Documents {
		for _, entry := range page.Entries {
			ids, hrefs := scan(t, fmt.Sprint(entry.Body, entry.Reference.Heading, entry.Reference.Type))
			for _, id := range append(ids, entry.Anchor) {
				if id == "" || strings.ContainsAny(id, `"<>&#% `) || places[page.URL+"#"+id] {
					t.Errorf("%s: the anchor %q is unsafe or repeated", page.URL, id)
				}
				places[page.URL+"#"+id] = true
			}
			if links = append(links, hrefs...); !utf8.ValidString(entry.Title + entry.Text + entry.Body.String()) {
				t.Errorf("%s is not valid text", entry.URL)
			}
		}
	}
	for _, address := range links {
		inside, isInside := strings.CutPrefix(address, "../")
		scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
		if isInside && !places[inside] || !isInside && !slices.Contains([]string{"http", "https", "mailto"}, scheme) {
			t.Errorf("the link %q leads nowhere", address)
		}
	}
}

var (
	voidTags  = []string{"br", "hr", "img", "input"}
	forbidden = []string{"script", "style", "iframe", "object", "svg", "form", "base", "meta", "link"}
)

func scan(t testing.TB, fragment string) (ids, links []string) {
	t.Helper()
	var open []string
	tokens := html.NewTokenizer(strings.NewReader(fragment))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		token := tokens.Token()
		switch {
		case kind == html.StartTagToken && slices.Contains(forbidden, token.Data):
			t.Errorf("<%s> in %s", token.Data, fragment)
		case kind == html.StartTagToken && !slices.Contains(voidTags, token.Data):
			open = append(open, token.Data)
		case kind == html.EndTagToken && len(open) > 0 && open[len(open)-1] == token.Data:
			open = open[:len(open)-1]
		case kind == html.EndTagToken:
			t.Errorf("stray </%s> in %s", token.Data, fragment)
		}
		for _, attribute := range token.Attr {
			switch name := attribute.Key; {
			case name == "id":
				ids = append(ids, attribute.Val)
			case name == "href" || name == "src":
				links = append(links, attribute.Val)
			case name == "style" || strings.HasPrefix(name, "on"):
				t.Errorf("%s attribute in %s", name, fragment)
			}
		}
	}
	if len(open) > 0 {
		t.Errorf("%v left open in %s", open, fragment)
	}
	return ids, links
}

// Entry returns the entry whose URL ends as given, or ends the test.
func Entry(t testing.TB, site *model.Site, ending string) *model.Entry {
	t.Helper()
	var urls []string
	for _, entry := range site.Entries {
		if strings.HasSuffix(entry.URL, ending) {
			return entry
		}
		urls = append(urls, entry.URL)
	}
	t.Fatalf("no entry at %s among %v", ending, urls[:min(len(urls), 50)])
	return nil
}

// Contains fails the test for each piece that the text lacks.
func Contains(t testing.TB, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Errorf("no %s in\n%s", piece, text)
		}
	}
}

// Equal fails the test unless the values are the same.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// Refuses fails the test unless the reader's first message on the content is an error on the line that holds the phrase.
func Refuses(t testing.TB, kind source.Kind, content string, line int, phrase string) {
	t.Helper()
	_, log := Read(t, kind, "bad"+kind.Extensions[0], content)
	if all := log.All(); !log.Failed() || all[0].Line != line || !strings.Contains(all[0].Message, phrase) {
		t.Errorf("got %v, want an error on line %d with %q", all[:min(len(all), 3)], line, phrase)
	}
}

// Fuzz feeds a reader variations of the seeds.
func Fuzz(f *testing.F, kind source.Kind, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) { Read(t, kind, "fuzz"+kind.Extensions[0], content) })
}
