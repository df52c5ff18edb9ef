package changelog

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/internal/ascii"
	"almanac/internal/model"
)

// meaning is what a heading, label or tag says about the entries below it.
type meaning struct {
	kind   model.Kind
	role   model.Role
	action bool
	layout layout
}

type layout uint8

const (
	frame     layout = iota + 1 // says nothing, as "What's Changed"
	downloads                   // its tables are folded away
	contents                    // a table of contents
	essay                       // its lists are part of the prose
)

// meanings holds the values that the config's "sections" may have, beside the kinds.
var meanings = map[string]meaning{
	"action": {action: true}, "known-issues": {role: model.RoleKnownIssue}, "warning": {role: model.RoleWarning},
	"contributors": {role: model.RoleContributor}, "downloads": {layout: downloads},
	"frame": {layout: frame}, "contents": {layout: contents}, "essay": {layout: essay},
}

func named(name string) meaning {
	if m, ok := meanings[name]; ok {
		return m
	}
	return meaning{kind: model.Kind(name)}
}

// labels holds whole headings and tags, as labelKey gives them.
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
		internals, maintenance, cleanup, uncategorized, design, failing test, flake, patch changes, notes, note, updated, update, info, commits,
		commmits, changes and fixes, 其他, 其它, 变更, 调整, 重构`,
	"action":       `breaking, break, breaking changes, major changes, 破坏性变更, 不兼容变更, 重大变更`,
	"contributors": `thanks, credits, committers, authors, acknowledgements, acknowledgments, special thanks, thank you, 贡献者`,
	"downloads":    `assets, checksums, hashes, files`,
	"contents":     `contents, table of contents, toc, index, 目录`,
	"frame": `changes, changelog, change log, whats changed, whats new, changes by kind, release notes, highlights, summary, details, overview,
		notable changes, general, alpha, beta, stable, unchanged, pull requests, prs, merged pull requests, merged, closed issues, full changelog, 更新内容`,
})

func labelTable(byMeaning map[string]string) map[string]meaning {
	table := map[string]meaning{}
	for name, list := range byMeaning {
		for label := range strings.SplitSeq(list, ",") {
			table[labelKey(label)] = named(name)
		}
	}
	return table
}

// keywords give a meaning to longer headings: each row applies when a word of the heading starts with one of its phrases.
// All rows apply, and of two kinds the earlier wins.
var keywords = []struct{ meaning, phrases string }{
	{"frame", "changelog since,no really,previous releases included"},
	{"downloads", "downloads"},
	{"contributors", "contributors,thanks to,thanks go"},
	{"known-issues", "known issue,known bug,known problem,known limitation,issues with release"},
	{"warning", "warning ,important note,caution "},
	{"action", "action required,actions required,required action,urgent upgrade,before upgrading,breaking,incompatib,upgrade notes,upgrading notes,migration notes,bc break"},
	{"essay", "themes,introduction"},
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

// labelKey reduces a heading to its words in lower case: "### :bug: Bug Fixes (3)" and "BUG FIXES:" are equal.
func labelKey(title string) string {
	if strings.ContainsAny(title, ":]<") {
		title = plainTitle(title)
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

func configuredSections(sections map[string]string) map[string]meaning {
	table := make(map[string]meaning, len(sections))
	for title, name := range sections {
		table[labelKey(title)] = named(name)
	}
	return table
}

// labelMeaning looks up a whole label, as a tag in a note must be.
func (d *document) labelMeaning(key string) (meaning, bool) {
	if m, ok := d.sections[key]; ok {
		return m, true
	}
	m, ok := labels[key]
	return m, ok
}

func (d *document) meaning(title string) meaning {
	if label, count, ok := strings.Cut(title, " ("); ok && count != "" && ascii.IsDigit(count[0]) {
		title = label // "Security (2 changes)"
	}
	key := labelKey(title)
	if m, ok := d.labelMeaning(key); ok {
		return m
	}
	m, ok := d.meanings.Load(key)
	if !ok {
		m = keywordMeaning(" " + key + " ")
		d.meanings.Store(key, m)
	}
	return m.(meaning)
}

func keywordMeaning(key string) (m meaning) {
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
func (m meaning) under(first meaning) meaning {
	return meaning{cmp.Or(first.kind, m.kind), cmp.Or(first.role, m.role), first.action || m.action, cmp.Or(first.layout, m.layout)}
}

// within gives the meaning of a heading below another.
func (m meaning) within(outer meaning) meaning {
	if outer.layout == frame {
		outer.layout = 0
	}
	// Below "Dependencies", "Added" and "Removed" are about modules.
	aboutModules := outer.kind == model.KindDependency && m.kind != model.KindSecurity
	// "Other" below "Bug fixes" is more fixes.
	moreOfOuter := m.kind == model.KindOther && outer.kind != "" && outer.kind != model.KindFeature && outer.layout == 0
	if aboutModules || moreOfOuter {
		m.kind = outer.kind
	}
	return outer.under(m)
}
