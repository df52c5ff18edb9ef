package model

// Class is a sort of symbol.
type Class string

// The classes.
const (
	ClassFlag   Class = "flag"
	ClassGate   Class = "gate"
	ClassMetric Class = "metric"
	ClassCVE    Class = "cve"
	ClassModule Class = "module"
)

// Classes lists the classes in the order that pages show them.
var Classes = []Class{ClassFlag, ClassGate, ClassMetric, ClassCVE, ClassModule}

var classTitles = map[Class]string{
	ClassFlag: "Flags", ClassGate: "Feature gates", ClassMetric: "Metrics", ClassCVE: "CVEs", ClassModule: "Modules",
}

// Title is the heading of the class's index.
func (c Class) Title() string { return classTitles[c] }

// URL is the class's index.
func (c Class) URL() string { return "symbols/" + string(c) + "s.html" }

// SymbolsURL is the page that leads to the index of each class.
const SymbolsURL = "symbols/index.html"

// Symbol is a name that notes mention.
type Symbol struct {
	Class    Class
	Name     string
	Bucket   string // the initial or year by which symbols share a page
	Anchor   string
	URL      string   // with the anchor
	Mentions []*Entry // in version order, oldest first, project by project

	// Namesakes holds the notes that have the name but may mean something else by it, in the same order.
	Namesakes []*Entry
}

// Page is the URL without the anchor.
func (s *Symbol) Page() string { return "symbols/" + string(s.Class) + "s-" + s.Bucket + ".html" }
