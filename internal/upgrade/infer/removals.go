package infer

import (
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/words"
)

// cueWords is how many words a cue quotes from its verb on.
const cueWords = 4

// readRemoval finds the weightiest removal or deprecation in a note's sentences, or in the section that it is filed in.
// isWaived says that the note asks for nothing, whatever else it says.
func readRemoval(entry *model.Entry) (found model.Impact, isWaived bool) {
	var buffer [64]role
	for text := range words.Sentences(entry.Text) {
		s := parseSentence(text, buffer[:0])
		isAside := len(s) == 1 && s[0]&noise != 0 && strings.HasPrefix(entry.Text, text+":") // "test: ..."
		if isAside || s.waivesAction() {
			return model.Impact{}, true
		}
		effect, verb := s.effect()
		// Removals are often filed under deprecations, where the verb alone tells them apart.
		if entry.Is(model.KindDeprecation) && s.at(0)&removes != 0 && !s.near(1, 3, noise) {
			effect, verb = model.Removes, 0
		}
		if effect > found.Effect {
			found = model.Impact{Effect: effect, Cue: quote(text, s, verb)}
		}
	}
	switch {
	case found.Effect == 0 && entry.Is(model.KindDeprecation):
		found.Effect = model.Deprecates
	case found.Effect == 0 && entry.Is(model.KindRemoval):
		found.Effect = model.Removes
	}
	return found, false
}

// quote gives the verb of a sentence with its object or, in the passive, with the words that lead up to it.
func quote(text string, s sentence, verb int) string {
	first, last := verb, verb+cueWords-1
	if s.at(verb)&longer != 0 {
		first, last = verb-1, verb+1
	} else if s.at(verb-1)&(auxiliary|surface) != 0 || verb == len(s)-1 {
		first, last = max(verb-cueWords+1, 0), verb
	}
	from, to, i := len(text), 0, 0
	for start, end := words.Next(text, 0); start < end && i <= last; start, end = words.Next(text, end) {
		if roleOf(text[start:end]) == adverb {
			continue
		}
		// It neither starts nor ends with a small word or a number.
		isWeighty := i == verb || !slices.Contains(smallWords, text[start:end]) && !words.IsDigit(text[start]) && s.at(i)&leads == 0
		if i >= first && isWeighty {
			from, to = min(from, start), end
		}
		i++
	}
	return text[from:to]
}

// announcesRemoval reports whether a heading does, as "Dockershim removed from kubelet" or "Removal of the beta APIs".
func announcesRemoval(heading string) bool {
	s := parseSentence(heading, nil)
	for i, r := range s {
		isRemoval := r&(removal|removes) != 0 && (r&(removal|past) != 0 || i == 0) || r&longer != 0 && s.near(i+1, i+2, offered)
		if isRemoval && !s.near(0, i-1, future|deprecates) && !s.near(i+1, i+2, noise) && (r&longer != 0 || !s.near(0, i-1, negates)) {
			return true
		}
	}
	return false
}

// sentence holds the roles of a sentence's words.
type sentence []role

func parseSentence(text string, s sentence) sentence {
	for word := range words.All(text) {
		if r := roleOf(word); r != adverb {
			s = append(s, r)
		}
	}
	return s
}

func roleOf(word string) role {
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
	return r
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

// effect gives what a sentence does to something that people use, and the word that says so.
func (s sentence) effect() (found model.Effect, verb int) {
	if s.at(0)&mends != 0 {
		return 0, 0
	}
	clause := -reach - 1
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
			return model.Removes, i
		case !isFact:
		case r&removes != 0 && s.statesRemoval(i):
			return model.Removes, i
		case r&removes != 0 && (isActive && s.hasObject(i) || isPassive && s.hasSubject(i)):
			return model.Removes, i
		case r&deprecates != 0 && (isActive || isPassive || r&past == 0) && s.at(i+1)&noise == 0:
			found, verb = model.Deprecates, i
		}
	}
	return found, verb
}

// statesRemoval recognises "Classic UI removed" and "the old paths have been removed", which need no subject that we know.
func (s sentence) statesRemoval(i int) bool {
	isHeadline := i == len(s)-1 && s.at(i-1)&auxiliary == 0
	isPerfect := s.at(i-1)&auxiliary != 0 && s.at(i-2)&auxiliary != 0 && s.at(i-3)&relative == 0
	return i > 0 && s[i]&past != 0 && (isHeadline || isPerfect) && !s.near(0, i-1, noise)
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
		case r&code != 0 && j <= i+2 && !s.near(j+1, j+2, noise) && s.at(j-1)&idle == 0:
			return true
		}
	}
	return false
}

func (s sentence) hasSubject(i int) bool {
	return s.near(i-2*reach, i-1, surface|deprecates|code) && !s.near(i-3, i-1, noise) && (s.at(1)&noise == 0 || s.at(2)&relative == 0) // "The limit that … is removed"
}
