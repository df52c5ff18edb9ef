package history

import (
	"math/bits"
	"slices"

	"almanac/internal/git"
	"almanac/internal/lists"
)

// Graph is a repository's commits, by number from the newest.
type Graph struct {
	commits []git.Commit
	numbers map[string]int
	parents [][]int
	held    map[int]commitSet // by each tip that was asked for
}

// commitSet has a bit for each commit.
type commitSet struct {
	words []uint64
	size  int
}

func (s commitSet) has(n int) bool { return s.words != nil && s.words[n/64]&(1<<(n%64)) != 0 }

func (s commitSet) shared(other commitSet) (count int) {
	for i, word := range s.words {
		count += bits.OnesCount64(word & other.words[i])
	}
	return count
}

// ReadGraph reads all commits that lead up to the tips.
func ReadGraph(top string, tips []string, withMessages bool) (*Graph, error) {
	commits, err := git.Log(top, tips, withMessages)
	return newGraph(commits), err
}

func newGraph(commits []git.Commit) *Graph {
	g := &Graph{commits: commits, numbers: make(map[string]int, len(commits)), parents: make([][]int, len(commits)), held: map[int]commitSet{}}
	for n, commit := range commits {
		g.numbers[commit.ID] = n
	}
	for n, commit := range commits {
		g.parents[n] = lists.Map(commit.Parents, func(id string) int { return g.numbers[id] })
	}
	return g
}

// Tips lists the commits of tags.
func Tips(tags []*Tag) []string { return lists.Map(tags, func(t *Tag) string { return t.Commit }) }

// holds gives a tag's commit with all that lead up to it. A nil tag holds none.
func (g *Graph) holds(tag *Tag) commitSet {
	if tag == nil {
		return commitSet{}
	}
	tip := g.numbers[tag.Commit]
	if set, ok := g.held[tip]; ok {
		return set
	}
	set := commitSet{words: make([]uint64, len(g.commits)/64+1)}
	for stack := []int{tip}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if set.has(n) {
			continue
		}
		if known, ok := g.held[n]; ok {
			for i, word := range known.words {
				set.words[i] |= word
			}
			continue
		}
		set.words[n/64] |= 1 << (n % 64)
		// The first parent goes on top: it soonest meets a tag that is known.
		for _, parent := range slices.Backward(g.parents[n]) {
			stack = append(stack, parent)
		}
	}
	set.size = set.shared(set)
	g.held[tip] = set
	return set
}

// isAfter reports whether a's history goes on from b.
func (g *Graph) isAfter(a, b *Tag) bool {
	return a.Commit != b.Commit && g.holds(a).has(g.numbers[b.Commit])
}

// Trace gives each tag its Parent. It sets aside the strays: tags such as "v1.0.0-tool" that read as
// pre-releases, but were made after that version.
func (g *Graph) Trace(tags []*Tag) (releases, strays []*Tag) {
	isLate := func(i int) bool {
		final := slices.IndexFunc(tags[i:], func(t *Tag) bool { return !t.Version.IsPrerelease() })
		return final > 0 && g.isAfter(tags[i], tags[i+final])
	}
	for i, tag := range tags {
		g.holds(tag) // oldest first, so that each set is built on those before
		// One such tag shows that the project writes its patches so.
		if tag.Version.MayBePatch() && isLate(i) {
			for _, t := range tags {
				if t.Version.MayBePatch() {
					t.Version.CountAsPatch()
				}
			}
			slices.SortStableFunc(tags, byVersion)
			break
		}
	}
	for i, tag := range tags {
		if isLate(i) {
			strays = append(strays, tag)
		} else {
			tag.Parent = g.nearest(tag, releases)
			releases = append(releases, tag)
		}
	}
	return releases, strays
}

// nearest finds the lower version that shares most history with a tag, and of those has least else.
// It need not be an ancestor, since many projects tag on a release branch.
func (g *Graph) nearest(tag *Tag, lower []*Tag) (best *Tag) {
	own, most := g.holds(tag), 0
	for _, other := range slices.Backward(lower) {
		theirs := g.holds(other)
		if theirs.size < most || g.isAfter(other, tag) {
			continue
		}
		if shared := own.shared(theirs); shared > most || shared == most && theirs.size < g.holds(best).size {
			best, most = other, shared
		}
	}
	return best
}

// walk visits the commits of Parent..tag, oldest first, each with the merges that brought it in, outermost first.
func (g *Graph) walk(tag *Tag, before commitSet, visit func(n int, merges []int)) {
	seen := map[int]bool{}
	var follow func(tip int, merges []int)
	follow = func(tip int, merges []int) {
		var chain []int
		for n := tip; !seen[n] && !before.has(n); n = g.parents[n][0] {
			seen[n] = true
			chain = append(chain, n)
			if len(g.parents[n]) == 0 {
				break
			}
		}
		for _, n := range slices.Backward(chain) {
			for _, side := range g.parents[n][min(1, len(g.parents[n])):] {
				follow(side, append(merges, n))
			}
			visit(n, merges)
		}
	}
	follow(g.numbers[tag.Commit], nil)
}
