// Package dialect reads the syntax of MkDocs, Hugo, mdBook and Docusaurus, and maps it onto markup's own blocks.
//
// It works in two steps, as those tools do. Expand deals with what they replace before they read Markdown:
// includes, variables, shortcodes and MDX's components. No template engine runs: each is a token that a table explains.
// Then goldmark extensions read the rest: callouts, tabs, attribute lists and emoji.
//
// What is not understood keeps its text and gets a warning.
package dialect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"

	"almanac/internal/markup"
	"almanac/internal/slug"
)

// Tool is what a page was written for, as the config names it.
type Tool string

// With AnyTool, every spelling is read in prose, and code is taken for an example unless an include in it finds its file.
const (
	AnyTool      Tool = ""
	GitHub       Tool = "github"
	MkDocs       Tool = "mkdocs"
	MkDocsMacros Tool = "mkdocs-macros"
	Hugo         Tool = "hugo"
	MdBook       Tool = "mdbook"
	Docusaurus   Tool = "docusaurus"
)

func (t Tool) isMkDocs() bool { return t == MkDocs || t == MkDocsMacros }

var dialects = func() map[Tool]*markup.Dialect {
	all := map[Tool]*markup.Dialect{GitHub: {}}
	for _, tool := range []Tool{AnyTool, MkDocs, MkDocsMacros, Hugo, MdBook, Docusaurus} {
		all[tool] = tool.dialect()
	}
	return all
}()

func (t Tool) dialect() *markup.Dialect {
	inline := []util.PrioritizedValue{util.Prioritized(attributeParser{}, 50), util.Prioritized(emojiParser{}, 50)}
	d := &markup.Dialect{Fence: t.fence, PassesHTML: t != AnyTool, IDsFromSource: t != Docusaurus && !t.isMkDocs(), NoIndentedCode: t == Docusaurus}
	switch {
	case t == AnyTool:
		d.OtherID = pythonID
	case t == Hugo || t == MdBook:
		d.OtherID = idWithoutMarks
	case t.isMkDocs():
		d.HeadingID, d.OtherID = uniquePythonID, slug.Heading
		inline = append(inline, util.Prioritized(pymdownParser{}, 50))
	}
	d.Parsing = []parser.Option{
		parser.WithBlockParsers(
			util.Prioritized(indentedParser{}, 50), util.Prioritized(fencedParser{}, 50), util.Prioritized(tagLineParser{isMDX: t == Docusaurus}, 50),
			util.Prioritized(extension.NewDefinitionListParser(), 101), util.Prioritized(extension.NewDefinitionDescriptionParser(), 102)),
		parser.WithInlineParsers(inline...),
	}
	if t.isMkDocs() || t == Docusaurus {
		d.Parsing = append(d.Parsing, parser.WithBlockParsers(util.Prioritized(inlineTagParser{parser.NewParagraphParser()}, 60)))
	}
	return d
}

// idWithoutMarks is Hugo's and mdBook's id. GitHub's keeps combining marks, such as the invisible one in "⚠️".
func idWithoutMarks(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, slug.Heading(title))
}

// pythonID is the id that Python-Markdown gives a heading: "Café & bar" becomes "cafe-bar".
func pythonID(title string) string {
	kept := strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (r == '_' || r == '-' || unicode.In(r, unicode.L, unicode.N, unicode.White_Space)) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(title))
	return string(slices.CompactFunc([]byte(strings.Join(strings.Fields(kept), "-")), func(a, b byte) bool { return a == '-' && b == '-' }))
}

func uniquePythonID(title string, taken slug.Set) string {
	return taken.UniqueWith(pythonID(title), "_")
}
