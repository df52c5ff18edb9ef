package config

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/diag"
	"almanac/internal/yamlfile"
)

// resolve reads text as conf/site.yaml in a new working folder.
func resolve(t *testing.T, text string, paths ...string) (*Site, string) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.MkdirAll("conf/topics", 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("conf/site.yaml", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	var log diag.Log
	return Resolve("conf/site.yaml", paths, &log), fmt.Sprint(log.All())
}

func TestPathsAreRelativeToTheConfig(t *testing.T) {
	site, logged := resolve(t, `
theme: {logo: logo.svg, css: extra.css, folder: ../theme}
projects: [{name: a, dates: dates.yaml}]
sources: [CHANGELOG.md, {path: 'docs\api'}, "*.yaml"]
`, "more.md")
	if site == nil {
		t.Fatal(logged)
	}
	want := "conf/site.yaml conf/topics conf/logo.svg theme conf/extra.css conf/dates.yaml conf/CHANGELOG.md conf/docs/api conf/*.yaml conf/site.yaml more.md"
	if got := filepath.ToSlash(strings.Join(site.Inputs(), " ")); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMistakesAreNamedWithTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"title: x\nsorces: [a]":                             `site.yaml:2:1: error: unknown key "sorces"; the nearest valid key is "sources"`,
		"sources:\n  - path: a\n    license: MIT":           `site.yaml:3:5: error: unknown key "license"; the nearest valid key is "licence"`,
		"sources:\n  - {path: a, optional: word}":           `site.yaml:2:25: error: "word" is neither`,
		"sources:\n  - project: a":                          "site.yaml:2:5: error: a source needs a path",
		"sources:\n  - {path: a, urls: 'file:///a.md'}":     `site.yaml:2:5: error: url "file:///a.md" is not a web address`,
		"sources:\n  - {path: a, urls: ['']}":               `site.yaml:2:5: error: url "" is not a web address`,
		"format: 2":                                         "upgrade almanac",
		"format: 2\nkey_of_the_future: 1":                   "upgrade almanac",
		"title: x\nbase_url: example.org":                   `site.yaml:2:1: error: base_url "example.org" is not the web address of a folder`,
		"base_url: https://example.org/?page=1":             "not the web address of a folder",
		"theme: {accent: 'red;}'}":                          "is not a colour",
		"nav: [{title: x, url: 'javascript:alert(1)'}]":     "neither a web address nor a path",
		"nav: [{title: x, url: '//example.org'}]":           "neither a web address nor a path",
		"projects: [{name: a}, {name: a}]":                  `site.yaml:1:23: error: the project "a" is listed twice`,
		"projects: [{name: a, release_heading: '('}]":       "not a regular expression",
		"projects: [{name: a, release_heading: '^v(\\d)'}]": "no group named version",
	} {
		if site, logged := resolve(t, text); site != nil || !strings.Contains(logged, want) {
			t.Errorf("%q\ngot  %s\nwant %s", text, logged, want)
		}
	}
}

func TestPublishedAddressesLoseTheirCredentials(t *testing.T) {
	site, logged := resolve(t, `
base_url: https://ci:token@example.org/notes
projects: [{name: a, repository: "https://ci:token@example.org/acme/a.git"}]
sources: [{path: a, origin: "https://token@example.org/src/"}]
`)
	if site == nil {
		t.Fatal(logged)
	}
	got := []string{site.BaseURL, site.Projects[0].Repository, site.Sources[0].Origin}
	if want := []string{"https://example.org/notes/", "https://example.org/acme/a", "https://example.org/src/"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBaseURLNamesAFolder(t *testing.T) {
	for address, want := range map[string]string{
		"": "", "https://example.org": "https://example.org/", "https://example.org/my notes/": "https://example.org/my%20notes/",
	} {
		if got, err := BaseURL(address); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", address, got, err, want)
		}
	}
}

// examples gives values that the schema allows, until each of its branches has been used.
func examples(s *schema) (values []any) {
	for _, choice := range s.AnyOf {
		values = append(values, examples(choice)...)
	}
	for _, value := range s.Enum {
		values = append(values, value)
	}
	first := s.Type
	if types, ok := first.([]string); ok {
		first = types[0]
	}
	if s.Pattern != "" && first == "string" {
		return nil // another spelling of an enum's value
	}
	switch first {
	case "array":
		values = append(values, examples(s.Items))
	case "object":
		for key, property := range s.Properties {
			for _, value := range examples(property) {
				values = append(values, map[string]any{key: value})
			}
		}
		if others, ok := s.Others.(*schema); ok {
			for _, value := range examples(others) {
				values = append(values, map[string]any{"any key": value})
			}
		}
	case "string", "integer", "boolean":
		values = append(values, map[string]any{"string": "text", "integer": 1, "boolean": true}[first.(string)])
	}
	return values
}

func TestWhatTheSchemaAllowsIsRead(t *testing.T) {
	var texts []string
	for _, example := range examples(siteSchema("crd")) {
		text, _ := json.Marshal(example)
		texts = append(texts, string(text))
		var log diag.Log
		if !yamlfile.Load(string(text), "site.yaml", new(Site), &log) {
			t.Errorf("%s: %v", text, log.All())
		}
	}
	for _, want := range []string{`{"sources":["text",`, `{"kind":"crd"}`, `{"theme":{"css":"text"}}`, `{"sections":{"any key":"fix"}}`} {
		if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, want) }) {
			t.Errorf("the schema does not allow %s", want)
		}
	}
}

func TestOnlyKnownParametersAreShown(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.org/a?pat=hunter2":                   "https://example.org/a",
		"https://example.org/a?hunter2":                       "https://example.org/a",
		"https://example.org/a?ref=v1&x=hunter2&per_page=9#b": "https://example.org/a?ref=v1&per_page=9#b",
		"https://example.org/a?ref=v1;pat=hunter2":            "https://example.org/a",
		"https://ci:hunter2@example.org/{version}/@a":         "https://example.org/{version}/@a",
		"ci:hunter2@example.org/a":                            "example.org/a",
	} {
		if got := WithoutSecrets(address); got != want {
			t.Errorf("%s is shown as %s, want %s", address, got, want)
		}
	}
	site, logged := resolve(t, `sources: [{path: a, origin: "https://example.org/a?pat=hunter2"}]`)
	if site.Sources[0].Origin != "https://example.org/a" || !strings.Contains(logged, "origin is shown as https://example.org/a, since") {
		t.Errorf("got %s and %s", site.Sources[0].Origin, logged)
	}
}
