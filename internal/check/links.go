package check

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// Links is a model.Sink that keeps only the links and anchors of what it is given. The zero value is ready.
type Links struct {
	mu       sync.Mutex
	anchors  map[string]map[string]bool // by file
	firstUse map[target]string          // the page, of those with the link, that sorts first
	problems []Problem
}

// target is where a link leads, from the site's root.
type target struct{ file, anchor string }

func (t target) String() string { return strings.TrimSuffix(t.file+"#"+t.anchor, "#") }

// Problem is a link that leads nowhere, or an anchor that a page has twice.
type Problem struct {
	Code   string
	Page   string
	Target string // from the site's root
}

var problemWordings = map[string]struct{ message, remedy string }{
	"broken-link":      {"the page %s links to %s, which the site lacks", "correct the link or add the file"},
	"broken-anchor":    {"the page %s links to %s, but that page has no such anchor", "correct what follows the #"},
	"duplicate-anchor": {"the page %s has the anchor %s twice", "rename one"},
}

// BrokenIn checks a site that is already in memory.
func BrokenIn(files map[string][]byte) []Problem {
	var links Links
	for name, data := range files {
		links.Put(name, data)
	}
	return links.Problems()
}

// Put takes one file of the site.
func (l *Links) Put(name string, pieces ...[]byte) {
	page := pageScan{name: name, anchors: map[string]bool{}, addresses: map[string]bool{}}
	if path.Ext(name) == ".html" {
		page.read(bytes.Join(pieces, nil))
	}
	targets := page.targets()

	l.mu.Lock()
	defer l.mu.Unlock()
	if l.anchors == nil {
		l.anchors, l.firstUse = map[string]map[string]bool{}, map[target]string{}
	}
	l.anchors[name] = page.anchors
	l.problems = append(l.problems, page.problems...)
	for _, target := range targets {
		if first := l.firstUse[target]; first == "" || name < first {
			l.firstUse[target] = name
		}
	}
}

// Problems lists each broken target once, with one page that links to it.
func (l *Links) Problems() []Problem {
	problems := slices.Clone(l.problems)
	for target, page := range l.firstUse {
		if anchors, exists := l.anchors[target.file]; !exists {
			problems = append(problems, Problem{"broken-link", page, target.String()})
		} else if path.Ext(target.file) == ".html" && !anchors[target.anchor] && target.anchor != "" && target.anchor != "top" {
			problems = append(problems, Problem{"broken-anchor", page, target.String()})
		}
	}
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Target, b.Target), cmp.Compare(a.Code, b.Code))
	})
	return problems
}

// Report logs the problems at the sources that hold them. What no source holds is the config's or the theme's.
func (l *Links) Report(site *model.Site, configFile string, log *diag.Log) {
	problems := l.Problems()
	if len(problems) == 0 {
		return
	}
	sources := sourcesOfLinks(site)
	for _, problem := range problems {
		wording := problemWordings[problem.Code]
		pos := cmp.Or(sources[problem.Target], diag.Pos{File: configFile})
		log.Warn(pos, problem.Code, fmt.Sprintf(wording.message, problem.Page, problem.Target), wording.remedy)
	}
}

// sourcesOfLinks finds, for each target, the first entry that links to it.
func sourcesOfLinks(site *model.Site) map[string]diag.Pos {
	sources, entries := map[string]diag.Pos{}, slices.Clone(site.Entries)
	for _, topic := range site.Topics {
		entries = append(entries, topic.Intro)
	}
	for _, entry := range entries {
		for _, link := range entry.SiteLinks() {
			sources[link.URL] = cmp.Or(sources[link.URL], entry.Source)
		}
	}
	return sources
}

// pageScan gathers the anchors of one page and the addresses that it links to.
type pageScan struct {
	name      string
	anchors   map[string]bool
	addresses map[string]bool
	problems  []Problem
}

func (p *pageScan) read(data []byte) {
	markup.Scan(data, func(id []byte) {
		if p.anchors[string(id)] {
			p.problems = append(p.problems, Problem{"duplicate-anchor", p.name, p.name + "#" + string(id)})
		}
		p.anchors[string(id)] = true
	}, func(address []byte) {
		if !bytes.HasPrefix(address, []byte("https://")) && !p.addresses[string(address)] { // only storing copies the key
			p.addresses[string(address)] = true
		}
	})
}

// targets resolves the addresses that stay within the site.
func (p *pageScan) targets() []target {
	var targets []target
	for address := range p.addresses {
		parsed, err := url.Parse(address)
		switch {
		case err != nil:
			targets = append(targets, target{file: address})
		case parsed.Scheme != "" || parsed.Host != "" || strings.HasPrefix(parsed.Path, "/"):
		case parsed.Path == "":
			targets = append(targets, target{p.name, parsed.Fragment})
		case strings.HasSuffix(parsed.Path, "/"):
			targets = append(targets, target{path.Join(path.Dir(p.name), parsed.Path, "index.html"), parsed.Fragment})
		default:
			targets = append(targets, target{path.Join(path.Dir(p.name), parsed.Path), parsed.Fragment})
		}
	}
	return targets
}
