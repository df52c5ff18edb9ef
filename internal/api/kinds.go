package api

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/words"
)

// Severity says how a finding bears on an upgrade.
type Severity string

// The severities, as JSON prints them.
const (
	Breaks     Severity = "breaks"
	Review     Severity = "review"
	Deprecated Severity = "deprecated"
	Unchecked  Severity = "unchecked"
)

// Severities lists them from the weightiest.
var Severities = []Severity{Breaks, Review, Deprecated, Unchecked}

// Verdict is what holds for the objects of a kind, from a version of the project until the kind's next verdict.
type Verdict struct {
	From        version.Version // without Numbers for the first
	Severity    Severity        // "" if the kind is served
	Version     version.Version // of the event that the message tells
	Replacement string
	Message     string
	URL         string
	API         *model.API
}

// Verdicts gives those of each kind that the project ever had, oldest first.
// A name without a Kind stands for the other kinds of its API version.
func Verdicts(project *model.Project) map[model.KindName][]Verdict {
	all := map[model.KindName][]Verdict{}
	for _, described := range project.APIs {
		for _, span := range described.Kinds {
			if earlier := all[span.KindName]; earlier == nil || earlier[0].API == described {
				all[span.KindName] = appendVerdicts(earlier, described, span)
			}
		}
	}
	return all
}

func appendVerdicts(verdicts []Verdict, described *model.API, span *model.KindSpan) []Verdict {
	add := func(from version.Version, severity Severity, event version.Version, message string, replacements []model.Replacement) {
		if message != "" {
			message = span.String() + " " + message + "." + Advice(replacements, from)
		}
		verdicts = append(verdicts, Verdict{from, severity, event, ReplacementAt(replacements, from), message, span.URL(), described})
	}
	// The advice changes whenever the replacement does.
	addEach := func(severity Severity, from, until version.Version, message string) {
		add(from, severity, from, message, span.Replacements)
		for _, replacement := range span.Replacements {
			if !Reached(replacement.From, from) && !Reached(until, replacement.From) {
				add(replacement.From, severity, from, message, span.Replacements)
			}
		}
	}
	var never version.Version
	since := span.Since
	switch {
	case span.Last == nil:
		add(never, Unchecked, never, "is in no API description, so its fields are not checked", nil)
	case verdicts == nil:
		first := described.Copies[0].Version
		add(never, Unchecked, never, fmt.Sprintf("is not checked: the oldest description is that of %s", first), nil)
		if IsSet(since) {
			add(first, Breaks, since, fmt.Sprintf("is not served before %s", since), nil)
		} else {
			since = first
		}
		fallthrough
	default:
		add(since, "", never, "", nil)
	}
	if IsSet(span.Deprecated) {
		addEach(Deprecated, span.Deprecated, span.Removed, fmt.Sprintf("is deprecated as of %s", span.Deprecated))
	}
	if IsSet(span.Removed) {
		addEach(Breaks, span.Removed, never, fmt.Sprintf("is removed in %s", span.Removed))
	}
	return verdicts
}

// VerdictAt picks the verdict for the end of an upgrade. It reports whether the project knows the kind.
func VerdictAt(all map[model.KindName][]Verdict, kind model.KindName, to version.Version) (Verdict, bool) {
	verdicts := all[kind]
	if verdicts == nil {
		verdicts = all[model.KindName{APIVersion: kind.APIVersion}]
	}
	for i, verdict := range slices.Backward(verdicts) {
		if i == 0 || Reached(verdict.From, Target(verdict.API, to)) {
			return verdict, true
		}
	}
	return Verdict{}, false
}

// replacement picks the most mature other API version that has the kind, from its own group if it can.
func replacement(kind model.KindName, in *model.APICopy) string {
	var others []*model.Type
	for name, other := range in.Kinds {
		if name.Kind == kind.Kind && name != kind {
			others = append(others, other)
		}
	}
	if len(others) == 0 {
		return ""
	}
	return slices.MinFunc(others, func(a, b *model.Type) int {
		return cmp.Or(trueFirst(!a.Schema.Deprecated, !b.Schema.Deprecated), trueFirst(a.Group() == kind.Group(), b.Group() == kind.Group()), ByMaturity(a.APIVersion, b.APIVersion))
	}).APIVersion
}

var maturity = words.Pattern(`^v(\d+)(?:(alpha|beta)(\d+))?$`)

// ByMaturity orders API versions as Kubernetes prefers them: v2, v1, v2beta1, v1beta2, v1beta1, v1alpha1, any other.
func ByMaturity(a, b string) int {
	rank := func(apiVersion string) []int {
		match := maturity().FindStringSubmatch(apiVersion[strings.LastIndexByte(apiVersion, '/')+1:])
		if match == nil {
			return nil
		}
		major, _ := strconv.Atoi(match[1])
		minor, _ := strconv.Atoi(match[3])
		return []int{slices.Index([]string{"alpha", "beta", ""}, match[2]), major, minor}
	}
	return cmp.Or(slices.Compare(rank(b), rank(a)), cmp.Compare(a, b))
}
