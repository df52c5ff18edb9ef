package source

import (
	"cmp"
	"io/fs"
	"path"
	"strings"
	"time"

	"almanac/internal/config"
	"almanac/internal/words"
)

// Front matter is read by patterns here, since a draft's need not be valid.
var (
	matterKey = words.Pattern(`^(\s*)(?:\[+|\{?\s*["']?)([\w.-]+)(?:\]|["']?\s*[:=])`)
	dayKey    = words.Pattern(`(?i)^(publish|expiry|)date *[:=] *["']?(\d{4}-\d\d-\d\d)`)
	// draftMark is how Hugo, Jekyll, Docusaurus and others withhold a page.
	draftMark = words.Pattern(`(?i)(^|[{,.]|-\s)\s*["']?(draft["']? *[:=] *["']?(true|yes|on|1)|published["']? *[:=] *["']?(false|no|off))\b`)
)

// IsDraft reports whether a text's front matter withholds it.
func IsDraft(text string) bool {
	page, all := withholds(text)
	return page || all
}

// isDraftIn also heeds the days between which Hugo publishes a page. Nothing else in a build reads the clock.
func isDraftIn(source *config.Source, text string) bool {
	if isDraft := IsDraft(text); isDraft || source.Dialect != "hugo" {
		return isDraft
	}
	matter, _ := findMatter(text)
	days := map[string]string{}
	for line := range strings.Lines(matter) {
		if match := dayKey().FindStringSubmatch(line); match != nil {
			days[strings.ToLower(match[1])] = match[2]
		}
	}
	today := time.Now().UTC().Format(time.DateOnly)
	return cmp.Or(days["publish"], days[""]) > today || days["expiry"] != "" && days["expiry"] <= today
}

// InDrafts reports whether a path leads through a folder named _drafts.
func InDrafts(name string) bool { return strings.Contains("/"+strings.ToLower(name), "/_drafts/") }

func isDraftFolder(source *config.Source, fsys fs.FS, folder string) bool {
	return isDraftSection(fsys, folder) || isDraftBundle(source, fsys, folder)
}

// isDraftSection reports whether a folder is withheld by its name, or by Hugo's cascade.
func isDraftSection(fsys fs.FS, folder string) bool {
	text, _ := fs.ReadFile(fsys, path.Join(folder, "_index.md")) // most folders have none
	_, all := withholds(string(text))
	return all || InDrafts(path.Base(folder)+"/")
}

// isDraftBundle reports whether a folder is one page of Hugo's with its files, and that page is a draft.
func isDraftBundle(source *config.Source, fsys fs.FS, folder string) bool {
	if source.Dialect != "hugo" {
		return false
	}
	text, _ := fs.ReadFile(fsys, path.Join(folder, "index.md")) // likewise
	return isDraftIn(source, string(text))
}

// findMatter gives front matter in YAML, TOML or JSON. A licence or a title may stand on top.
func findMatter(text string) (matter string, isTOML bool) {
	const maxMatter, space = 64 << 10, "\ufeff \t\r\n"
	text = strings.TrimLeft(text[:min(len(text), maxMatter)], space)
	for _, top := range [][2]string{{"<!--", "-->"}, {"# ", "\n"}} {
		if strings.HasPrefix(text, top[0]) {
			_, text, _ = strings.Cut(text, top[1])
			text = strings.TrimLeft(text, space)
		}
	}
	for _, fence := range [][2]string{{"---", "\n---"}, {"+++", "\n+++"}, {"{\n", "\n}"}, {"{\r\n", "\n}"}} {
		if rest, ok := strings.CutPrefix(text, fence[0]); ok {
			if matter, _, ok = strings.Cut(rest, fence[1]); ok {
				return matter, fence[0] == "+++"
			}
		}
	}
	return "", false
}

// withholds reports whether front matter marks its own page as a draft, and whether it marks all below its folder, as Hugo's cascade can.
func withholds(text string) (page, all bool) {
	matter, isTOML := findMatter(text)
	if lower := strings.ToLower(matter); !strings.Contains(lower, "draft") && !strings.Contains(lower, "published") {
		return false, false
	}
	indent := -1            // of the top-level keys
	table, within := "", "" // the current TOML table, and the top-level key that the line belongs to
	for line := range strings.Lines(matter) {
		if strings.HasPrefix(line, "```") {
			break // this is text between two rules
		}
		key, isTop := matterKey().FindStringSubmatch(line), false
		switch {
		case key == nil:
		case isTOML && strings.HasPrefix(strings.TrimSpace(line), "["):
			table, within = key[2], key[2]
		case table == "" && (indent < 0 || len(key[1]) <= indent || isTOML):
			indent, within, isTop = len(key[1]), key[2], true
		}
		if mark := draftMark().FindStringIndex(line); mark != nil {
			isFlowMap := strings.HasPrefix(strings.TrimSpace(line), "{")
			page = page || isTop && (mark[0] == 0 || isFlowMap)
			all = all || strings.HasPrefix(strings.ToLower(within), "cascade")
		}
	}
	return page, all
}
