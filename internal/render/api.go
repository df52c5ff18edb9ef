package render

import (
	"slices"
	"strings"

	"almanac/internal/api"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/words"
)

// maxAPIBytes is about the most that the lists of a page may take.
const maxAPIBytes = 150_000

// apiChanges gives the section that opens a release's page, or nil, and its line in the contents.
func apiChanges(release *model.Release) (Fragment, []CountedLink) {
	if release == nil {
		return nil, nil
	}
	var changes []*model.APIChange
	var since []string
	for _, described := range release.Project.APIs {
		before := len(changes)
		for _, change := range described.Changes {
			if version.Compare(change.Version, release.Version) == 0 {
				changes = append(changes, change)
			}
		}
		if at := api.CopyAt(described, release.Version); at > 0 && len(changes) > before {
			since = lists.Union(since, []string{described.Copies[at-1].Version.Raw})
		}
	}
	if len(changes) == 0 {
		return nil, nil
	}
	const id, title = "api-differences", "What differs in the API"
	slices.SortStableFunc(changes, api.Compare)
	breaking := lists.Count(changes, func(c *model.APIChange) bool { return c.Breaking })
	return func(b *builder) {
		limit := len(b.html) + maxAPIBytes
		b.raw(`<section class="api-changes"><h2 id="`, id, `">`, title)
		b.count(len(changes))
		b.raw(`</h2><p class="hint">`)
		if len(since) > 0 {
			b.text("From its description, against that of " + strings.Join(since, " and ") + ". ")
		}
		b.raw(words.Count(breaking, "breaking change"), ".</p>")
		b.apiList(changes[:breaking], release.Version, limit)
		if rest := changes[breaking:]; len(rest) > 0 {
			b.raw(`<details class="fold"`)
			if len(rest) < smallAPIList {
				b.raw(" open")
			}
			b.raw(`><summary>`, words.Count(len(rest), "compatible change"), "</summary>")
			b.apiList(rest, release.Version, limit)
			b.raw("</details>")
		}
		b.raw("</section>")
	}, []CountedLink{{Title: title, URL: "#" + id, Count: len(changes)}}
}

// smallAPIList is the length from which a list starts folded.
const smallAPIList = 10

// apiHistory appends the changes of a reference page, which are newest first.
func (b *builder) apiHistory(changes []*model.APIChange, project *model.Project, limit int) {
	b.raw(`<div class="api-changes">`)
	for _, same := range lists.Runs(changes, func(c *model.APIChange) string { return c.Version.Raw }) {
		at := same[0].Version
		b.raw("<h3>")
		if project != nil && project.Release(at) != nil {
			b.link(project.Release(at).URL, at.Raw)
		} else {
			b.text(at.Raw)
		}
		b.raw("</h3>")
		b.apiList(same, at, limit)
	}
	b.raw("</div>")
}

// apiList appends changes until the page reaches a size. What happens alike to several API versions of a kind is one row.
func (b *builder) apiList(changes []*model.APIChange, at version.Version, limit int) {
	if len(changes) == 0 {
		return
	}
	rows := lists.GroupBy(changes, func(c *model.APIChange) [3]string {
		return [3]string{c.Kind, c.Field, api.Predicate(c) + api.Advice(c.Replacements, at) + c.Group()}
	})
	b.raw("<ul>")
	for i, same := range rows {
		if len(b.html) > limit {
			b.raw("<li>and ", words.Number(len(rows)-i), " more, which <code>almanac upgrade</code> lists</li>")
			break
		}
		b.apiRow(same, at)
	}
	b.raw("</ul>")
}

func (b *builder) apiRow(same []*model.APIChange, at version.Version) {
	change := same[0]
	b.raw("<li>")
	if change.Breaking {
		b.raw(`<b class="badge danger">Breaking</b> `)
	}
	apiVersions := lists.Map(same, func(c *model.APIChange) string { return c.APIVersion })
	for i := range apiVersions[1:] {
		apiVersions[i+1] = strings.TrimPrefix(apiVersions[i+1], change.Group()+"/")
	}
	b.element("small", strings.Join(apiVersions, ", "))
	b.raw(" <code>")
	if name := strings.TrimSpace(change.Kind + " " + change.Field); change.URL() != "" {
		b.link(change.URL(), name)
	} else {
		b.text(name)
	}
	b.raw("</code> ")
	b.text(api.Predicate(change) + "." + api.Advice(change.Replacements, at))
	var notes []*model.Entry
	for _, c := range same {
		notes = lists.Union(notes, c.Notes)
	}
	for _, note := range notes {
		b.raw(` <a class="api-note" href="`)
		b.href(note.URL)
		b.raw(`"`)
		b.attribute("title", words.Shorten(note.Text, maxMentionText))
		b.raw(">")
		if len(note.PRs) > 0 {
			b.raw("Note #")
			b.number(note.PRs[0])
		} else {
			b.raw("Note")
		}
		b.raw("</a>")
	}
	b.raw("</li>")
}
