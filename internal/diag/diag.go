// Package diag collects problems in content and configuration as data, so that
// a run reports all of them at once and in a stable order.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Pos is a place in a file. Line and Col count from 1; 0 means unknown.
type Pos struct {
	File      string
	Line, Col int
}

// String gives "file:line", the form that export prints.
func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Severity says whether a diagnostic stops the build.
type Severity string

// An Error stops the build; a Warning does so only in a strict check.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one problem and what to do about it.
type Diagnostic struct {
	Pos
	Severity Severity
	Code     string // names the kind of problem, for silencing it per source
	Message  string
	Remedy   string
}

// String gives "file:line:col: severity: message; remedy [code]" on one line that is safe to print.
func (d Diagnostic) String() string {
	place := "almanac"
	if d.File != "" {
		place = fmt.Sprintf("%s:%d:%d", d.File, max(d.Line, 1), max(d.Col, 1))
	}
	line := fmt.Sprintf("%s: %s: %s [%s]", place, d.Severity, d.Sentence(), d.Code)
	return Printable(strings.ReplaceAll(line, "\n", " "))
}

// Sentence is the message followed by its remedy.
func (d Diagnostic) Sentence() string {
	if d.Remedy == "" {
		return d.Message
	}
	return d.Message + "; " + d.Remedy
}

// Log gathers diagnostics from any goroutine. The zero value is ready.
type Log struct {
	mu       sync.Mutex
	all      []Diagnostic
	silenced map[string][]string
}

// Error records a problem that stops the build.
func (l *Log) Error(pos Pos, code, message, remedy string) {
	l.Add(Diagnostic{pos, Error, code, message, remedy})
}

// Warn records a problem that the build works around.
func (l *Log) Warn(pos Pos, code, message, remedy string) {
	l.Add(Diagnostic{pos, Warning, code, message, remedy})
}

// Silence drops the warnings with these codes in one file. Errors cannot be silenced.
func (l *Log) Silence(file string, codes []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.silenced == nil {
		l.silenced = map[string][]string{}
	}
	l.silenced[file] = append(l.silenced[file], codes...)
}

// Add records a diagnostic as it is.
func (l *Log) Add(d Diagnostic) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all = append(l.all, d)
}

// Failed reports whether any error was recorded.
func (l *Log) Failed() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.all, func(d Diagnostic) bool { return d.Severity == Error })
}

// All returns the diagnostics in file order, each once.
func (l *Log) All() []Diagnostic {
	l.mu.Lock()
	defer l.mu.Unlock()
	all := slices.DeleteFunc(slices.Clone(l.all), func(d Diagnostic) bool {
		return d.Severity == Warning && slices.Contains(l.silenced[d.File], d.Code)
	})
	slices.SortFunc(all, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}
