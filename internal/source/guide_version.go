package source

import (
	"almanac/internal/version"
	"almanac/internal/words"
)

var (
	namedVersion = words.Pattern(`(?i)^(next|main|master|dev|devel|nightly|unreleased|latest|stable|current)$`)
	anyPatch     = words.Pattern(`(\.[xX])+$`)
)

// GuideVersion reads the name of a version of guides, which may also be a line such as "2.x" or a word such as "next".
func GuideVersion(name string) (version.Version, bool) {
	v, ok := version.Parse(anyPatch().ReplaceAllString(name, ".0"))
	if !ok {
		v = version.Version{}
	}
	v.Raw = name
	return v, ok || namedVersion().MatchString(name)
}
