package words

import "strings"

// Nearest returns the candidate with the fewest edits from word, ignoring case; "" if there are none.
func Nearest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	typed = typed[:min(len(typed), 100)]
	nearest, fewest := "", 0
	for _, candidate := range candidates {
		if n := edits(typed, []rune(strings.ToLower(candidate))); nearest == "" || n < fewest {
			nearest, fewest = candidate, n
		}
	}
	return nearest
}

// edits counts deletions three times and insertions once, so that
// "repo" is nearer to "repository" than to an unrelated short word.
func edits(a, b []rune) int {
	common := make([]int, len(b)+1)
	for _, x := range a {
		diagonal := 0
		for j, y := range b {
			longest := max(common[j], common[j+1])
			if x == y {
				longest = diagonal + 1
			}
			diagonal, common[j+1] = common[j+1], longest
		}
	}
	shared := common[len(b)]
	return 3*(len(a)-shared) + len(b) - shared
}
