package words

import "strings"

// Roles says which parts common words can play for one stage. A role is a bit, so a word can have several.
type Roles[R ~uint32] map[string]R

// NewRoles takes the words of each role in lower case, with spaces between them.
func NewRoles[R ~uint32](table map[R]string) Roles[R] {
	roles := Roles[R]{}
	for role, list := range table {
		for word := range strings.FieldsSeq(list) {
			roles[word] |= role
		}
	}
	return roles
}

// Has reports whether a word in lower case has one of the roles.
func (r Roles[R]) Has(word string, roles R) bool { return r[word]&roles != 0 }

// ByWord gives the roles of each word of a vocabulary, by its ID.
func (r Roles[R]) ByWord(v *Vocabulary) []R {
	byTerm, byWord := make([]R, len(v.Terms)), make([]R, len(v.Words))
	for word, roles := range r {
		if term, ok := v.Term(word); ok {
			byTerm[term] = roles
		}
	}
	for id, word := range v.Words {
		byWord[id] = byTerm[word.Whole]
	}
	return byWord
}
