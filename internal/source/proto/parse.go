package proto

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/scanner"

	ast "github.com/emicklei/proto"

	"almanac/internal/diag"
	"almanac/internal/source"
)

// Limits on one file. Past them the parser's stack or time stops being linear.
const (
	maxNesting = 64        // brackets within each other
	maxClause  = 16 << 10  // bytes between one bracket, comma or semicolon and the next, comments aside
	maxGap     = 256 << 10 // bytes of comments and space in a row
)

// stopper follows the file's text. In the body of a method the parser skips all up to a "}", and would wait for one for ever.
const stopper = "\n\nmessage Stopper {}"

// parse returns the file's syntax tree, or logs why there is none.
func parse(file *source.File) *ast.Proto {
	if !isBalanced(file) {
		return nil
	}
	input := &lineReader{rest: markRoots(withoutVisibility(file.Text)) + stopper}
	defer func() {
		// The library panics on some malformed statements, such as "extensions to 5".
		if recover() != nil {
			logSyntax(file, file.Pos(input.line), "the statement is malformed")
		}
	}()
	parsed, err := ast.NewParser(input).Parse()
	if err == nil {
		parsed.Elements = parsed.Elements[:len(parsed.Elements)-1]
		return parsed
	}
	// The library gives the place only within the message: "<input>:12:3: found ...".
	pos, message := file.Pos(input.line), err.Error()
	message, _, _ = strings.Cut(message, "\n")
	if _, place, ok := strings.Cut(message, "<input>:"); ok {
		line, rest, _ := strings.Cut(place, ":")
		message = strings.TrimLeft(rest, "0123456789")
		pos.Line, _ = strconv.Atoi(line)
		pos.Col, _ = strconv.Atoi(rest[:len(rest)-len(message)])
		message = strings.TrimLeft(message, ":= ")
	}
	logSyntax(file, pos, message)
	return nil
}

// lineReader hands over a line at a time, and so knows how far the parser has come.
type lineReader struct {
	rest    string
	line    int
	midLine bool
}

func (r *lineReader) Read(buffer []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	if !r.midLine {
		r.line++
	}
	next := r.rest[:min(len(r.rest), len(buffer))]
	end := strings.IndexByte(next, '\n')
	if r.midLine = end < 0; !r.midLine {
		next = next[:end+1]
	}
	r.rest = r.rest[len(next):]
	return copy(buffer, next), nil
}

func logSyntax(file *source.File, pos diag.Pos, problem string) {
	if last := strings.Count(strings.TrimRight(file.Text, "\n"), "\n") + 1; pos.Line > last {
		pos, problem = file.Pos(last), "the file ends within a statement"
	}
	file.Log.Error(pos, "proto", "not valid protobuf: "+problem, "correct the file so that protoc takes it")
}

func newScanner(text string) *scanner.Scanner {
	s := new(scanner.Scanner).Init(strings.NewReader(text))
	s.Mode, s.Error = scanner.ScanIdents|scanner.ScanStrings|scanner.ScanChars|scanner.ScanComments|scanner.SkipComments, func(*scanner.Scanner, string) {}
	return s
}

// withoutVisibility blanks the words of edition 2024 that the parser lacks: "export message", "local enum", "import option".
func withoutVisibility(text string) string {
	if !strings.Contains(text, "edition") {
		return text
	}
	out := []byte(text)
	before, previous, previousAt := ";", ";", 0
	s := newScanner(text)
	for char := s.Scan(); char != scanner.EOF; char = s.Scan() {
		word := s.TokenText()
		isVisibility := (previous == "export" || previous == "local") && (word == "message" || word == "enum") && strings.Trim(before, ";{}") == ""
		if isVisibility || before == "import" && previous == "option" {
			copy(out[previousAt:], strings.Repeat(" ", len(previous)))
		}
		before, previous, previousAt = previous, word, s.Offset
	}
	return string(out)
}

// rootMark is a letter that protobuf's own names cannot hold.
const rootMark = "\u01c3"

// markRoots hides the first dot of a name such as ".shop.Order" where the parser would
// join the name to the semicolon, the comment or the word "stream" before it.
func markRoots(text string) string {
	var out strings.Builder
	written, previous, end := 0, "", 0
	s := newScanner(text)
	for char := s.Scan(); char != scanner.EOF; char = s.Scan() {
		if char == '.' && (previous == ";" || previous == "{" || previous == "stream" && s.Offset > end) {
			out.WriteString(text[written:s.Offset] + rootMark)
			written = s.Offset + 1
		}
		end = s.Pos().Offset
		previous = text[s.Offset:end]
	}
	return out.String() + text[written:]
}

var closers = map[rune]rune{'{': '}', '[': ']', '(': ')'}

// isBalanced checks brackets and quotes first. The parser recurses without limit, and reports an open bracket only at the end of the file.
func isBalanced(file *source.File) bool {
	type bracket struct {
		char rune
		pos  diag.Pos
	}
	var open []bracket
	clause, end := 0, 0
	s := newScanner(file.Text)
	for char := s.Scan(); char != scanner.EOF; char = s.Scan() {
		pos := diag.Pos{File: file.Path, Line: s.Line, Col: s.Column}
		if clause += s.Pos().Offset - s.Offset; strings.ContainsRune("{}[];,", char) {
			clause = 0
		}
		gap := s.Offset - end
		end = s.Pos().Offset
		switch {
		case clause > maxClause || gap > maxGap:
			file.Log.Error(pos, "limit", fmt.Sprintf("the statement passes the limit of %d bytes, or its comment that of %d", maxClause, maxGap), "shorten it")
			return false
		case char == '`' || (char == scanner.String || char == scanner.Char) && !isClosed(s.TokenText()):
			logSyntax(file, pos, "this quote is never closed")
			return false
		case closers[char] != 0 && len(open) == maxNesting:
			file.Log.Error(pos, "limit", fmt.Sprintf("brackets nest deeper than the limit of %d", maxNesting), "nest less")
			return false
		case closers[char] != 0:
			open = append(open, bracket{char, pos})
		case char != '}' && char != ']' && char != ')':
		case len(open) > 0 && closers[open[len(open)-1].char] == char:
			open = open[:len(open)-1]
		default:
			logSyntax(file, pos, fmt.Sprintf("this %q closes nothing", char))
			return false
		}
	}
	if len(open) > 0 {
		logSyntax(file, open[len(open)-1].pos, fmt.Sprintf("this %q is never closed", open[len(open)-1].char))
	}
	return len(open) == 0
}

func isClosed(quoted string) bool { return len(quoted) > 1 && quoted[0] == quoted[len(quoted)-1] }

func countStatements(text string) int { return strings.Count(text, ";") + strings.Count(text, "{") }
