// Package infer reads a note's words for removals and deprecations that its source does not mark.
// words.go gives words their roles, and infer.go judges each sentence by those.
package infer

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// reading is what a note's words say about something that people use.
type reading uint8

const (
	harmless reading = iota
	deprecation
	removal
)

// Mark marks the notes that read like removals or deprecations.
func Mark(site *model.Site) {
	roleOf := roles.ByWord(site.Vocabulary)
	for _, entry := range site.Entries {
		if entry.Action != "" || entry.Document != nil || entry.Role != "" || !entry.IsAboutSoftware() || entry.Kind == model.KindDependency {
			continue
		}
		isFiled := entry.Is(model.KindRemoval) || entry.Is(model.KindDeprecation)
		if (isFiled || slices.ContainsFunc(entry.Words, func(word words.ID) bool { return roleOf[word]&(removes|deprecates|longer) != 0 })) && readingOf(entry) != harmless {
			entry.Action = model.ActionInferred
		}
	}
}

// IsRemoval reports whether a note reads as one.
func IsRemoval(entry *model.Entry) bool { return readingOf(entry) == removal }

// readingOf gives the strongest reading of any sentence of a note, or of the section that it is filed in.
func readingOf(entry *model.Entry) reading {
	found := harmless
	var buffer [64]role
	for text := range words.Sentences(entry.Text) {
		s := parseSentence(text, buffer[:0])
		isAside := len(s) == 1 && s[0]&noise != 0 && strings.HasPrefix(entry.Text, text+":") // "test: ..."
		if isAside || s.waivesAction() {
			return harmless
		}
		found = max(found, s.reading())
		// Removals are often filed under deprecations, where the verb alone tells them apart.
		if entry.Is(model.KindDeprecation) && s.at(0)&removes != 0 && !s.near(1, 3, noise) {
			found = removal
		}
	}
	switch {
	case found == harmless && entry.Is(model.KindDeprecation):
		return deprecation
	case found == harmless && entry.Is(model.KindRemoval):
		return removal
	}
	return found
}

// sentence holds the roles of a sentence's words.
type sentence []role

func parseSentence(text string, s sentence) sentence {
	for word := range words.All(text) {
		r, known := roles[word]
		if !known && word[0] >= 'A' && word[0] <= 'Z' {
			r, known = roles[strings.ToLower(word)]
		}
		switch {
		case known:
		case strings.HasPrefix(word, "--"):
			r = surface
		case looksLikeCode(word):
			r = code
		}
		if r != adverb {
			s = append(s, r)
		}
	}
	return s
}

func looksLikeCode(word string) bool {
	isMark := func(r rune) bool { return r == '_' || r == '.' || r == '/' || r >= 'A' && r <= 'Z' }
	return (word[0] < '0' || word[0] > '9') && strings.ContainsFunc(word[1:], isMark)
}

// at gives the role of the i-th word, and none outside the sentence.
func (s sentence) at(i int) role {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

// near reports whether a word from the i-th up to the j-th has one of the roles.
func (s sentence) near(i, j int, roles role) bool {
	for ; i <= j; i++ {
		if s.at(i)&roles != 0 {
			return true
		}
	}
	return false
}

// waivesAction recognises "no action required" and "no user action is needed".
func (s sentence) waivesAction() bool {
	for i, r := range s {
		if r&action != 0 && s.near(i-3, i-1, negates) {
			return true
		}
	}
	return false
}

// reach is how many words from a verb its subject or object is looked for.
const reach = 12

func (s sentence) reading() reading {
	if s.at(0)&mends != 0 {
		return harmless
	}
	found, clause := harmless, -reach-1
	for i, r := range s {
		if r&subordinates != 0 {
			clause = i
		}
		// "When a pod is removed" and "flags that are deprecated" describe, and "will be removed" is the future.
		isFact := i-clause > reach && !s.near(i-3, i-1, future|negates) && (r&deprecates == 0 || s.at(i-2)&relative == 0 || s.at(i-1)&auxiliary == 0)
		isActive := i == 0 || s.at(i-1)&leads != 0 || i == 1 && r&past == 0
		isPassive := r&past != 0 && (s.at(i-1)&auxiliary != 0 || s.at(i-1)&surface != 0)
		switch {
		case r&longer != 0 && s.at(i-1)&negates != 0 && i-clause > reach && s.isWithdrawn(i):
			return removal
		case !isFact:
		case r&removes != 0 && (isActive && s.hasObject(i) || isPassive && s.hasSubject(i)):
			return removal
		case r&deprecates != 0 && (isActive || isPassive || r&past == 0) && s.at(i+1)&noise == 0:
			found = deprecation
		}
	}
	return found
}

// isWithdrawn reports whether the "no longer" at i goes on like "served" or "be set".
func (s sentence) isWithdrawn(i int) bool {
	return s.near(i+1, i+2, offered) || s.near(i+1, i+2, used) && s.near(i-reach, i+reach, surface)
}

// hasObject reports whether the verb at i takes away something that people use, not a log line or a limit.
func (s sentence) hasObject(i int) bool {
	for j := i + 1; j <= i+reach; j++ {
		switch r := s.at(j); {
		case r&(noise|subordinates) != 0:
			return false
		case r&(surface|deprecates) != 0:
			return s.at(j+1)&noise == 0
		case r&code != 0 && j <= i+2 && !s.near(j+1, j+2, noise):
			return true
		}
	}
	return false
}

func (s sentence) hasSubject(i int) bool {
	return s.near(i-2*reach, i-1, surface|deprecates|code) && !s.near(i-3, i-1, noise)
}
