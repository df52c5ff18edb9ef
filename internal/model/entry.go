package model

import (
	"slices"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/words"
)

// Kind sorts entries by what they announce.
type Kind string

// The kinds, as export prints them.
const (
	KindSecurity    Kind = "security"
	KindRemoval     Kind = "removal"
	KindDeprecation Kind = "deprecation"
	KindAPI         Kind = "api"
	KindFeature     Kind = "feature"
	KindFix         Kind = "fix"
	KindDocs        Kind = "docs"
	KindOther       Kind = "other"
	KindDependency  Kind = "dependency"
	KindProse       Kind = "prose"
	KindReference   Kind = "reference"
)

// Kinds lists the kinds in the order that pages and reports show them.
var Kinds = []Kind{KindSecurity, KindRemoval, KindDeprecation, KindAPI, KindFeature, KindFix, KindDocs, KindOther, KindDependency, KindProse, KindReference}

var kindTitles = map[Kind]string{
	KindSecurity: "Security", KindRemoval: "Removals", KindDeprecation: "Deprecations", KindAPI: "API changes",
	KindFeature: "Features", KindFix: "Fixes", KindDocs: "Documentation", KindOther: "Other changes",
	KindDependency: "Dependencies", KindProse: "Commentary", KindReference: "Reference",
}

// Title is the heading for entries of the kind.
func (k Kind) Title() string { return kindTitles[k] }

// Action says whether a reader who upgrades has something to do.
type Action string

// The source says so, or the note reads like a removal or deprecation.
const (
	ActionMarked   Action = "marked"
	ActionInferred Action = "inferred"
)

// Role marks the entries that are more, or less, than a note about a change.
type Role string

// The roles. An ordinary note or passage has none.
const (
	RoleAdvisory    Role = "advisory"    // a security advisory with a title
	RoleKnownIssue  Role = "known-issue" // from a "Known issues" section
	RoleWarning     Role = "warning"     // prose such as "do not use this release"
	RoleContributor Role = "contributor" // thanks and lists of people
	RoleBoilerplate Role = "boilerplate" // by catalog: a pointer that releases repeat, such as "See the code changes"
	RoleChore       Role = "chore"       // a commit that users need not read; folded away
)

// Entry is one note, passage of prose or piece of reference, in one place.
type Entry struct {
	Kind           Kind
	MoreKinds      []Kind // where the source gives several; infer adds security and removal where the words say so
	Role           Role
	Action         Action   // readers set ActionMarked; upgrade sets ActionInferred
	Section        string   // the nearest heading or label, as written
	Title          string   // of advisories, prose and reference entries
	markup.Content          // without the trailer; a single paragraph has no <p>
	PRs            []int    // those that the note announces, in its project's repository
	Authors        []string // without "@"
	SIGs           []string // "API Machinery"
	Components     []string // "kubeadm", "etcd server"
	Subjects       []string // what prefixes and headings name; catalog makes components of those that recur
	Refs           []Link   // the trailer's pull requests, issues, commits and documentation, to show after the text
	Dependency     *Dependency
	ChangeKeys     []string // commits or note files that it stands for; listings that share one are one change
	Source         diag.Pos

	Reference *Reference // of entries in documents
	Anchor    string     // readers of documents set it; catalog sets the others

	// By catalog.
	ID       string
	URL      string     // with the anchor
	Project  *Project   // nil in documents that belong to no project
	Release  *Release   // nil for loose notes, a project's intro and documents
	Document *Document  // nil for notes
	Index    int        // in Site.Entries
	Words    []words.ID // of Title and Text
	Repeats  []diag.Pos // where the section lists this note again, word for word

	Impact  Impact    // by infer
	Change  *Change   // by change; nil in documents
	Embeds  []*Embed  // by topic: one for each in the body
	Topics  []*Topic  // by topic; equal for all listings of a change
	Symbols []*Symbol // by symbol
}

// Is reports whether the entry is of the kind, as its first or a further one.
func (e *Entry) Is(kind Kind) bool {
	return e.Kind == kind || slices.Contains(e.MoreKinds, kind)
}

// SiteLinks lists the entry's links and images that may lead into the site.
func (e *Entry) SiteLinks() []*markup.Link {
	links := slices.Collect(e.Body.Links())
	if e.Reference != nil {
		links = slices.AppendSeq(slices.AppendSeq(links, e.Reference.Heading.Links()), e.Reference.Type.Links())
	}
	return links
}

// PageURL is the URL without the anchor.
func (e *Entry) PageURL() string { return e.URL[:len(e.URL)-len("#")-len(e.Anchor)] }

// TitleAndText is what Words are cut from.
func (e *Entry) TitleAndText() string {
	if e.Title == "" {
		return e.Text
	}
	return e.Title + "\n" + e.Text
}

// IsAboutSoftware reports whether an entry tells of a change. Commentary does not, and dependency lists have their own sum.
func (e *Entry) IsAboutSoftware() bool {
	return e.Dependency == nil && e.Kind != KindProse && (e.Role == "" || e.Role == RoleAdvisory)
}

// Link is a labelled address. Without a URL it is shown as text.
type Link struct {
	Label string
	URL   string
}

// Dependency is a line of a dependency list. Old is "" for an added module, New for a removed one.
type Dependency struct {
	Module   string
	Old, New string
}

// Change is one piece of work with all its listings: in pre-releases, the final release and backports.
type Change struct {
	ID      string
	Index   int // in Site.Changes
	Project *Project
	Entries []*Entry // newest release first, loose notes last
	Lead    *Entry   // the listing whose wording and URL stand for the change

	// Over all listings.
	Releases []*Release // newest first, each once
	PRs      []int      // rising
	Groups   []*Group   // by catalog and topic, in the order of Facets

	// By infer.
	Action     Action  // the strongest of any listing
	Impact     Impact  // the weightiest of any listing
	RevertedBy *Change // of changes that would be tasks

	IsSummedUp bool // a final release lists its pull request in a note on several, which may be another change
}

// Values gives the change's values of a facet with groups, sorted.
func (c *Change) Values(facet *Facet) []string { return c.AppendValues([]string{}, facet) }

// AppendValues is Values into an empty list with room.
func (c *Change) AppendValues(values []string, facet *Facet) []string {
	for _, group := range c.Groups {
		if group.Facet == facet {
			values = append(values, group.Value())
		}
	}
	slices.Sort(values)
	return values
}

// OnlyInPrereleases reports whether no final release lists the change.
func (c *Change) OnlyInPrereleases() bool {
	for _, release := range c.Releases {
		if !release.Version.IsPrerelease() {
			return false
		}
	}
	return len(c.Releases) > 0 && !c.IsSummedUp
}
