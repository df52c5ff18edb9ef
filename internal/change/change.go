// Package change finds the listings that announce one piece of work: in
// pre-releases, in the final release, and as backports in older lines.
//
// Every note starts alone. Notes are then joined by ever weaker evidence: the
// config, their pull request, an advisory's CVE, equal words, similar words.
// Hiding a note that is really new is the costly error, so a doubtful match
// stays apart. The strongest doubt comes from ancestry: a release does not
// need a backport of what it already has, so the same words under a new number
// in a descendant announce something else.
package change

import (
	"slices"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
)

// Merge gives every note its change and lists the changes in the site. Releases must have their parents.
func Merge(site *model.Site, settings *config.Site, log *diag.Log) {
	if len(site.Projects) == 0 {
		return
	}
	termTable := newTermTable(site.Vocabulary)
	rest := site.Entries
	for _, project := range site.Projects {
		count := slices.IndexFunc(rest, func(e *model.Entry) bool { return e.Project != project || e.Document != nil })
		if count < 0 {
			count = len(rest)
		}
		m := newMerger(rest[:count], termTable)
		rest = rest[count:]

		byPR := m.listingsByPR()
		m.applySettings(settings.Project(project.Name), byPR, log)
		m.joinByKey()
		m.joinByPR(byPR)
		m.joinAdvisories()
		m.joinEqual()
		if len(project.Lines) > 1 {
			m.joinSimilar(project.Releases[0])
		}
		site.Changes = append(site.Changes, m.changes(len(site.Changes))...)
		markSummedUp(byPR)
	}
}

// maxListings is the most notes that are joined without the config saying so. No real change comes near it, and it keeps later stages linear.
const maxListings = 64

// note is an entry with what matching needs to know of it.
type note struct {
	*model.Entry
	terms     []term // each once, in order of first use
	signature uint64 // a hash of the terms: notes with equal signatures say the same
	cluster   *cluster

	// While candidates are sought for a note, how many of its terms have led to this one.
	hitsFor *note
	hits    int
}

// cluster is the notes that are one change so far.
type cluster struct {
	notes   []*note
	indexed uint64        // the signature that joinSimilar last saw among them
	change  *model.Change // made last
}

// merger joins the notes of one project.
type merger struct {
	*termTable
	notes  []*note // newest release first
	parted []config.PRSet
}

func newMerger(entries []*model.Entry, termTable *termTable) *merger {
	m := &merger{termTable: termTable, notes: make([]*note, len(entries))}
	notes, clusters := make([]note, len(entries)), make([]cluster, len(entries))
	for i, entry := range entries {
		notes[i] = note{Entry: entry, cluster: &clusters[i]}
		m.notes[i] = &notes[i]
		clusters[i].notes = slices.Clip(m.notes[i : i+1])
	}
	termTable.read(m.notes)
	return m
}

// joinByKey joins the listings of one commit and its cherry-picks, or of one note file.
func (m *merger) joinByKey() {
	first := map[string]*note{}
	for _, n := range m.notes {
		for _, key := range n.ChangeKeys {
			if other := first[key]; other == nil {
				first[key] = n
			} else if other.Release != n.Release {
				m.join(other, n)
			}
		}
	}
}

// join makes two notes one change, unless the config parts them.
func (m *merger) join(a, b *note) {
	if a.cluster != b.cluster && fitTogether(a, b) && m.partedBy(a, b) == nil {
		unite(a, b)
	}
}

func fitTogether(a, b *note) bool { return len(a.cluster.notes)+len(b.cluster.notes) <= maxListings }

// unite moves the notes of b's cluster into a's.
func unite(a, b *note) {
	moved := b.cluster.notes
	for _, n := range moved {
		n.cluster = a.cluster
	}
	a.cluster.notes = append(a.cluster.notes, moved...)
}
