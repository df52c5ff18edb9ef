package search

import (
	"strings"

	"almanac/internal/model"
)

// loss says how a result tells that something is gone. It is the level under the key ":gone",
// which lifts the result when the query is an error such as "unknown flag".
type loss uint8

const (
	lossDeprecated loss = iota + 1
	lossRemoved
	lossFromAPI
)

func lossOf(change *model.Change) loss {
	switch {
	case change.Is(model.KindRemoval):
		return lossRemoved
	case change.Is(model.KindDeprecation), change.Impact.Effect == model.Deprecates:
		return lossDeprecated
	}
	return 0
}

// removedFromAPIs finds the entries that show a removed kind or field. A kind has its names, as errors and manifests give them.
func removedFromAPIs(site *model.Site) map[*model.Entry][]string {
	removed := map[*model.Entry][]string{}
	for _, project := range site.Projects {
		for _, api := range project.APIs {
			for _, change := range api.Changes {
				isShown := change.Entry != nil && change.Entry.Reference.Form == model.FormField && strings.HasSuffix(change.Field, change.Entry.Reference.Name)
				if change.Change == model.APIRemoved && isShown {
					removed[change.Entry] = nil
				}
			}
			for _, span := range api.Kinds {
				if span.Entry != nil && span.Removed.Numbers != nil {
					removed[span.Entry] = append(removed[span.Entry], span.String(), span.Kind+" "+span.APIVersion)
				}
			}
		}
	}
	return removed
}
