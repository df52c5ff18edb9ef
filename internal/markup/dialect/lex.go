package dialect

import (
	"strings"

	"almanac/internal/words"
)

// syntax is the family that a token belongs to.
type syntax int

const (
	shortcode  syntax = iota // {{< name >}} and {{% name %}}
	helper                   // mdBook's {{#name}}
	statement                // Jinja's {% name %}
	variable                 // {{ name }}
	snippet                  // --8<-- "file" and {!file!}
	component                // MDX's <Name>
	element                  // MDX's <img src={x}>
	expression               // MDX's {x}
	module                   // MDX's import and export
	math                     // between two lines of $$
	reference                // [text][module.name], which mkdocstrings links
	codeFile                 // {* file hl[2:4] *}
	escape                   // stands for its arguments as they are
)

// token is a stretch of a text that is not Markdown.
type token struct {
	syntax
	start, end int
	line       int // from 0
	name       string
	arguments  string
	isEnd      bool // it closes an earlier one
	isEmpty    bool // it closes itself

	inCode    bool
	inFence   bool
	inExample bool // in a fence whose language is Markdown or a template's
	indent    int  // of the fence
	pair      int  // the index of the token that closes it; 0 if none
}

// lexer finds the tokens of a text. It follows Markdown only as far as it must to know what is code.
type lexer struct {
	text   string
	tool   Tool
	isMDX  bool
	tokens []token

	at, line  int
	fence     string // that is open
	info      string // of that fence
	indent    int    // likewise
	unwrapped string // the fence of an open "mdx-code-block", whose content is not code
	codeEnd   int    // of the code span or indented line
	afterGap  bool
	inBlock   bool            // indented lines belong to a list or another block above them
	inIndent  bool            // in indented code
	missing   map[string]bool // the closers that the rest of the text lacks
}

// maxTag is the most bytes of one tag. It keeps a text of many unclosed ones linear.
const maxTag = 4000

var (
	lineOpening     = words.Pattern(`^(?:[ \t>]|[-*+] |\d+[.)] )*`)
	blockOpening    = words.Pattern(`^(?:[-*+:][ \t]|\d+[.)][ \t]|!!!|\?\?\?|===|\[\^|<)`)
	snippetLine     = words.Pattern(`^(;*)-+8<-+(?:[ \t]+(?:"(.*)"|'(.*)'))?$|^\{!([^\s!].*?)!\}$`)
	abbreviation    = words.Pattern(`^\*\[([^\]]+)\] ?: *(.*)`)
	codeReference   = words.Pattern("^\\[(`[\\w.]+`|\\w+(?:\\.\\w+)+)\\](\\[\\])?")
	moduleLine      = words.Pattern(`^(?:import\s+(?:["'{*]|[\w$]+\s*(?:,|from\s))|export\s+(?:const|let|var|function|default|class|async|\{))`)
	shortcodeTag    = words.Pattern(`(?s)^\{\{[<%]\s*(/?)\s*([A-Za-z_][\w./-]*)(.*?)(/?)\s*[>%]\}\}$`)
	helperTag       = words.Pattern(`^\\?\{\{\s*#(/?[a-z][\w-]*)([^}\n]*)\}\}`)
	statementTag    = words.Pattern(`(?s)^\{%[-+]?\s*([a-z][\w-]*)(.*?)[-+]?%\}$`)
	variableTag     = words.Pattern(`^\\?\{\{-? *([A-Za-z_][\w.-]*)([^}\n]*)\}\}`)
	tagStart        = words.Pattern(`^<(/?)([A-Za-z][\w.]*)(?:[\s>]|/>)`)
	exampleLanguage = words.Pattern(`^(md|markdown|mdx|jinja2?|django|hbs|handlebars|liquid|go-html-template|go-text-template)\b`)
)

func lex(text string, tool Tool, isMDX bool) []token {
	l := lexer{text: text, tool: tool, isMDX: isMDX, afterGap: true, missing: map[string]bool{}}
	for l.at < len(text) {
		l.startLine()
		for start := l.at; l.at < len(text) && (l.at == start || text[l.at-1] != '\n'); {
			l.step()
		}
	}
	pair(l.tokens, tool)
	return l.tokens
}

func (l *lexer) restOfLine() string {
	line, _, _ := strings.Cut(l.text[l.at:], "\n")
	return line
}

