package cli

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"almanac": func() { os.Exit(Run(os.Args[1:], os.Stdout, os.Stderr)) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "upstream": upstream},
	})
}

// exits STATUS ARG... runs almanac and expects the status.
func exits(script *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := script.Exec("almanac", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// upstream DIR CONFIG serves a folder on loopback, and puts its address for $UPSTREAM in the config.
func upstream(script *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.FileServer(http.Dir(script.MkAbs(args[0]))))
	script.Defer(server.Close)
	config := strings.ReplaceAll(script.ReadFile(args[1]), "$UPSTREAM", server.URL)
	script.Check(os.WriteFile(script.MkAbs(args[1]), []byte(config), 0o666))
}
