package render

import (
	"slices"

	"almanac/internal/model"
)

// projectIntro appends what a project's changelogs say before their first release, with their boilerplate folded away.
func (b *builder) projectIntro(entries []*model.Entry) {
	b.passages(slices.DeleteFunc(slices.Clone(entries), isBoilerplate), atHome, "h2")
	if folded := slices.DeleteFunc(slices.Clone(entries), func(e *model.Entry) bool { return !isBoilerplate(e) }); len(folded) > 0 {
		b.raw(`<details class="pointers"><summary>Links from the changelog files</summary>`)
		b.passages(folded, atHome, "h2")
		b.raw("</details>")
	}
}

func isBoilerplate(entry *model.Entry) bool { return entry.Role == model.RoleBoilerplate }
