package htmldoc

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/version"
)

// versions are the sections titled "<Name> 1.2" under a heading that ends in "versions".
type versions struct {
	name     string
	byAnchor map[string]string
}

func findVersions(sections []*section, heading func(*section) markup.Content) versions {
	found := versions{byAnchor: map[string]string{}}
	within := 0 // the level of the heading that lists them
	for _, section := range sections {
		title := heading(section).Text
		if section.level <= within || within == 0 {
			if within = 0; strings.HasSuffix(strings.ToLower(title), "versions") {
				within = section.level
			}
			continue
		}
		name, number, _ := strings.Cut(title, " ")
		if v, ok := version.Parse(number); ok && len(v.Numbers) > 1 && !strings.EqualFold(name, "version") && (found.name == "" || found.name == name) {
			found.name, found.byAnchor[section.id] = name, number
		}
	}
	return found
}

// addReleases makes a release of each version. It lists the sections that are marked with it, and they link to it.
func (r *reader) addReleases(result *source.Result, sections []*section, versions versions) {
	if len(versions.byAnchor) == 0 {
		return
	}
	r.file.Identity = source.Identity{Name: r.file.Source.Project, NameFrom: source.FromConfig}
	if r.file.Source.Project == "" {
		r.file.Identity = source.Identity{Name: slug.File(versions.name), Title: versions.name, NameFrom: source.FromData}
	}
	page := result.Documents[0]
	marked := markedSections(page.Entries)
	for i, section := range sections {
		number, entry := versions.byAnchor[section.id], page.Entries[i]
		v, ok := version.Parse(number)
		if !ok {
			continue
		}
		release := &model.Release{Version: v, Status: model.Released, Source: entry.Source, Origin: page.Origin, Entries: r.notes(section)}
		release.Entries = append(release.Entries, placesNote(page, entry, marked[number]))
		result.Releases = append(result.Releases, release)
		entry.Reference.Heading = markup.Linked(markup.Link{Anchor: entry.Anchor, Version: number}, entry.Title)
	}
}

func markedSections(entries []*model.Entry) map[string][]*model.Entry {
	marked := map[string][]*model.Entry{}
	for _, entry := range entries {
		for target := range entry.Body.Links() {
			if list := marked[target.Version]; target.Version != "" && (len(list) == 0 || list[len(list)-1] != entry) {
				marked[target.Version] = append(list, entry)
			}
		}
	}
	return marked
}

// notes makes a note of each item of the section's lists, and prose of what stands between the lists.
func (r *reader) notes(in *section) []*model.Entry {
	var notes []*model.Entry
	for _, piece := range cutAtItems(in) {
		note := &model.Entry{Kind: model.KindProse, Source: r.file.Pos(piece.line)}
		if piece.isItem {
			note.Kind = model.KindFeature
		}
		if note.Content = r.clean(&section{body: piece.html, line: piece.line}, versions{}); note.Text != "" {
			notes = append(notes, note)
		}
	}
	return notes
}

type piece struct {
	html   []byte
	line   int
	isItem bool
}

func cutAtItems(section *section) []piece {
	pieces := []piece{{line: section.line}}
	tokens := html.NewTokenizer(bytes.NewReader(section.body))
	lists, line := 0, section.line
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := bytes.Clone(tokens.Raw())
		name, _ := tokens.TagName()
		isList, isItem := string(name) == "ul" || string(name) == "ol", string(name) == "li"
		if isList && kind == html.StartTagToken {
			lists++
		}
		if last := &pieces[len(pieces)-1]; (isList || isItem) && lists == 1 {
			pieces = append(pieces, piece{line: line, isItem: isItem && kind == html.StartTagToken})
		} else {
			last.html = append(last.html, raw...)
		}
		if isList && kind == html.EndTagToken {
			lists = max(lists-1, 0)
		}
		line += bytes.Count(raw, []byte{'\n'})
	}
	return pieces
}

// placesNote leads from a release to its section and to those that are marked with it.
func placesNote(page *model.Document, own *model.Entry, marked []*model.Entry) *model.Entry {
	title, text := "Sections marked "+own.Title, "In "+page.Title+":"
	if len(marked) == 0 {
		title, marked = "Where it is defined", []*model.Entry{own}
	}
	var items []markup.Body
	for _, entry := range marked {
		items, text = append(items, markup.Element("li", markup.Linked(markup.Link{Anchor: entry.Anchor}, entry.Title))), text+"\n"+entry.Title
	}
	lead := markup.Element("p", markup.Text("In "), markup.Linked(markup.Link{Anchor: own.Anchor}, page.Title), markup.Text(":"))
	return &model.Entry{Kind: model.KindProse, Title: title, Section: title, Source: own.Source, Content: markup.Content{Body: markup.Join(lead, markup.Element("ul", items...)), Text: text}}
}
