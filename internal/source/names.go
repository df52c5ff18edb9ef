package source

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"almanac/internal/version"
	"almanac/internal/words"
)

// What files and folders are called, in the languages that projects commonly use.
const (
	changelogWords = `change[-_ ]?logs?|changes|history|news|releases|release[-_ ]?notes?|relnotes|what.?s[-_ ]?new|` +
		`更新日志|更新日誌|变更日志|更新记录|发布说明|変更履歴|更新履歴|リリースノート|변경[-_ ]?(사항|이력)|릴리[스즈][-_ ]?노트|изменения|история[-_ ]изменений|` +
		`(ä|ae)nderungen|(ä|ae)nderungsprotokoll|versionshinweise|cambios|novedades|historial|notas[-_ ]de[-_ ](la[-_ ])?vers\pL+|` +
		`nouveaut.s|historique|notes[-_ ]de[-_ ]version|journal[-_ ]des[-_ ]modifications|mudan.as|altera..es|modifiche|wijzigingen|zmiany`
	notesFolderWords = changelogWords + `|release|notes?|versions?`
	// These hold a project's own pages and notes.
	ownFolderWords = notesFolderWords + `|(.*[-_])?docs?|doku\pL*|documenta\pL+|文档|ドキュメント|문서|документация|content|(web)?site|www|src|source|book|pages|_?posts|` +
		`blog|about|misc|meta|dev|develop(ment|ers?)?|project|community|reference|manual|(user[-_]?)?guides?|static|public|assets|archived?|old|` +
		`(change(log|s)?|news)\.d|(news[-_]?)?fragments|unreleased|upcoming[-_]changes|debian|` +
		`contrib(uting)?|hack|appendix|resources|support|latest|stable|current|en|zh|[a-z]{2}[-_](us|gb|cn|tw|br)|\..*|(version-|release-)?(v\d+|v?\d+\.[\d.x]+|20\d\d)`
	// These hold packages.
	containerWords = `packages|crates|libs?|apps|charts|modules|plugins|pkg|cmd|components|services|projects|upstream`
)

var (
	changelogName   = words.Pattern(`(?i)^(` + changelogWords + `)($|\PL)`)
	changelogFolder = words.Pattern(`(?i)^(` + changelogWords + `)$`)
	notesFolder     = words.Pattern(`(?i)^(` + notesFolderWords + `)$`)
	ownFolder       = words.Pattern(`(?i)^(` + ownFolderWords + `)$`)
	container       = words.Pattern(`(?i)^(` + containerWords + `)$`)
	versionPrefix   = words.Pattern(`(?i)^(` + notesFolderWords + `)[-_ ]`)
	toolText        = words.Pattern(`(?i)(^|/)(tests?/.*|requirements/.*|([^/]*[-_.])?(requirements|constraints)[^/]*|cmakelists|robots|llms|runtime|(licen[cs]e|copying|notice)[^/]*)\.txt$`)
)

// IsChangelogName reports whether a file is named as changelogs are.
func IsChangelogName(name string) bool { return changelogName().MatchString(path.Base(name)) }

// IsChangelogFolder reports the same of a folder. "changelog-git" is more likely a package.
func IsChangelogFolder(name string) bool { return changelogFolder().MatchString(path.Base(name)) }

// IsNotesFolder also takes the names that only sometimes mean release notes, such as "notes".
func IsNotesFolder(dir string) bool { return notesFolder().MatchString(filepath.Base(dir)) }

// IsNoName reports whether a word such as "docs" cannot be a project's name.
func IsNoName(word string) bool { return ownFolder().MatchString(word) }

// VersionInName reads the version of a file such as "v1.2.0.md" or "release-1.2.md".
func VersionInName(name string) (version.Version, bool) {
	base := strings.TrimSuffix(path.Base(name), path.Ext(name))
	v, ok := version.Parse(versionPrefix().ReplaceAllString(base, ""))
	return v, ok && v.Package == "" && len(v.Numbers) > 1 && strings.Contains(base, ".") && (v.Suffix == "" || v.IsPrerelease() && len(v.Numbers) > 2)
}

// foreignMarks are files that tools put into the folders that they fill.
var foreignMarks = []string{".almanac", "pyvenv.cfg", "CACHEDIR.TAG", ".cargo-checksum.json", "modules.txt", "autoload.php"}

// SkipsFolder says why a folder within a source is passed over, or gives "".
func SkipsFolder(fsys fs.FS, folder string) Reason {
	switch name := path.Base(folder); {
	case strings.HasPrefix(name, "."):
		return hidden
	case isDraftSection(fsys, folder):
		return draft
	case name == "node_modules":
		return generated
	}
	for _, mark := range foreignMarks {
		if _, err := fs.Lstat(fsys, path.Join(folder, mark)); err == nil {
			return generated
		}
	}
	return ""
}

var borrowedPath = words.Pattern(`(^|/)(_?vendor|third[-_]party|testdata|golden|(__)?fixtures(__)?)/`)

// IsBorrowed reports whether a path leads through a folder in which projects keep other people's releases and APIs.
func IsBorrowed(name string) bool { return borrowedPath().MatchString(name) }
