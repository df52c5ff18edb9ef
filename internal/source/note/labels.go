package note

import (
	"cmp"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/model"
	"almanac/internal/words"
)

// Meaning is what a heading, label or tag says about the entries below it.
type Meaning struct {
	Kind   model.Kind
	Role   model.Role
	Action bool
	Layout Layout
}

// Layout says how the text below a heading is to be read.
type Layout uint8

// The layouts.
const (
	Frame     Layout = iota + 1 // says nothing, as "What's Changed"
	Downloads                   // its tables are folded away
	Contents                    // a table of contents
	Essay                       // its lists are part of the prose
)

// meanings holds the values that the config's "sections" may have, beside the kinds.
var meanings = map[string]Meaning{
	"action": {Action: true}, "known-issues": {Role: model.RoleKnownIssue}, "warning": {Role: model.RoleWarning},
	"contributors": {Role: model.RoleContributor}, "downloads": {Layout: Downloads},
	"frame": {Layout: Frame}, "contents": {Layout: Contents}, "essay": {Layout: Essay},
}

func named(name string) Meaning {
	if m, ok := meanings[name]; ok {
		return m
	}
	return Meaning{Kind: model.Kind(name)}
}

// labels holds whole headings and tags, as LabelKey gives them.
var labels = labelTable(map[string]string{
	"feature": `feature, features, feat, feats, added, add, adds, additions, new, new features, new feature, enhancement, enhancements,
		improved, improvement, improvements, minor changes, implemented enhancements, 新增, 新特性, 新功能, 功能, 特性, 优化, 改进`,
	"fix":         `fix, fixes, fixed, bug, bugs, bugfix, bugfixes, bug fix, bug fixes, fixed bugs, hotfix, regression, patches, 修复, 修正, 问题修复`,
	"api":         `api change, api changes, api-change`,
	"deprecation": `deprecated, deprecation, deprecations, deprecate, deprecations and removals, 废弃, 弃用`,
	"removal":     `removed, removal, removals, remove, deleted, 移除, 删除`,
	"security":    `security, sec, vulnerabilities, 安全`,
	"dependency":  `dependencies, dependency, deps, dependency updates, dependency upgrades, updated dependencies, 依赖`,
	"docs":        `documentation, docs, doc, 文档`,
	"other": `changed, change, other, others, misc, miscellaneous, chore, chores, refactor, refactoring, code refactoring, perf, performance,
		performance improvements, style, styles, test, tests, testing, build, build system, ci, continuous integration, revert, reverts, internal,
		internals, maintenance, cleanup, uncategorized, design, failing test, flake, patch changes, notes, note, updated, update, info,
		changes and fixes, 其他, 其它, 变更, 调整, 重构`,
	"action":       `breaking, break, breaking changes, major changes, 破坏性变更, 不兼容变更, 重大变更`,
	"contributors": `thanks, credits, committers, authors, acknowledgements, acknowledgments, special thanks, thank you, brought to you by, 贡献者`,
	"downloads":    `assets, checksums, hashes, files`,
	"contents":     `contents, table of contents, toc, index, 目录`,
	"frame": `changes, changelog, change log, whats changed, whats new, changes by kind, release notes, highlights, summary, details, overview,
		commits, notable changes, general, alpha, beta, stable, unchanged, pull requests, prs, merged pull requests, merged, closed issues, full changelog, 更新内容`,
})

func labelTable(byMeaning map[string]string) map[string]Meaning {
	table := map[string]Meaning{}
	for name, list := range byMeaning {
		for label := range strings.SplitSeq(list, ",") {
			table[LabelKey(label)] = named(name)
		}
	}
	return table
}

// keywords give a meaning to longer headings: each row applies when a word of the heading starts with one of its phrases.
// All rows apply, and of two kinds the earlier wins.
var keywords = []struct{ meaning, phrases string }{
	{"frame", "changelog since,previous releases"},
	{"downloads", "downloads"},
	{"contributors", "contributors,thanks to,thanks go"},
	{"known-issues", "known issue,known bug,known problem,known limitation"},
	{"warning", "warning ,important note,caution "},
	{"action", "action required,actions required,required action,urgent upgrade,before upgrading,breaking,incompatib,upgrade notes,upgrading notes,migration notes,bc break"},
	{"essay", "major themes,release themes,introduction"},
	{"other", "other notable,other bug cleanup,other cleanup,non user facing,miscellaneous"},
	{"dependency", "dependenc"},
	{"security", "security fix,security update,security information,security content,security patch,security advisor,security issue,security release,vulnerabilit"},
	{"deprecation", "deprecat"},
	{"removal", "removed ,removals "},
	{"api", "api change"},
	{"fix", "bug ,bugs ,bugfix,fixes ,fixed "},
	{"feature", "features ,enhancements ,improvements ,added ,stabilized "},
	{"docs", "documentation "},
	{"frame", "changes ,graduated to"},
}

