package note

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/model"
	"almanac/internal/words"
)

// cutTags reads a tag such as "[BUGFIX]" at the start of a note. Below no heading, it becomes the note's section.
func (reader *Reader) cutTags(markdown string, entry *model.Entry) string {
	for {
		rest := strings.TrimLeft(markdown, `*\`)
		end := strings.IndexByte(rest[:min(len(rest), 24)], ']')
		if !strings.HasPrefix(rest, "[") || end < 0 {
			return markdown
		}
		tag, after := strings.TrimSuffix(rest[1:end], `\`), rest[end+1:]
		opened := strings.Count(markdown[:len(markdown)-len(rest)], "*")
		after, closed := strings.CutPrefix(after, strings.Repeat("*", opened))
		after = strings.TrimPrefix(after, ":")
		m, known := reader.Label(LabelKey(tag))
		// Prometheus and those who follow it keep this tag for what is incompatible.
		if _, isConfigured := reader.Configured(tag); tag == "CHANGE" && !isConfigured {
			m.Action = true
		}
		if !known || !closed || m.Kind == "" && !m.Action || !strings.HasPrefix(after, " ") || strings.TrimSpace(after) == "" || reader.Definitions.Target(tag) != "" {
			return markdown
		}
		applyTag(m, entry)
		if entry.Section != "" || m.Kind == "" {
			return markdown
		}
		entry.Section, markdown = tag, strings.TrimLeft(after, " ")
	}
}

// applyTag lets a tag say the kind, unless a heading has said more than "other".
func applyTag(m Meaning, entry *model.Entry) {
	if m.Action {
		entry.Action = model.ActionMarked
	}
	switch {
	case m.Kind == "" || entry.Is(m.Kind):
	case entry.Kind == "" || entry.Kind == model.KindOther:
		entry.Kind = m.Kind
	case m.Kind != model.KindOther:
		entry.MoreKinds = append(entry.MoreKinds, m.Kind)
	}
}

// openingVerbs give a kind to a note that has none.
var openingVerbs = map[string]model.Kind{
	"fix": model.KindFix, "fixed": model.KindFix, "fixes": model.KindFix,
	"add": model.KindFeature, "added": model.KindFeature, "adds": model.KindFeature,
	"deprecate": model.KindDeprecation, "deprecated": model.KindDeprecation, "deprecates": model.KindDeprecation,
}

// readOpening reads what a note's first words say of it, and leaves them in the text:
// "feat(api)!:", "**parser:**", "*(parser)*", "Kubeadm:", "ACTION REQUIRED".
func (reader *Reader) readOpening(markdown string, entry *model.Entry) {
	if CallsForAction(entry.Text) {
		entry.Action = model.ActionMarked
	}
	if m := openingSign(entry.Text); entry.Kind == "" || m.Action {
		applyTag(m, entry)
	}
	head := entry.Text[:min(len(entry.Text), 60)]
	label, _, hasColon := strings.Cut(head, ": ")
	word, _, _ := strings.Cut(head, " ")
	if strings.HasSuffix(word, ")") && strings.HasPrefix(markdown, "`") {
		label, hasColon = word, true
	}
	if strings.HasPrefix(markdown, "*(") && strings.HasSuffix(word, ")") {
		AddComponents(entry, strings.Trim(word, "()"))
	} else if hasColon {
		reader.readLabel(label, strings.HasPrefix(markdown, "**"), entry)
	}
	if entry.Kind == "" {
		entry.Kind = openingVerbs[strings.ToLower(word)]
	}
}

func (reader *Reader) readLabel(label string, bold bool, entry *model.Entry) {
	label, breaking := strings.CutSuffix(label, "!")
	tag, scope, scoped := strings.Cut(strings.TrimSuffix(label, ")"), "(")
	m, known := reader.Label(LabelKey(tag))
	switch {
	case known && m.Action:
		AddComponents(entry, scope)
		if !strings.HasSuffix(strings.ToLower(strings.TrimRight(entry.Text, ".")), ": none") {
			entry.Action = model.ActionMarked
		}
	case known && (scoped || !bold || entry.Kind == ""):
		// A section's own word stands: "Other notable changes" holds many a "fix: ...".
		if entry.Kind == "" || m.Kind == model.KindSecurity {
			applyTag(m, entry)
		}
		if breaking {
			entry.Action = model.ActionMarked
		}
		AddComponents(entry, scope)
	case ComponentName(label) == "" || !bold && (strings.Contains(label, " ") || reader.Heading(label) != (Meaning{})):
	case bold && !strings.Contains(label, " "):
		AddComponents(entry, label)
	default:
		entry.Subjects = append(entry.Subjects, ComponentName(label))
	}
}

// AddComponents gives an entry the components that its source declares.
func AddComponents(entry *model.Entry, scopes ...string) {
	for _, scope := range scopes {
		if name := ComponentName(scope); name != "" {
			entry.Components = appendNew(entry.Components, name)
		}
	}
}

// ComponentName gives the name that a scope or heading has as a component, or "" if it reads like none.
func ComponentName(text string) string {
	name := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "package ")
	if len(name) < 2 || len(name) > 40 || strings.Count(name, " ") > 2 || strings.HasPrefix(name, "cve-") {
		return ""
	}
	isOdd := func(r rune) bool { return !words.IsLetterOrDigit(r) && !strings.ContainsRune(" -_./@", r) }
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) && first != '@' || strings.ContainsFunc(name, isOdd) {
		return ""
	}
	return name
}

var (
	// actionMarks open a note in any letter case, or stand out in capitals anywhere in it.
	actionMarks = []string{"ACTION REQUIRED", "ACTION-REQUIRED", "ACTION_REQUIRED", "BREAKING CHANGE", "BREAKING:", "BREAKING]", "BREAKING)", "SEMVER-MAJOR"}
	// actionTags count anywhere, as they are written here.
	actionTags = []string{"Action required:", "[action required]", "[breaking]"}
)

// CallsForAction reports whether a note is marked as breaking, or as needing action.
func CallsForAction(text string) bool {
	holds := func(part string) bool { return strings.Contains(text, part) }
	opening := strings.TrimLeftFunc(text[:min(len(text), 32)], func(r rune) bool { return !unicode.IsLetter(r) })
	// Each mark starts with one of these letters, and within a text has one of these parts.
	if !strings.ContainsAny(opening[:min(len(opening), 1)], "AaBbSs") && !holds("ACTION") && !holds("BREAKING") && !holds("SEMVER") {
		return slices.ContainsFunc(actionTags, holds)
	}
	opening = strings.ToUpper(opening)
	for _, mark := range actionMarks {
		if rest, ok := strings.CutPrefix(opening, mark); ok {
			return !strings.HasPrefix(strings.TrimLeft(rest, "S:] "), "NONE")
		}
		if at := strings.Index(text, mark); at > 0 {
			before := strings.ToLower(text[max(0, at-6):at])
			return !strings.HasSuffix(before, "no ") && !strings.HasSuffix(before, "non-") && !strings.HasSuffix(before, "not a ")
		}
	}
	return strings.HasPrefix(text, "BREAKING ") || slices.ContainsFunc(actionTags, holds)
}
