package crosslink

import (
	"strconv"
	"strings"

	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/words"
)

// role is the set of parts that a common word plays around a version.
type role uint32

const (
	roleTime      role = 1 << iota // "since 1.2"
	roleTimeFirst                  // makes the next word one: "prior to 1.2", "as of 1.2"
	roleVersion                    // "in version 1.2"
	roleArticle
	roleOwnNoun // "a 1.2 regression"
	roleRange   // "1.2 and 1.3"
	roleUnit    // "in 1.5 seconds"
	roleUpdate
	roleDowngrade
	roleFiller // "etcd server was updated to 1.2"
	roleLimit  // "older than 1.2"
)

var roles = words.NewRoles(map[role]string{
	roleTime:      "in since until till before after",
	roleTimeFirst: "prior as starting beginning compared upgrading upgrades downgrading regression regressions regressed backported reverts",
	roleVersion:   "version versions release releases",
	roleArticle:   "a an the",
	roleOwnNoun:   "regression regressions release releases",
	roleRange:     "and or to through",
	roleUnit:      "s ms second seconds minute minutes hour hours times percent kb mb gb kib mib gib cores",
	roleUpdate: "update updates updated updating upgrade upgrades upgraded bump bumps bumped build builds built compile compiled " +
		"switch switched moves installs default supported",
	roleDowngrade: "downgrade downgrades downgraded revert reverts reverted",
	roleFiller:    "to from at is was has have been now the server image images library side binary toolchain remains unchanged dependency",
	roleLimit:     "from than least before since minimum",
})

// findVersions tells, by words.ID, which words may hold a version.
func findVersions(vocabulary *words.Vocabulary) []bool {
	isVersion := make([]bool, len(vocabulary.Words))
	for id, word := range vocabulary.Words {
		_, number := splitVersion(word.Text)
		isVersion[id] = number != ""
	}
	return isVersion
}

// splitVersion cuts "go1.22" into "go" and "1.22", and "v1.2" into "" and "1.2". The number is "" if there is none.
func splitVersion(word string) (name, number string) {
	dot := strings.IndexByte(word, '.')
	if dot < 1 || !words.IsDigit(word[dot-1]) || !words.IsDigit(word[dot+1]) {
		return "", ""
	}
	name = strings.TrimRight(word[:dot], "0123456789")
	number = word[len(name):]
	if name == "v" || name == "V" {
		return "", number
	}
	return strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(name, "-v"), "-")), number
}

// parseVersion also reads a line, "1.2.x", as "1.2".
func parseVersion(number string) (version.Version, bool) {
	return version.Parse(strings.TrimSuffix(number, ".x"))
}

// resolve finds the release that a version names. Two numbers name a line, unless a release is written so.
func resolve(project *model.Project, v version.Version) (release *model.Release, url string) {
	release = project.Release(v)
	if _, err := strconv.Atoi(v.Suffix); release == nil && err == nil {
		// A packager's revision: 3.5.9-0.
		release = project.Release(version.Version{Numbers: v.Numbers})
	}
	if len(v.Numbers) == 2 && v.Suffix == "" && (release == nil || len(release.Version.Numbers) > 2) {
		name := v.Line()
		for _, line := range project.Lines {
			if line.Name == name {
				return nil, line.URL
			}
		}
	}
	if release == nil {
		return nil, ""
	}
	return release, release.URL
}