// LabelKey reduces a heading to its words in lower case: "### :bug: Bug Fixes (3)" and "BUG FIXES:" are equal.
func LabelKey(title string) string {
	if strings.ContainsAny(title, ":]<") {
		title = PlainTitle(title)
	}
	key := make([]byte, 0, 64)
	for _, r := range title {
		if unicode.IsLetter(r) && r != 'ℹ' {
			key = utf8.AppendRune(key, unicode.ToLower(r))
		} else if n := len(key); r != '\'' && r != '’' && n > 0 && key[n-1] != ' ' {
			key = append(key, ' ')
		}
	}
	return strings.TrimSuffix(string(key), " ")
}

func configuredSections(sections map[string]string) map[string]Meaning {
	table := make(map[string]Meaning, len(sections))
	for title, name := range sections {
		table[LabelKey(title)] = named(name)
	}
	return table
}

// Configured gives the meaning that the config's sections give a label.
func (reader *Reader) Configured(label string) (Meaning, bool) {
	m, ok := reader.sections[LabelKey(label)]
	return m, ok
}

// Label looks up a whole label, as a tag in a note must be.
func (reader *Reader) Label(key string) (Meaning, bool) {
	if m, ok := reader.sections[key]; ok {
		return m, true
	}
	m, ok := labels[key]
	return m, ok
}

// Heading says what a heading means. One in brackets is an aside, and means nothing.
func (reader *Reader) Heading(title string) Meaning {
	if strings.HasPrefix(title, "(") && strings.Index(title, ")") == len(title)-1 {
		return Meaning{Layout: Frame}
	}
	if label, count, ok := strings.Cut(title, " ("); ok && count != "" && words.IsDigit(count[0]) {
		title = label // "Security (2 changes)"
	}
	key := LabelKey(title)
	if m, ok := reader.Label(key); ok {
		return m
	}
	m, ok := reader.meanings.Load(key)
	if !ok {
		m = keywordMeaning(" " + key + " ")
		reader.meanings.Store(key, m)
	}
	return m.(Meaning)
}

func keywordMeaning(key string) (m Meaning) {
	for _, denial := range []string{" non breaking", " no breaking", " not breaking", " no action required"} {
		key = strings.ReplaceAll(key, denial, "")
	}
	for _, row := range keywords {
		for phrase := range strings.SplitSeq(row.phrases, ",") {
			if at := strings.Index(key, phrase); at > 0 && key[at-1] == ' ' {
				m = named(row.meaning).under(m)
				break
			}
		}
	}
	return m
}

// under adds what the given meaning says; where the two differ, that one holds.
func (m Meaning) under(first Meaning) Meaning {
	return Meaning{cmp.Or(first.Kind, m.Kind), cmp.Or(first.Role, m.Role), first.Action || m.Action, cmp.Or(first.Layout, m.Layout)}
}

// Within gives the meaning of a heading below another.
func (m Meaning) Within(outer Meaning) Meaning {
	if outer.Layout == Frame {
		outer.Layout = 0
	}
	// Below "Dependencies", "Added" and "Removed" are about modules.
	aboutModules := outer.Kind == model.KindDependency && m.Kind != model.KindSecurity
	// "Other" below "Bug fixes" is more fixes.
	moreOfOuter := m.Kind == model.KindOther && outer.Kind != "" && outer.Kind != model.KindFeature && outer.Layout == 0
	if aboutModules || moreOfOuter {
		m.Kind = outer.Kind
	}
	return outer.under(m)
}

var linkOrTag = words.Pattern(`<!--.*?(?:-->|$)|\]\((?:[^()]|\([^()]*\))*\)|\]\[[^\]]*\]|</?[a-zA-Z][^>]*>|\{[#:][^}]*\}|(?:^|\s):[a-z_]+:`)

// PlainTitle takes the Markdown off a heading, but for square brackets.
func PlainTitle(title string) string {
	if strings.ContainsAny(title, "]<{:") {
		title = linkOrTag().ReplaceAllStringFunc(title, func(match string) string {
			if match[0] == ']' {
				return "]"
			}
			return " "
		})
	}
	title = strings.Map(func(r rune) rune {
		if r == '*' || r == '`' || r == '\\' {
			return -1
		}
		return r
	}, title)
	return words.OneLine(strings.Trim(html.UnescapeString(title), "_ "))
}
