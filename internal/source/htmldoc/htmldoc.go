// Package htmldoc reads HTML documents that are mostly text under headings,
// such as a language's specification. Each heading starts an entry and keeps
// its anchor. Grammar blocks are linked to their definitions, and an appendix
// of language versions becomes releases.
package htmldoc

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

// Kind is the reader.
var Kind = source.Kind{Name: "html", Extensions: []string{".html", ".htm"}, Match: match, Count: func(text string) int { return strings.Count(text, "<") / 4 }, Read: document.Newest(read), Finish: document.Settle}

// headerSite publishes the documents that start with a header, each at the header's path.
const headerSite = "https://go.dev"

// header is the JSON in a comment that such documents start with.
type header struct {
	Title, Subtitle, Path string
}

// match takes the documents whose headings have anchors, which sets them apart from
// templates and an application's pages. A file that the user names needs only a heading.
func match(file *source.File) bool {
	if strings.HasPrefix(strings.TrimSpace(file.Text), "<!--{") {
		return true
	}
	headings, anchored := 0, 0
	for _, section := range split(file.Text, 1).sections[1:] {
		if headings++; section.id != "" {
			anchored++
		}
	}
	return anchored > 1 && 2*anchored >= headings || file.Named && headings > 0
}

type reader struct {
	file    *source.File
	header  header
	base    string // that relative links resolve against
	anchors slug.Set
	grammar grammar
}

func read(file *source.File) *source.Result {
	r := reader{file: file, base: file.Origin().URL, anchors: slug.Set{"": 1}}
	matter, body, line, ok := document.FrontMatter(file)
	r.header = header{Title: matter.Text("title"), Subtitle: matter.Text("description")}
	if !ok || !r.readHeader() {
		return nil
	}
	parts := split(body, line)
	sections := r.takeTitle(parts.sections)
	title := cmp.Or(r.header.Title, r.heading(sections[0]).Text, parts.title, document.Stem(path.Base(file.Key())))
	page := document.New(file, 1, title, "reference/"+slug.File(document.Stem(file.Key()))+".html")
	page.Group, page.Description = cmp.Or(page.Group, "Documents"), r.header.Subtitle
	if published := r.published(); published != "" {
		r.base = published
		if page.Origin.URL == "" || strings.HasPrefix(page.Origin.URL, headerSite) {
			page.Origin.URL = published
		}
	}
	r.nameSections(sections)
	r.grammar = findProductions(sections, r.anchors)
	versions := findVersions(sections, r.heading)
	var outline document.Outline
	for i, section := range sections {
		if i > 0 {
			page.Entries = append(page.Entries, r.entry(section, outline.Depth(section.level)))
		}
		page.Entries[i].Anchor = section.id
		page.Entries[i].Body = document.Aliases(section.aliases, r.anchors)
	}
	parallel.For(len(sections), func(_, i int) {
		content := r.clean(sections[i], versions)
		content.Body = markup.Join(page.Entries[i].Body, content.Body)
		page.Entries[i].Content = content
	})
	page.Description = cmp.Or(page.Description, words.Summary(page.Entries[0].Text))
	page.Entries[0].Text = cmp.Or(page.Entries[0].Text, page.Description)
	result := &source.Result{Documents: []*model.Document{page}}
	r.addReleases(result, sections, versions)
	return result
}

func (r *reader) readHeader() bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(r.file.Text), "<!--{")
	if !ok {
		return true
	}
	rest, _, _ = strings.Cut(rest, "-->")
	err := json.Unmarshal([]byte("{"+rest), &r.header)
	if err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += strings.Count(r.file.Text[:min(int(syntax.Offset)+strings.Index(r.file.Text, "{"), len(r.file.Text))], "\n")
		}
		r.file.Log.Error(r.file.Pos(line), "html", "the header is not valid: "+err.Error(), `write it as <!--{"Title": "..."}-->`)
	}
	return err == nil
}

func (r *reader) published() string {
	if !strings.HasPrefix(r.header.Path, "/") {
		return ""
	}
	return headerSite + (&url.URL{Path: r.header.Path}).EscapedPath()
}

// takeTitle makes a lone first h1 the heading of the page itself.
func (r *reader) takeTitle(sections []*section) []*section {
	if len(sections) < 2 || sections[1].level != 1 || slices.ContainsFunc(sections[2:], func(s *section) bool { return s.level == 1 }) {
		return sections
	}
	before, title := sections[0], sections[1]
	title.body, title.blocks, title.aliases = append(before.body, title.body...), append(before.blocks, title.blocks...), append(before.aliases, title.aliases...)
	return sections[1:]
}

// nameSections gives each section an anchor. The source's own come first, so that no made-up one takes their place.
func (r *reader) nameSections(sections []*section) {
	for _, section := range sections {
		if section.id != "" {
			section.id = r.anchors.Unique(slug.Anchor(section.id))
		}
	}
	for i, section := range sections {
		if section.id == "" && i == 0 {
			section.id = r.anchors.Unique("top")
		} else if section.id == "" {
			section.id = r.anchors.Unique(slug.Anchor(r.heading(section).Text))
		}
	}
}

// heading drops the sign with which a heading links to itself.
func (r *reader) heading(section *section) markup.Content {
	content := markup.HTML(selfLink().ReplaceAllString(string(section.heading), ""), &markup.Options{Source: r.file.Pos(section.line), Log: r.file.Log})
	for link := range content.Body.Links() {
		link.Settled = true
	}
	return content
}

var selfLink = words.Pattern(`\s*(<a [^>]*>\s*¶\s*</a>|¶)\s*$`)

func (r *reader) entry(section *section, depth int) *model.Entry {
	heading := r.heading(section)
	title := cmp.Or(heading.Text, section.id)
	return &model.Entry{Kind: model.KindReference, Title: title, Section: title, Source: r.file.Pos(section.line),
		Reference: &model.Reference{Depth: depth, Name: title, Heading: heading.Body}}
}

// clean makes the text of a section safe. A link to the section of a version leads to its release.
func (r *reader) clean(in *section, versions versions) markup.Content {
	content := markup.HTML(string(in.body), &markup.Options{Source: r.file.Pos(in.line), Log: r.file.Log, Base: r.base,
		Colour: func(n int) func(string) markup.Body {
			if n >= len(in.blocks) {
				return nil
			}
			return r.highlighter(in.blocks[n], in)
		}})
	for link := range content.Body.Links() {
		// A page of another site means that site's paths.
		if link.Settled = strings.HasPrefix(link.Path, "/") || link.Path != "" && r.published() != ""; link.Path == "" {
			link.Version, link.Outside = versions.byAnchor[link.Anchor], ""
		}
	}
	return content
}
