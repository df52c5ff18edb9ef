package topic

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/words"
)

// embedSpec is the YAML of an "almanac" block: sections to show, or a rule for a list of changes.
type embedSpec struct {
	Section []*scalar `yaml:"section"`
	Limit   int       `yaml:"limit"`
	Rule

	embed *model.Embed
}

// maxEmbeds bounds the blocks of one page, each of which costs a search of the site.
const maxEmbeds = 200

// readEmbeds parses the blocks of a page and finds their sections. It returns those that are lists.
func readEmbeds(site *model.Site, page []*model.Entry, log *diag.Log) (specs []*embedSpec) {
	var embeds []*model.Embed
	for _, entry := range page {
		for block := range entry.Body.Embeds() {
			entry.Embeds = append(entry.Embeds, &model.Embed{Embed: block})
		}
		embeds = append(embeds, entry.Embeds...)
	}
	if len(embeds) > maxEmbeds {
		log.Error(embeds[maxEmbeds].Source, "limit", fmt.Sprintf("the page passes the limit of %d almanac blocks", maxEmbeds), "split it into several")
		return nil
	}
	warned := map[string]bool{}
	for _, embed := range embeds {
		spec := &embedSpec{embed: embed}
		// Empty lines in front give errors their line in the page.
		inPlace := strings.Repeat("\n", max(embed.Source.Line-1, 0)) + embed.Spec
		if !decode(inPlace, embed.Source.File, spec, log) || !spec.compile(log) {
			continue
		}
		embed.IsList = !spec.isEmpty()
		switch {
		case embed.IsList == (len(spec.Section) > 0):
			log.Error(embed.Source, "bad-rule", "an almanac block needs either section or a rule", "write section: file#anchor, or conditions such as any: [backup]")
		case spec.Limit < 0 || spec.Limit > 0 && !embed.IsList:
			log.Error(embed.Source, "bad-rule", "limit must be a positive number beside a rule", "correct or remove it")
		case embed.IsList:
			specs = append(specs, spec)
		}
		for _, name := range spec.Section {
			section, problem, remedy := findSection(site, name.Text)
			embed.Sections = append(embed.Sections, section...)
			if problem == "" {
				continue
			}
			// The source may be optional, so the build goes on.
			embed.Missing = append(embed.Missing, name.Text)
			if !warned[problem] {
				log.Warn(name.Pos, "missing-section", problem, remedy)
			}
			warned[problem] = true
		}
	}
	return specs
}

// findSection returns the section called "file#anchor" with its subsections, or says why there is none.
// The file is a source's name or a page's URL; without an anchor it stands for all its sections.
func findSection(site *model.Site, name string) (section []*model.Entry, problem, remedy string) {
	file, anchor, _ := strings.Cut(name, "#")
	var entries []*model.Entry
	for _, document := range site.Documents {
		if !document.IsGuide && (endsIn(document.URL, file) || endsIn(filepath.ToSlash(document.Source.File), file)) {
			entries = append(entries, document.Entries...)
		}
	}
	if len(entries) == 0 {
		return nil, fmt.Sprintf("the site has no reference file %q to embed from", file), "add it to the sources, and write file#anchor"
	}
	if anchor == "" {
		return entries, "", ""
	}
	start := slices.IndexFunc(entries, func(e *model.Entry) bool { return e.Anchor == anchor })
	if start < 0 {
		start = slices.IndexFunc(entries, func(e *model.Entry) bool { return strings.EqualFold(e.Title, anchor) })
	}
	if start < 0 {
		anchors := lists.Map(entries, func(e *model.Entry) string { return e.Anchor })
		return nil, fmt.Sprintf("%s has no section %q", file, anchor), fmt.Sprintf("the nearest is %q", words.Nearest(anchor, anchors))
	}
	section = entries[start : start+1]
	if section[0].Reference != nil {
		section = slices.Concat(section, section[0].Reference.Subsections)
	}
	return section, "", ""
}

func endsIn(path, end string) bool { return strings.HasSuffix("/"+path, "/"+end) }

// defaultLimit keeps a broad rule from burying the page that embeds it.
const defaultLimit = 50

// fillList runs after topics are assigned, since its rule may name them.
func (s *embedSpec) fillList(x *index, log *diag.Log) {
	slugs := lists.Map(x.site.Topics, func(t *model.Topic) string { return t.Slug })
	s.walk(func(clause *Rule) {
		for _, name := range clause.Topic {
			if !slices.Contains(slugs, slug.File(name.Text)) {
				log.Error(name.Pos, "bad-rule", fmt.Sprintf("there is no topic %q", name.Text), nearestTopic(name.Text, slugs))
			}
		}
	})
	changes := changesOf(x.site, x.matcher().takes(&s.Rule))
	s.embed.Total = len(changes)
	s.embed.Changes = changes[:min(len(changes), cmp.Or(s.Limit, defaultLimit))]
}

func nearestTopic(name string, slugs []string) string {
	if len(slugs) == 0 {
		return "the site has none, so add a file to the topics folder beside the config"
	}
	return fmt.Sprintf("the nearest is %q", words.Nearest(name, slugs))
}