func (l *lexer) skip(length int) {
	l.line += strings.Count(l.text[l.at:l.at+length], "\n")
	l.at += length
}

func (l *lexer) inCode() bool { return l.fence != "" || l.at < l.codeEnd }

// add makes a token of the next bytes, if there are any.
func (l *lexer) add(t token, length int) {
	if length == 0 {
		return
	}
	t.start, t.end, t.line = l.at, l.at+length, l.line
	t.inCode, t.inFence, t.indent = l.inCode(), l.fence != "", l.indent
	t.inExample = t.inFence && exampleLanguage().MatchString(l.info)
	l.tokens = append(l.tokens, t)
	l.skip(length)
}

// lengthTo gives the length from here to the end of the next such text, or 0.
func (l *lexer) lengthTo(end string) int {
	if !l.missing[end] {
		if at := strings.Index(l.text[l.at:], end); at >= 0 {
			return at + len(end)
		}
	}
	l.missing[end] = true
	return 0
}

func (l *lexer) startLine() {
	line := l.restOfLine()
	content := strings.TrimLeft(line, " \t>")
	if content != "" && l.fence == "" && (strings.IndexByte("-*+", content[0]) >= 0 || words.IsDigit(content[0])) {
		content = line[len(lineOpening().FindString(line)):]
	}
	lead := len(line) - len(content)
	content = strings.TrimRight(content, " \t")
	if l.fence == "" {
		l.followIndentation(line)
	}
	switch {
	case content == "":
	case !l.inIndent && l.takeFence(content, lead):
	case strings.Contains(content, "8<-") || strings.HasPrefix(content, "{!"):
		l.snippet(content, lead)
	case l.inCode():
	case l.isMDX && lead == 0 && moduleLine().MatchString(content):
		l.add(token{syntax: module}, moduleLength(l.text[l.at:]))
	case content[0] == '#' && strings.HasPrefix(strings.TrimLeft(content, "#"), " ::: "): // mkdocstrings
		l.add(token{syntax: statement}, len(line))
	case strings.HasPrefix(content, "{* ") && strings.HasSuffix(content, " *}"):
		l.skip(lead)
		l.add(token{syntax: codeFile, arguments: strings.Trim(content, "{*}")}, len(content))
	case content == "$$" && l.tool != AnyTool:
		if formula, _, closed := strings.Cut(l.text[l.at+len(line):min(len(l.text), l.at+len(line)+maxTag)], "$$"); closed {
			l.skip(lead)
			l.add(token{syntax: math, arguments: formula}, len(line)-lead+len(formula)+2)
		}
	case l.tool.isMkDocs() && abbreviation().MatchString(content):
		l.add(token{syntax: escape, arguments: abbreviation().ReplaceAllString(content, "- **$1**: $2")}, len(line))
	case content == "[TOC]" || content == "[[toc]]":
		l.add(token{syntax: escape}, len(line))
	}
}

func (l *lexer) followIndentation(line string) {
	isIndented, content := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t"), strings.TrimSpace(line)
	if content != "" {
		if l.inIndent = isIndented && !l.isMDX && !l.inBlock && (l.afterGap || l.inIndent); l.inIndent {
			l.codeEnd = l.at + len(line)
		} else if !isIndented {
			l.inBlock = l.inBlock && (!l.afterGap || line[0] == ' ') || content[0] < 'a' && blockOpening().MatchString(content) || strings.HasPrefix(content, "{{")
		}
	}
	l.afterGap = content == ""
}

// takeFence reports whether the rest of the line opens or closes fenced code, and then passes over it.
func (l *lexer) takeFence(content string, lead int) bool {
	if !strings.HasPrefix(content, "```") && !strings.HasPrefix(content, "~~~") {
		return false
	}
	info := strings.TrimLeft(content, content[:1])
	marks := content[:len(content)-len(info)]
	closes := func(open string) bool { return open != "" && info == "" && strings.HasPrefix(content, open) }
	switch info = strings.TrimSpace(info); {
	case closes(l.fence) && lead < l.indent+4:
		l.fence = ""
	case l.fence != "" || marks[0] == '`' && strings.Contains(info, "`"):
		return false
	case closes(l.unwrapped):
		l.unwrapped = ""
		l.add(token{syntax: escape}, lead+len(content))
	case l.isMDX && info == "mdx-code-block":
		l.unwrapped = marks
		l.add(token{syntax: escape}, lead+len(content))
	default:
		l.fence, l.info, l.indent = marks, info, lead
	}
	l.skip(len(l.restOfLine()))
	return true
}

