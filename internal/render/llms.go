package render

import (
	"bytes"
	"cmp"
	"fmt"

	"almanac/internal/diag"
	"almanac/internal/export"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// llmsText lists the site's main pages and data files, in the form of llmstxt.org.
func (r *renderer) llmsText() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# %s\n", markdownText(r.site.Title))
	for _, line := range []string{r.settings.Description, r.settings.Notice} {
		if line != "" {
			fmt.Fprintf(&out, "\n> %s\n", markdownText(line))
		}
	}
	current := ""
	item := func(heading, title, url, description string) {
		if heading != current {
			current = heading
			fmt.Fprintf(&out, "\n## %s\n\n", heading)
		}
		fmt.Fprintf(&out, "- [%s](%s)", markdownText(title), r.settings.BaseURL+url)
		if description != "" {
			fmt.Fprintf(&out, ": %s", markdownText(excerpt(description)))
		}
		out.WriteByte('\n')
	}
	for _, project := range r.site.Projects {
		item("Projects", project.Title, project.URL, cmp.Or(project.Description, countReleases(project.Releases)))
		item("Projects", project.Title+" as JSON", export.URL(project), "all its entries, for tools")
	}
	for _, topic := range r.site.Topics {
		item("Topics", topic.Title, topic.URL, topic.Description)
	}
	for _, family := range lists.GroupBy(r.site.Documents, func(d *model.Document) bool { return d.IsGuide }) {
		heading := "Reference"
		if family[0].IsGuide {
			heading = "Guides"
		}
		for _, document := range family {
			if document.Continues == nil && !document.IsOtherVersion() && !document.IsUnlisted {
				item(heading, document.Title, document.URL, document.Description)
			}
		}
	}
	return []byte(diag.Printable(out.String()))
}

// markdownText keeps text as text, on one line.
func markdownText(text string) string {
	return markup.EscapeMarkdown(words.OneLine(text))
}
