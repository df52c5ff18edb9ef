package cli

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/testkit"
	"almanac/internal/yamlfile"
)

// example is a fenced block of the manual.
type example struct {
	file     string // that the sentence before it ends with, as in "add `site.yaml`:"
	language string
	text     string
}

var (
	fence       = regexp.MustCompile("(?ms)(?:`([^`\\s]+\\.\\w+)`:\n\n)?^```(\\w*)\n(.*?)^```$")
	commandLine = regexp.MustCompile(`(?m)^\s*(?:[$-] )?(?:bin/)?almanac ((?:"[^"\n]*"|[^|<>#&\\\n]|\b#)*)`)
	word        = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	configKey   = regexp.MustCompile(`(?m)^(sources|projects|theme|nav|links|base_url):`)
)

func readPage(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(testkit.Path(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func examples(t *testing.T, page string) (found []example) {
	for _, match := range fence.FindAllStringSubmatch(readPage(t, page), -1) {
		found = append(found, example{match[1], match[2], match[3]})
	}
	return found
}

// calls returns the arguments of each almanac command in a text.
func calls(text string) (found [][]string) {
	for _, match := range commandLine.FindAllStringSubmatch(text, -1) {
		args := word.FindAllString(match[1], -1)
		for i, arg := range args {
			args[i] = strings.Trim(arg, `"'`)
		}
		found = append(found, args)
	}
	return found
}

func checkCall(t *testing.T, where string, args []string) {
	t.Helper()
	command, rest, err := rootCommand(io.Discard, io.Discard).Find(args)
	if err == nil {
		command.InitDefaultHelpFlag()
		err = command.ParseFlags(rest)
	}
	if err == nil {
		err = command.ValidateArgs(command.Flags().Args())
	}
	if err != nil {
		t.Errorf("%s: almanac %s: %v", where, strings.Join(args, " "), err)
	}
}

func TestWalkthroughsRun(t *testing.T) {
	t.Chdir(testkit.Unpack(t, "-- .keep --\n"))
	ran := 0
	for _, example := range slices.Concat(examples(t, "docs/getting-started.md"), examples(t, "docs/publishing.md"), examples(t, "docs/commands.md")) {
		if example.file != "" {
			if err := cmp.Or(os.MkdirAll(filepath.Dir(example.file), 0o777), os.WriteFile(example.file, []byte(example.text), 0o666)); err != nil {
				t.Fatal(err)
			}
			continue
		}
		for _, args := range calls(example.text) {
			if args[0] == "serve" || args[0] == "fetch" { // the one never ends, the other needs a network
				continue
			}
			ran++
			var stdout, stderr strings.Builder
			if status := Run(args, &stdout, &stderr); status != 0 || strings.Contains(stderr.String(), "warning:") {
				t.Errorf("almanac %s: status %d\n%s%s", args, status, &stdout, &stderr)
			}
			if _, want, _ := strings.Cut(example.text, "\n"); example.language == "console" && filepath.ToSlash(stdout.String()) != want {
				t.Errorf("almanac %s printed\n%s\nand the manual shows\n%s", args, &stdout, want)
			}
		}
	}
	if ran < 8 {
		t.Errorf("only %d commands were found", ran)
	}
}

func TestEveryCommandAndConfigInTheManualIsValid(t *testing.T) {
	pages, _ := filepath.Glob(testkit.Path("docs/*.md"))
	for _, page := range append(pages, testkit.Path("README.md")) {
		page, _ = filepath.Rel(testkit.Path("."), page)
		for _, example := range examples(t, page) {
			if slices.Contains([]string{"sh", "console", "yaml"}, example.language) {
				for _, args := range calls(example.text) {
					checkCall(t, page, args)
				}
			}
			var log diag.Log
			if example.language == "yaml" && configKey.MatchString(example.text) && !yamlfile.Load(example.text, page, new(config.Site), &log) {
				t.Errorf("%v, in\n%s", log.All(), example.text)
			}
		}
	}
}

func TestEveryCommandHasExamplesAndAReference(t *testing.T) {
	page := readPage(t, "docs/commands.md")
	for _, command := range rootCommand(io.Discard, io.Discard).Commands() {
		if !strings.Contains(command.Example, "almanac "+command.Name()) {
			t.Errorf("%s has no example", command.Name())
		}
		for _, args := range calls(command.Example) {
			checkCall(t, "help", args)
		}
		_, section, found := strings.Cut(page, "\n## "+command.Name()+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		if !found {
			t.Errorf("docs/commands.md lacks %s", command.Name())
		}
		for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`).FindAllStringSubmatch(command.Flags().FlagUsages(), -1) {
			if flag[1] != "--config" && !strings.Contains(section, "`"+flag[1]) {
				t.Errorf("docs/commands.md lacks %s %s", command.Name(), flag[1])
			}
		}
	}
}

func TestManualBuildsWithNoProblem(t *testing.T) {
	var out strings.Builder
	if Run([]string{"check", "--strict", "-c", testkit.Path("docs/site.yaml")}, &out, &out) != 0 {
		t.Error(out.String())
	}
}

func TestGitHubRecipePassesActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		testkit.Skip(t, "needs actionlint on PATH")
	}
	recipes := examples(t, "docs/publishing.md")
	recipe := recipes[slices.IndexFunc(recipes, func(e example) bool { return strings.HasPrefix(e.file, ".github/") })]
	actionlint := exec.Command("actionlint", "-")
	actionlint.Stdin = strings.NewReader(recipe.text)
	if out, err := actionlint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
