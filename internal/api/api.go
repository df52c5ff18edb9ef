// Package api compares the versions of an API. CRDs, OpenAPI and protobuf all
// arrive as model.Types, so there is one diff.
//
// Trace holds each copy against the one before, once, while the site is read.
// The changes between any two releases are then a selection, which Between makes.
package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/words"
)

// Between gives the net changes of a project's APIs from one version to a higher one, breaking ones first.
func Between(project *model.Project, from, to version.Version) []*model.APIChange {
	var changes []*model.APIChange
	for _, described := range project.APIs {
		target := Target(described, to)
		for _, change := range described.Changes {
			if Reached(change.Version, target) && !Reached(change.Version, from) && !Reached(change.Until, target) && (!IsSet(change.After) || Reached(change.After, from)) {
				changes = append(changes, change)
			}
		}
	}
	slices.SortStableFunc(changes, Compare)
	return changes
}

// IsSet tells a version from the lack of one.
func IsSet(v version.Version) bool { return len(v.Numbers) > 0 }

// Reached reports whether an event happened at or below a version. One without a version never did.
func Reached(event, at version.Version) bool { return IsSet(event) && version.Compare(event, at) <= 0 }

// Target gives the version whose description holds for the end of an upgrade.
// A pre-release that has no copy takes that of the release it leads to.
func Target(described *model.API, to version.Version) version.Version {
	if !to.IsPrerelease() {
		return to
	}
	if at := CopyAt(described, to); at >= 0 && described.Copies[at].Version.Final().Key() == to.Final().Key() {
		return to
	}
	return to.Final()
}

// CopyAt gives the index of the copy that holds at a version, or -1 below the first.
func CopyAt(described *model.API, at version.Version) int {
	next := slices.IndexFunc(described.Copies, func(c *model.APICopy) bool { return !Reached(c.Version, at) })
	if next < 0 {
		next = len(described.Copies)
	}
	return next - 1
}

// Compare orders changes from the weightiest: breaking ones, and among them whole kinds, come first.
func Compare(a, b *model.APIChange) int {
	return cmp.Or(trueFirst(a.Breaking, b.Breaking), trueFirst(a.Field == "", b.Field == ""),
		cmp.Compare(slices.Index(model.Differences, a.Change), slices.Index(model.Differences, b.Change)),
		cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Field, b.Field), version.Compare(a.Version, b.Version))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// ReplacementAt gives the API version to use at a version, or "".
func ReplacementAt(replacements []model.Replacement, at version.Version) string {
	for i, replacement := range slices.Backward(replacements) {
		if i == 0 || Reached(replacement.From, at) {
			return replacement.APIVersion
		}
	}
	return ""
}

var predicates = map[model.Difference]string{
	model.APIRemoved: "is removed", model.APIRequired: "is now required", model.APIType: "changes its type", model.APIEnum: "changes its values",
	model.APIDefault: "changes its default", model.APIDeprecated: "is deprecated", model.APIAdded: "is added",
}

// Predicate says what became of a change's subject, and where it is used: "is removed (used in Job and Pod)".
func Predicate(change *model.APIChange) string {
	const named = 4
	text := predicates[change.Change]
	if change.Detail != "" {
		text += ": " + change.Detail
	}
	switch users := change.UsedIn; {
	case len(users) > named+1:
		text += fmt.Sprintf(" (used in %s and %s more)", strings.Join(users[:named], ", "), words.Number(len(users)-named))
	case len(users) > 0:
		text += " (used in " + strings.Join(users, ", ") + ")"
	}
	return text
}

// Advice follows a sentence about a kind that goes: " Use batch/v1.". It is "" for anything else.
func Advice(replacements []model.Replacement, at version.Version) string {
	if replacement := ReplacementAt(replacements, at); replacement != "" {
		return " Use " + replacement + "."
	} else if len(replacements) > 0 {
		return " No other API version has this kind."
	}
	return ""
}

// Sentence tells a change to someone who upgrades to a version: "batch/v1beta1 CronJob is removed. Use batch/v1."
func Sentence(change *model.APIChange, to version.Version) string {
	return strings.TrimSpace(change.String()+" "+change.Field) + " " + Predicate(change) + "." + Advice(change.Replacements, to)
}

// Gaps says which part of an upgrade the project's descriptions do not cover. An end that is not set has no gap.
func Gaps(project *model.Project, from, to version.Version) []string {
	var gaps []string
	for _, described := range project.APIs {
		if len(described.Copies) == 0 {
			continue
		}
		first, holding := described.Copies[0].Version, CopyAt(described, Target(described, to))
		if !Reached(first, from) {
			gaps = append(gaps, fmt.Sprintf("The oldest description of %s is that of %s, so API changes up to there are not known.", described.Title, first))
		}
		if holding >= 0 && IsSet(to) && described.Copies[holding].Version.Line() != to.Line() {
			gaps = append(gaps, fmt.Sprintf("There is no description of %s for %s, so that of %s is taken to hold.", described.Title, to.Line(), described.Copies[holding].Version))
		}
	}
	return gaps
}
