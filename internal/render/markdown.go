package render

import (
	"slices"
	"strings"

	"almanac/internal/ancestry"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
)

// Markdown gives a release's notes in the order of its page, for a host's release or another site.
func Markdown(release *model.Release, baseURL string) string {
	entries := slices.Clone(release.Entries)
	// Git gives each note to one tag, but those who skip pre-releases need them all.
	for r := release; r.Follows != nil && !release.Version.IsPrerelease() && r.Parent != nil && ancestry.SameFinal(r.Parent, release); r = r.Parent {
		for _, entry := range r.Parent.Entries {
			if len(entry.ChangeKeys) > 0 && !slices.Contains(entry.Change.Releases, release) {
				entries = append(entries, entry)
			}
		}
	}
	// The project publishes this as its own word, so what is only inferred stays under its kind.
	for i, entry := range entries {
		if entry.Action == model.ActionInferred {
			plain := *entry
			plain.Action, entries[i] = "", &plain
		}
	}
	top, sections := outline(entries)
	blocks := []string{entriesAsMarkdown(top, baseURL)}
	for _, section := range sections {
		if section.Folded {
			blocks = append(blocks, "<details><summary>"+markup.Escape(section.Title)+"</summary>")
		} else {
			blocks = append(blocks, "## "+markup.EscapeMarkdown(section.Title))
		}
		for _, part := range section.subsections() {
			if part.title != "" {
				blocks = append(blocks, "### "+markup.EscapeMarkdown(part.title))
			}
			blocks = append(blocks, entriesAsMarkdown(part.entries, baseURL))
		}
		if section.Folded {
			blocks = append(blocks, "</details>")
		}
	}
	for _, folded := range release.Folded {
		blocks = append(blocks, "<details><summary>"+markup.Escape(folded.Title)+"</summary>", markup.Join(folded.Blocks...).BlockMarkdown(baseURL), "</details>")
	}
	return strings.Join(slices.DeleteFunc(blocks, func(block string) bool { return block == "" }), "\n\n") + "\n"
}

func entriesAsMarkdown(entries []*model.Entry, baseURL string) string {
	var blocks []string
	for _, run := range lists.Runs(entries, isProse) {
		texts := lists.Map(run, func(entry *model.Entry) string { return entryAsMarkdown(entry, baseURL) })
		if isProse(run[0]) {
			blocks = append(blocks, texts...)
		} else {
			blocks = append(blocks, strings.Join(lists.Map(texts, func(text string) string { return markup.Item("- ", text) }), "\n"))
		}
	}
	return strings.Join(blocks, "\n\n")
}

func entryAsMarkdown(entry *model.Entry, baseURL string) string {
	text := entry.Body.BlockMarkdown(baseURL)
	if entry.Title != "" && (entry.Title != entry.Section || text == "") {
		text = strings.TrimSpace("**" + markup.EscapeMarkdown(entry.Title) + "**\n\n" + text)
	}
	cited := lists.Map(entry.Refs, func(ref model.Link) string {
		if ref.URL == "" {
			return markup.EscapeMarkdown(ref.Label)
		}
		return markup.MarkdownLink(markup.EscapeMarkdown(ref.Label), ref.URL)
	})
	for _, author := range entry.Authors {
		cited = append(cited, "@"+markup.EscapeMarkdown(author))
	}
	if len(cited) == 0 {
		return text
	}
	trailer := "(" + strings.Join(cited, ", ") + ")"
	if first, _, _ := strings.Cut(text, "\n"); !strings.HasPrefix(first, "```") && !strings.HasSuffix(first, `\`) {
		return first + " " + trailer + text[len(first):]
	}
	return text + "\n\n" + trailer
}
