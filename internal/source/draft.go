package source

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// Front matter is read by patterns here, since a draft's need not be valid.
var (
	// The groups are YAML, TOML and JSON. A licence or a title may stand on top.
	matterBlock = regexp.MustCompile(`\A(?:[\s\x{feff}]|<!--(?s:.*?)-->)*(?:# .*\s+)?(?:---((?s:.*?))\n---|\+\+\+((?s:.*?))\n\+\+\+|\{(\s*\n(?s:.*?))\n\})`)
	matterKey   = regexp.MustCompile(`^(\s*)(?:\[+|\{?\s*["']?)([\w.-]+)(?:\]|["']?\s*[:=])`)
	// draftMark is how Hugo, Jekyll, Docusaurus and others withhold a page.
	draftMark = regexp.MustCompile(`(?i)(^|[{,.]|-\s)\s*["']?(draft["']? *[:=] *["']?(true|yes|on|1)|published["']? *[:=] *["']?(false|no|off))\b`)
)

// IsDraft reports whether a text's front matter withholds it.
func IsDraft(text string) bool {
	page, all := withholds(text)
	return page || all
}

// isDraftSection reports whether a folder's first page withholds all below it, with Hugo's cascade.
func isDraftSection(fsys fs.FS, folder string) bool {
	text, _ := fs.ReadFile(fsys, path.Join(folder, "_index.md")) // most folders have none
	_, all := withholds(string(text))
	return all
}

func withholds(text string) (page, all bool) {
	const maxMatter = 64 << 10
	text = text[:min(len(text), maxMatter)]
	if lower := strings.ToLower(text); !strings.Contains(lower, "draft") && !strings.Contains(lower, "published") {
		return false, false
	}
	block := matterBlock.FindStringSubmatch(text)
	if block == nil {
		return false, false
	}
	indent, table, within := -1, "", ""
	for line := range strings.Lines(block[1] + block[2] + block[3]) {
		if strings.HasPrefix(line, "```") {
			break // this is text between two rules
		}
		key, isTop := matterKey.FindStringSubmatch(line), false
		switch {
		case key == nil:
		case block[2] != "" && strings.HasPrefix(strings.TrimSpace(line), "["):
			table, within = key[2], key[2]
		case table == "" && (indent < 0 || len(key[1]) <= indent || block[2] != ""):
			indent, within, isTop = len(key[1]), key[2], true
		}
		if mark := draftMark.FindStringIndex(line); mark != nil {
			isFlowMap := strings.HasPrefix(strings.TrimSpace(line), "{")
			page = page || isTop && (mark[0] == 0 || isFlowMap)
			all = all || strings.HasPrefix(strings.ToLower(within), "cascade")
		}
	}
	return page, all
}