// snippet reads `--8<-- "file"`, or a list of files between two lines of "--8<--".
func (l *lexer) snippet(content string, lead int) {
	match := snippetLine().FindStringSubmatch(content)
	if match == nil {
		return
	}
	l.skip(lead)
	t, length := token{syntax: snippet, arguments: match[2] + match[3] + match[4]}, len(content)
	if match[1] != "" {
		t = token{syntax: escape, name: "snippet", arguments: content[1:]}
	} else if t.arguments == "" {
		files, _, closed := strings.Cut(l.text[l.at+length:min(len(l.text), l.at+length+maxTag)], content)
		if !closed {
			return
		}
		t.arguments, length = files, 2*length+len(files)
	}
	l.add(t, length)
}

// moduleLength is that of an import or export: up to a blank line outside brackets.
func moduleLength(text string) int {
	length, depth := 0, 0
	for line := range strings.Lines(text) {
		if depth <= 0 && length > 0 && (strings.TrimSpace(line) == "" || line[0] == '#' || line[0] == '<') {
			break
		}
		length += len(line)
		for _, pair := range []string{"{}", "()", "[]"} {
			depth += strings.Count(line, pair[:1]) - strings.Count(line, pair[1:])
		}
	}
	return len(strings.TrimSuffix(text[:length], "\n"))
}

var tokenStarts = words.BytesOf("{<`[\\\n")

// step passes over plain text, or reads one thing.
func (l *lexer) step() {
	rest := l.text[l.at:]
	if plain := words.Before(rest, tokenStarts); plain > 0 {
		l.at += plain
		return
	}
	start := l.at
	switch rest[0] {
	case '\\':
		l.backslash(rest)
	case '`':
		l.backticks(rest)
	case '[':
		l.reference(rest)
	case '{':
		l.brace(rest)
	case '<':
		l.angle(rest)
	}
	if l.at == start {
		l.skip(1)
	}
}

func (l *lexer) backslash(rest string) {
	switch {
	case strings.HasPrefix(rest, `\{{`):
		l.doubleBraces(rest)
	case l.inCode():
	case l.isMDX && strings.HasPrefix(rest, `\{#`):
		l.add(token{syntax: escape, arguments: "{"}, 2)
	case len(rest) > 1 && rest[1] != '\n':
		l.at += 2
	}
}

func (l *lexer) backticks(rest string) {
	marks := rest[:words.Span(rest, func(c byte) bool { return c == '`' })]
	if !l.inCode() {
		paragraph, _, _ := strings.Cut(rest[len(marks):min(len(rest), maxTag)], "\n\n")
		code, after, closed := strings.Cut(paragraph, marks)
		// A lone backtick above a fence opens nothing.
		if closed && (len(marks) >= 3 || !strings.HasPrefix(marks+after, "```")) {
			l.codeEnd = l.at + 2*len(marks) + len(code)
		}
	}
	l.at += len(marks)
}

func (l *lexer) reference(rest string) {
	if !l.tool.isMkDocs() || l.inCode() {
		return
	}
	match := codeReference().FindStringSubmatch(rest[:min(len(rest), maxScan)])
	if match != nil && (match[2] != "" || l.at > 0 && l.text[l.at-1] == ']' && strings.Contains(match[1], ".")) {
		l.add(token{syntax: reference, name: match[1]}, len(match[0]))
	}
}

func (l *lexer) brace(rest string) {
	switch {
	case strings.HasPrefix(rest, "{{<") || strings.HasPrefix(rest, "{{%"):
		l.shortcode(rest)
	case strings.HasPrefix(rest, "{{"):
		l.doubleBraces(rest)
	case strings.HasPrefix(rest, "{%"):
		l.statement(rest)
	case l.tool == MkDocsMacros && strings.HasPrefix(rest, "{# "):
		l.add(token{syntax: escape}, l.lengthTo("#}"))
	case !l.isMDX || l.inCode():
	case strings.HasPrefix(rest, "{/*"):
		l.add(token{syntax: expression}, l.lengthTo("*/}"))
	default:
		l.add(token{syntax: expression}, valueEnd(rest[:min(len(rest), maxTag)]))
	}
}

