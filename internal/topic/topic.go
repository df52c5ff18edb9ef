// Package topic sorts changes into topics, and fills the "almanac" blocks of
// guides and introductions. Both use one rule language, which docs/topics.md teaches:
//
//	any:
//	  - --rotate-certificates
//	  - near: [kubelet, cert*]
//	none: [e2e]
//
// A Rule is a tree whose leaves are terms and limits. It is applied to sets of
// entries: an index gives the entries that have a term's rarest word, only those
// are read, and the sets are then joined and cut. A change is in a topic when the
// rule holds for any one of its listings.
package topic

import (
	"cmp"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/parallel"
)

// Assign reads the topic files, applies their rules and fills the embeds.
func Assign(site *model.Site, settings *config.Site, log *diag.Log) {
	definitions := readFolder(settings.Topics, log)
	var lists []*embedSpec
	for _, d := range definitions {
		d.writeIntro(log)
		lists = append(lists, readEmbeds(site, []*model.Entry{d.topic.Intro}, log)...)
	}
	for _, document := range site.Documents {
		lists = append(lists, readEmbeds(site, document.Entries, log)...)
	}
	if len(definitions)+len(lists) == 0 {
		return
	}

	x := newIndex(site)
	parallel.Each(definitions, func(d *definition) {
		d.noteUnknownNames(x)
		d.choose(x, log)
	})
	for _, d := range definitions {
		site.Topics = append(site.Topics, d.topic)
	}
	slices.SortStableFunc(site.Topics, func(a, b *model.Topic) int { return cmp.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title)) })
	tellEntries(site)
	parallel.Each(lists, func(list *embedSpec) { list.fillList(x, log) })
}

// choose fills the topic. An exclusion overrules everything else.
func (d *definition) choose(x *index, log *diag.Log) {
	taken := x.matcher().takes(&d.Rule)
	excluded := newSet(len(x.site.Entries))
	for _, entry := range slices.Concat(d.resolve(x.site, "pin", d.Pin, log), embedded(d.topic)) {
		taken.add(entry.Index)
	}
	for _, entry := range d.resolve(x.site, "exclude", d.Exclude, log) {
		for _, listing := range listings(entry) {
			excluded.add(listing.Index)
		}
	}
	taken.removeAll(excluded)
	d.topic.Changes = changesOf(x.site, taken)
	for i := range taken.members() {
		if entry := x.site.Entries[i]; entry.Document != nil {
			d.topic.References = append(d.topic.References, entry)
		}
	}
}

// embedded lists the sections that the topic's introduction shows.
func embedded(topic *model.Topic) (sections []*model.Entry) {
	for _, embed := range topic.Intro.Embeds {
		sections = append(sections, embed.Sections...)
	}
	return sections
}

// listings returns the entry with all others that announce the same change.
func listings(entry *model.Entry) []*model.Entry {
	if entry.Change == nil {
		return []*model.Entry{entry}
	}
	return entry.Change.Entries
}

// changesOf returns the changes that have a listing among the entries, in the site's order.
func changesOf(site *model.Site, entries set) (changes []*model.Change) {
	found := newSet(len(site.Changes))
	for i := range entries.members() {
		if change := site.Entries[i].Change; change != nil {
			found.add(change.Index)
		}
	}
	for i := range found.members() {
		changes = append(changes, site.Changes[i])
	}
	return changes
}

// tellEntries gives each entry its topics. The listings of a change share one slice.
func tellEntries(site *model.Site) {
	for _, topic := range site.Topics {
		site.Groups[topic.Facet] = append(site.Groups[topic.Facet], &topic.Group)
		for _, change := range topic.Changes {
			// Topics come first among the groups, in the order of the facets.
			change.Groups = slices.Insert(change.Groups, len(change.Lead.Topics), &topic.Group)
			change.Lead.Topics = append(change.Lead.Topics, topic)
			for _, entry := range change.Entries {
				entry.Topics = change.Lead.Topics
			}
		}
		for _, entry := range topic.References {
			entry.Topics = append(entry.Topics, topic)
		}
	}
}
