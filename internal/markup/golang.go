package markup

import (
	"go/scanner"
	gotoken "go/token"
	"slices"
	"strings"
)

var (
	goConstants = strings.Fields("true false nil iota null")
	goBuiltIns  = strings.Fields(`any bool byte complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr
		append cap clear close complex copy delete imag len make max min new panic print println real recover`)
)

// highlightGo colours Go, and JSON, whose tokens Go's scanner reads too. chroma takes forty times as long for them.
func highlightGo(code string, isJSON bool) Body {
	var tokens scanner.Scanner
	file := gotoken.NewFileSet().AddFile("", -1, len(code))
	tokens.Init(file, []byte(code), nil, scanner.ScanComments)
	out, written := make([]byte, 0, 2*len(code)), 0
	for {
		pos, kind, text := tokens.Scan()
		if kind == gotoken.EOF {
			return Body{html: string(AppendEscaped(out, code[written:]))}
		}
		start := file.Offset(pos)
		// The scanner adds semicolons, and drops carriage returns.
		if start < written || !strings.HasPrefix(code[start:], text) {
			continue
		}
		if class := goClass(kind, code[:start], text, code[start+len(text):], isJSON); class != "" {
			out, written = appendToken(AppendEscaped(out, code[written:start]), class, text), start+len(text)
		}
	}
}

func goClass(kind gotoken.Token, before, text, after string, isJSON bool) string {
	switch {
	case kind == gotoken.COMMENT && isJSON && strings.HasSuffix(before, ":"): // an address above a request's body
	case kind == gotoken.COMMENT:
		return "hl-comment"
	case kind == gotoken.STRING && isJSON && strings.HasPrefix(strings.TrimLeft(after, " \t\n"), ":"):
		return "hl-type"
	case kind == gotoken.STRING, kind == gotoken.CHAR:
		return "hl-string"
	case kind == gotoken.INT, kind == gotoken.FLOAT, kind == gotoken.IMAG, slices.Contains(goConstants, text) && (isJSON || text != "null"):
		return "hl-number"
	case isJSON:
	case kind.IsKeyword():
		return "hl-keyword"
	case slices.Contains(goBuiltIns, text) && !strings.HasSuffix(before, "."):
		return "hl-type"
	case kind == gotoken.IDENT && strings.HasPrefix(after, "("):
		return "hl-function"
	}
	return ""
}
