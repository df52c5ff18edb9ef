package diag

import (
	"fmt"
	"strings"
	"testing"
)

func TestLogSortsAndSilences(t *testing.T) {
	var log Log
	log.Warn(Pos{File: "b", Line: 2}, "gap", "later", "")
	log.Warn(Pos{File: "a", Line: 9}, "gap", "silenced", "")
	log.Error(Pos{File: "a", Line: 1, Col: 3}, "gap", "first", "mend it")
	log.Silence("a", []string{"gap"})
	if got, want := fmt.Sprint(log.All()), "[a:1:3: error: first; mend it [gap] b:2:1: warning: later [gap]]"; got != want || !log.Failed() {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNoControlSequenceIsPrinted(t *testing.T) {
	got := Diagnostic{Pos: Pos{File: "\x1b]0;x\a"}, Message: "a\nb\r\u009b2J\u202e"}.String()
	if strings.ContainsAny(got, "\x1b\a\n\r\u009b\u202e") {
		t.Errorf("got %q", got)
	}
}
