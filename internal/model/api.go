package model

import (
	"strings"

	"almanac/internal/version"
)

// API is what one source describes, in all its versions.
type API struct {
	Title   string
	Copies  []*APICopy   // oldest first; each holds until the next
	Changes []*APIChange // oldest first, and within a version the weightiest first
	Kinds   []*KindSpan  // by API version and kind, then oldest first
}

// APICopy is an API as one version of its project describes it.
type APICopy struct {
	Version version.Version
	Types   map[string]*Type // by Name
	Kinds   map[KindName]*Type
}

// KindName is how a manifest names its type.
type KindName struct{ APIVersion, Kind string }

func (k KindName) String() string { return strings.TrimSpace(k.APIVersion + " " + k.Kind) }

// Group is "apps" for apps/v1, and "" for v1.
func (k KindName) Group() string {
	return k.APIVersion[:max(strings.LastIndexByte(k.APIVersion, '/'), 0)]
}

// Type is a kind in one API version, a schema, an operation, a message, an enum or a service.
// Copies share the types that they have in common, so a Type is never changed.
type Type struct {
	KindName        // as changes name it; the API version of a message is its package
	Name     string // distinct within a copy
	Role     TypeRole
	Schema   *Field
}

// TypeRole says how a type is found again in the next version.
type TypeRole int

// The roles.
const (
	PartType  TypeRole = iota // through the fields that use it, so its name may change
	NamedType                 // by its name
	KindType                  // by its API version and kind, which manifests name
)

// Field is what an API says of one value, in the same form for every format.
type Field struct {
	Name       string
	Wrappers   string // "[]" for each list and "{}" for each map around the value, outermost first
	Type       string // "string", "integer or string", "repeated Pod = 2"; "" leaves it to Ref
	Format     string
	Ref        string   // the Name of a Type
	Includes   []string // the Names of types whose fields it has too
	Mentions   []string // the Names of the types that Type lists
	Fields     []*Field
	Default    string
	Enum       []string
	Required   bool
	Deprecated bool
	IsOpen     bool // it takes fields that are not listed
	IsOutput   bool // only the server writes it

	// These are shown, and not compared.
	Description string
	Labels      []string
	Constraints []Constraint
	Line        int
}

// Constraint is a further demand on a value, such as a pattern.
type Constraint struct {
	Name, Remark string
	Values       []string
}

// KindSpan is a run of versions that serve a kind.
type KindSpan struct {
	KindName                            // without a Kind, it stands for every kind of the API version
	Since               version.Version // without Numbers if the oldest copy has it; likewise the next two if it never was
	Deprecated, Removed version.Version
	Replacements        []Replacement
	Last                *Type  // in the newest copy that serves it; nil if only the config names it
	Entry               *Entry // that shows it; may be nil
}

// Replacement is the API version to use from a version of the project on. It is "" where none is left.
type Replacement struct {
	From       version.Version
	APIVersion string
}

// Difference is a sort of API change.
type Difference string

// The differences, as JSON prints them.
const (
	APIRemoved    Difference = "removed"
	APIRequired   Difference = "required"
	APIType       Difference = "type"
	APIEnum       Difference = "enum"
	APIDefault    Difference = "default"
	APIDeprecated Difference = "deprecated"
	APIAdded      Difference = "added"
)

// Differences lists them from the weightiest.
var Differences = []Difference{APIRemoved, APIRequired, APIType, APIEnum, APIDefault, APIDeprecated, APIAdded}

// APIChange is one difference between a copy and the one before.
type APIChange struct {
	KindName        // or the shared type that has the field
	Field    string // "spec.filament"; "" for the whole kind
	Change   Difference
	Version  version.Version // the first that shows it
	Breaking bool
	Detail   string   // "from string to integer"
	UsedIn   []string // of a shared type: the kinds that hold it

	// It is no news to an upgrade that starts below After, where its subject did not exist,
	// or that ends at or above Until, where the subject is gone or back. Each may be without Numbers.
	After, Until version.Version
	Replacements []Replacement // of a kind that is removed or deprecated, oldest first

	Lineage []*Field // its subject, then what holds that, each in its last form
	Entry   *Entry   // that shows the subject, or the nearest thing; may be nil
	Notes   []*Entry // by api.Link: those of its release that name it
}

// URL leads to the reference, or is "".
func (c *APIChange) URL() string { return urlOf(c.Entry) }

// URL leads to the reference, or is "".
func (s *KindSpan) URL() string { return urlOf(s.Entry) }

func urlOf(entry *Entry) string {
	if entry == nil {
		return ""
	}
	return entry.URL
}
