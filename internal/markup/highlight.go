package markup

import (
	"slices"
	"strings"
	"sync"

	"almanac/internal/parallel"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// maxHighlighted is the size of the largest code block that gets colours. On unclosed strings and comments, chroma's time is quadratic.
const maxHighlighted = 8 << 10

// tokenClasses maps chroma's tokens, or their groups, to the classes in the style sheet.
var tokenClasses = map[chroma.TokenType]string{
	chroma.Comment: "hl-comment", chroma.Keyword: "hl-keyword", chroma.KeywordType: "hl-type",
	chroma.LiteralString: "hl-string", chroma.LiteralNumber: "hl-number", chroma.KeywordConstant: "hl-number",
	chroma.NameTag: "hl-type", chroma.NameAttribute: "hl-type", chroma.NameBuiltin: "hl-type", chroma.NameClass: "hl-type",
	chroma.NameFunction: "hl-function", chroma.NameVariable: "hl-function", chroma.GenericPrompt: "hl-comment",
	chroma.GenericInserted: "hl-inserted", chroma.GenericDeleted: "hl-deleted",
}

// lexerByName avoids lexers.Get, which tries every file pattern on a name it does not know.
var lexerByName = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		for _, name := range append([]string{lexer.Config().Name}, lexer.Config().Aliases...) {
			byName[strings.ToLower(name)] = lexer
		}
	}
	byName["yml"] = byName["yaml"]
	return byName
})

// IsLanguage reports whether code in the named language gets colours.
func IsLanguage(name string) bool { return lexerByName()[strings.ToLower(name)] != nil }

// Highlight returns code as HTML with coloured spans. It never guesses: an unknown language is only escaped.
func Highlight(code, language string) Body {
	if language == "" || len(code) > maxHighlighted {
		return Text(code)
	}
	switch language = strings.ToLower(language); {
	case slices.Contains(shellNames, language):
		return highlightShell(code)
	case language == "yaml", language == "yml":
		return highlightYAML(code)
	case language == "go", language == "golang", language == "json":
		return highlightGo(code, language == "json")
	}
	lexer := lexerByName()[language]
	if lexer == nil {
		return Text(code)
	}
	tokens, err := chroma.Coalesce(lexer).Tokenise(nil, code)
	if err != nil {
		return Text(code)
	}
	var out []byte
	rest := code
	for token := range tokens.Stdlib() {
		// Some lexers add a final newline.
		text := token.Value[:min(len(token.Value), len(rest))]
		if !strings.HasPrefix(rest, text) {
			break
		}
		rest = rest[len(text):]
		out = appendToken(out, tokenClass(token.Type), text)
	}
	return Body{html: string(AppendEscaped(out, rest))}
}

func appendToken(out []byte, class, text string) []byte {
	if class == "" || text == "" {
		return AppendEscaped(out, text)
	}
	return append(AppendEscaped(append(out, `<span class="`+class+`">`...), text), "</span>"...)
}

// Highlights remembers coloured code for one build. The versions of a guide share most of theirs.
type Highlights struct {
	byCode parallel.Memo[[2]string, Body]
}

func (h *Highlights) get(code, language string) Body {
	if h == nil || language == "" {
		return Highlight(code, language)
	}
	return h.byCode.Get([2]string{language, code}, func() Body { return Highlight(code, language) })
}

func tokenClass(token chroma.TokenType) string {
	for _, key := range []chroma.TokenType{token, token.SubCategory(), token.Category()} {
		if class, ok := tokenClasses[key]; ok {
			return class
		}
	}
	return ""
}
