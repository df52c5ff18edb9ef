package proto

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	ast "github.com/emicklei/proto"

	"almanac/internal/diag"
	"almanac/internal/source"
)

// MaxNesting limits brackets within each other.
const MaxNesting = 64

// parse returns the file's syntax tree, or logs why there is none.
func parse(file *source.File) *ast.Proto {
	if !isBalanced(file) {
		return nil
	}
	parsed, err := ast.NewParser(strings.NewReader(file.Text)).Parse()
	if err == nil {
		return parsed
	}
	// The library gives the place only within the message: "<input>:12:3: found ...".
	pos, message := file.Pos(1), err.Error()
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

func logSyntax(file *source.File, pos diag.Pos, problem string) {
	file.Log.Error(pos, "proto", "not valid protobuf: "+problem, "correct the file so that protoc takes it")
}

var closers = map[rune]rune{'{': '}', '[': ']', '(': ')'}

// isBalanced checks brackets and quotes first. The parser recurses without limit, and reports an open bracket only at the end of the file.
func isBalanced(file *source.File) bool {
	type bracket struct {
		char rune
		pos  diag.Pos
	}
	var open []bracket
	var s scanner.Scanner
	s.Init(strings.NewReader(file.Text))
	s.Mode, s.Error = scanner.ScanIdents|scanner.ScanStrings|scanner.ScanChars|scanner.ScanComments|scanner.SkipComments, func(*scanner.Scanner, string) {}
	for char := s.Scan(); char != scanner.EOF; char = s.Scan() {
		pos := diag.Pos{File: file.Path, Line: s.Line, Col: s.Column}
		switch {
		case closers[char] != 0 && len(open) == MaxNesting:
			file.Log.Error(pos, "limit", fmt.Sprintf("brackets nest deeper than the limit of %d", MaxNesting), "nest less")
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

// commentText gives comments as paragraphs, without the margin that their lines share.
func commentText(comments ...*ast.Comment) string {
	var text strings.Builder
	for _, comment := range comments {
		if comment == nil {
			continue
		}
		lines := comment.Lines
		if comment.Cstyle {
			lines = withoutStars(lines)
		}
		margin := commonMargin(lines)
		for _, line := range lines {
			text.WriteString(strings.TrimRight(line[min(margin, indent(line)):], " \t"))
			text.WriteByte('\n')
		}
		text.WriteByte('\n')
	}
	return strings.Trim(text.String(), "\n")
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// commonMargin is at least 1, so that one "//word" does not indent all the other lines.
func commonMargin(lines []string) int {
	margin := math.MaxInt
	for _, line := range lines {
		if indent(line) < len(line) {
			margin = min(margin, indent(line))
		}
	}
	return max(margin, 1)
}

// withoutStars takes the frame off a block comment, if each line after the first has one.
func withoutStars(lines []string) []string {
	bare := slices.Clone(lines)
	for i := 1; i < len(lines); i++ {
		content := strings.TrimLeft(lines[i], " \t")
		if content != "" && content[0] != '*' {
			// The first line starts after the "/*", so it says nothing about the margin.
			return append([]string{strings.Repeat(" ", min(commonMargin(lines[1:]), indent(lines[i]))) + strings.TrimSpace(lines[0])}, lines[1:]...)
		}
		bare[i] = strings.TrimPrefix(content, "*")
	}
	return bare
}