// tagUpTo gives the start of a text up to the end of the first closer, or "".
func tagUpTo(text, closer string) string {
	if at := strings.Index(text[:min(len(text), maxTag)], closer); at >= 0 {
		return text[:at+len(closer)]
	}
	return ""
}

func (l *lexer) shortcode(rest string) {
	closer := strings.Replace(rest[2:3], "<", ">", 1) + "}}"
	if strings.HasPrefix(rest[3:], "/*") {
		if length := l.lengthTo("*/" + closer); length >= len("{{</**/>}}") {
			l.add(token{syntax: escape, arguments: rest[:3] + rest[5:length-5] + closer}, length)
		}
		return
	}
	match := shortcodeTag().FindStringSubmatch(tagUpTo(rest, closer))
	if match == nil {
		return
	}
	l.add(token{syntax: shortcode, name: match[2], arguments: match[3], isEnd: match[1] != "", isEmpty: match[4] != ""}, len(match[0]))
	if l.fence == "" && strings.HasPrefix(strings.TrimLeft(l.text[l.at:], " "), "```") {
		l.takeFence(strings.TrimSpace(l.restOfLine()), 0)
	}
}

func (l *lexer) doubleBraces(rest string) {
	rest = rest[:min(len(rest), maxScan)]
	if match := helperTag().FindStringSubmatch(rest); match != nil {
		name, isEnd := strings.CutPrefix(strings.Replace(match[1], "/", "end", 1), "end")
		l.add(token{syntax: helper, name: name, arguments: strings.TrimSpace(match[2]), isEnd: isEnd}, len(match[0]))
	} else if match := variableTag().FindStringSubmatch(rest); match != nil {
		l.add(token{syntax: variable, name: match[1], arguments: strings.Trim(match[2], " -")}, len(match[0]))
	} else if text, _, ok := strings.Cut(rest, "}}"); ok && l.tool == MkDocsMacros && rest[0] == '{' {
		// {{ '{{' }} is Jinja's way to write braces.
		if quoted := strings.TrimSpace(text[2:]); quoted != "" && quoted[0] != '{' && quoted[0] != '[' && valueEnd(quoted) == len(quoted) {
			l.add(token{syntax: escape, arguments: quoted[1 : len(quoted)-1]}, len(text)+2)
		}
	}
}

func (l *lexer) statement(rest string) {
	if match := statementTag().FindStringSubmatch(tagUpTo(rest, "%}")); match != nil {
		l.add(token{syntax: statement, name: match[1], arguments: strings.TrimSpace(match[2])}, len(match[0]))
	}
}

func (l *lexer) angle(rest string) {
	if l.inCode() {
		return
	}
	if strings.HasPrefix(rest, "<!--") {
		// What is commented out shows nothing, whatever it holds.
		l.skip(l.lengthTo("-->"))
		return
	}
	if !l.isMDX {
		return
	}
	match := tagStart().FindStringSubmatch(rest[:min(len(rest), 100)])
	if match == nil {
		return
	}
	start, limit := 1+len(match[1])+len(match[2]), min(len(rest), 4*maxTag)
	for end := start; end < limit && rest[end] != '<'; end++ {
		if rest[end] != '>' {
			end += max(valueEnd(rest[end:limit]), 1) - 1
			continue
		}
		t := token{syntax: component, name: match[2], isEnd: match[1] != ""}
		t.arguments, t.isEmpty = strings.CutSuffix(rest[start:end], "/")
		if words.IsLower(t.name[0]) {
			t.syntax = element
		}
		if t.syntax == component || strings.ContainsAny(t.arguments, "{\n") || t.name == "head" {
			l.add(t, end+1)
		}
		return
	}
}

// pair finds the token that closes each.
func pair(tokens []token, tool Tool) {
	var open []int
	counts := map[string]int{}
	for i, t := range tokens {
		switch {
		case t.syntax != shortcode && t.syntax != component && t.syntax != helper && t.name != "head" || t.isEmpty:
		case !t.isEnd && (!t.inCode || tool == Hugo && t.syntax == shortcode && !t.inExample): // Hugo runs them in code too
			open = append(open, i)
			counts[t.name]++
		case t.isEnd && counts[t.name] > 0 && !t.inExample:
			for found := false; !found; open = open[:len(open)-1] {
				opener := &tokens[open[len(open)-1]]
				if counts[opener.name]--; opener.name == t.name {
					opener.pair, found = i, true
				}
			}
		}
	}
}
