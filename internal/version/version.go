// Package version parses and orders the version numbers that changelogs use:
// semver, CalVer, four parts, "1.0rc1", "go1.21rc2" and "pkg@1.2.3".
package version

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/words"
)

// Version is a parsed version. One with no Numbers stands for "Unreleased" and sorts last.
type Version struct {
	Raw     string // as written
	Package string // "core" in "core@1.2.3"
	Numbers []int
	Suffix  string // in lower case: "rc.1" in "1.2.0-RC.1"
	Build   string // "k3s1" in "1.2.0+k3s1"

	isPatch bool // see CountAsPatch
}

// Parse reads a whole string as a version.
func Parse(s string) (Version, bool) {
	v := Version{Raw: s}
	var rest string
	// A date can serve as a version.
	if words.Span(s, words.IsDigit) == 4 && strings.HasPrefix(s[4:], "-") && strings.Trim(s, "0123456789-.") == "" {
		s = strings.ReplaceAll(s, "-", ".")
	}
	if v.Package, rest = cutPackage(s); rest == "" {
		return Version{}, false
	}
	for {
		digits := words.Span(rest, words.IsDigit)
		n, err := strconv.Atoi(rest[:digits])
		if err != nil || len(v.Numbers) == 6 {
			return Version{}, false
		}
		v.Numbers, rest = append(v.Numbers, n), rest[digits:]
		if len(rest) < 2 || rest[0] != '.' || !words.IsDigit(rest[1]) {
			break
		}
		rest = rest[1:]
	}
	// "003" counts the builds before 0.1.
	if len(v.Numbers) == 1 && len(s) > 2 && s[0] == '0' {
		v.Numbers = []int{0, 0, v.Numbers[0]}
	}
	if words.Span(rest, isSuffixByte) < len(rest) || rest != "" && !words.IsAlphanumeric(rest[len(rest)-1]) {
		return Version{}, false
	}
	rest, v.Build, _ = strings.Cut(strings.ToLower(rest), "+")
	v.Suffix = strings.TrimLeft(rest, "-._~")
	// "1.2.x" names a line.
	if v.Suffix == "x" || strings.HasPrefix(v.Suffix, "x.") || strings.HasPrefix(v.Suffix, "x-") {
		return Version{}, false
	}
	return v, true
}

// cutPackage splits "core@v1.2" into "core" and "1.2". The rest is "" when no number follows.
func cutPackage(s string) (name, rest string) {
	for i := range len(s) {
		if !words.IsDigit(s[i]) {
			if !words.IsAlphanumeric(s[i]) && !strings.ContainsRune("@/-_.", rune(s[i])) {
				break
			}
			continue
		}
		prefix := s[:i]
		if prefix == "" || strings.EqualFold(prefix, "v") || strings.EqualFold(prefix, "v.") || prefix == "go" {
			return "", s[i:]
		}
		prefix = strings.TrimSuffix(prefix, "v")
		if digits := words.Span(s[i:], words.IsDigit); strings.ContainsAny(prefix[len(prefix)-1:], "@/-_") && strings.HasPrefix(s[i+digits:], ".") {
			return prefix[:len(prefix)-1], s[i:]
		}
	}
	return "", ""
}

// Key is equal for all spellings of one version: "v1.2", "1.2.0".
func (v Version) Key() string {
	if len(v.Numbers) == 0 {
		return "unreleased"
	}
	key := make([]byte, 0, 24)
	if v.Package != "" {
		key = append(append(key, v.Package...), '@')
	}
	count := len(v.Numbers)
	for count > 3 && v.Numbers[count-1] == 0 {
		count--
	}
	for i := range max(count, 3) {
		if i > 0 {
			key = append(key, '.')
		}
		key = strconv.AppendInt(key, int64(v.Number(i)), 10)
	}
	if v.Suffix != "" {
		key = append(append(key, '-'), strings.Join(fields(v.Suffix), ".")...)
	}
	if v.Build != "" {
		key = append(append(key, '+'), v.Build...)
	}
	return string(key)
}

// String gives the version as written.
func (v Version) String() string { return v.Raw }

// Number returns the i-th number, or 0 past the last.
func (v Version) Number(i int) int {
	if i < len(v.Numbers) {
		return v.Numbers[i]
	}
	return 0
}

// Line names the release line: "1.27" for v1.27.4, "" for Unreleased.
func (v Version) Line() string {
	if len(v.Numbers) == 0 {
		return ""
	}
	return strconv.Itoa(v.Number(0)) + "." + strconv.Itoa(v.Number(1))
}

// OpensLine reports whether v is x.y.0 or one of its pre-releases.
func (v Version) OpensLine() bool {
	return !v.isPost() && !slices.ContainsFunc(v.Numbers[min(2, len(v.Numbers)):], func(n int) bool { return n != 0 })
}

// IsPrerelease reports whether v comes before the version with the same numbers.
func (v Version) IsPrerelease() bool { return v.Suffix != "" && !v.isPost() && !v.isFinal() }

// MayBePatch reports whether v is like "3.5a" or "3.5-2", which some projects put before 3.5 and others after it.
func (v Version) MayBePatch() bool {
	isLetter := len(v.Suffix) == 1 && len(v.Raw) > 1 && words.IsDigit(v.Raw[len(v.Raw)-2])
	return isLetter || v.Suffix != "" && words.Span(v.Suffix, words.IsDigit) == len(v.Suffix)
}

// CountAsPatch puts v after the version with the same numbers. It is for a reader that has seen the project do so.
func (v *Version) CountAsPatch() { v.isPatch = v.Suffix != "" }

// WithoutPackage gives "1.2.3" for "core@1.2.3".
func (v Version) WithoutPackage() Version {
	if v.Package != "" {
		v.Raw, v.Package = v.Raw[len(v.Package)+1:], ""
	}
	return v
}

// Final is the release that a pre-release leads to.
func (v Version) Final() Version { return Version{Package: v.Package, Numbers: v.Numbers} }

func (v Version) isPost() bool {
	return v.isPatch || slices.Contains([]string{"post", "p", "pl", "patch", "hotfix", "sp", "rev"}, v.Suffix[:words.Span(v.Suffix, words.IsLetter)])
}

func (v Version) isFinal() bool {
	return slices.Contains([]string{"final", "release", "ga", "stable", "lts"}, v.Suffix)
}

// Compare orders versions oldest first. Numbers within suffixes count as numbers: rc2 is before rc10.
func Compare(a, b Version) int {
	if len(a.Numbers) == 0 || len(b.Numbers) == 0 {
		return cmp.Compare(min(len(b.Numbers), 1), min(len(a.Numbers), 1))
	}
	for i := range max(len(a.Numbers), len(b.Numbers)) {
		if order := cmp.Compare(a.Number(i), b.Number(i)); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(a.stage(), b.stage()),
		slices.CompareFunc(fields(a.Suffix), fields(b.Suffix), compareField),
		slices.CompareFunc(fields(a.Build), fields(b.Build), compareField),
		cmp.Compare(a.Package, b.Package))
}

func (v Version) stage() int {
	switch {
	case v.isPost():
		return 3
	case !v.IsPrerelease():
		return 2
	case strings.HasPrefix(v.Suffix, "dev"):
		return 0
	}
	return 1
}

// fields cuts "rc.10a" into "rc", "10", "a".
func fields(s string) []string {
	var out []string
	for s != "" {
		n := max(words.Span(s, words.IsDigit), words.Span(s, words.IsLetter))
		if n > 0 {
			out = append(out, s[:n])
		}
		s = s[max(n, 1):]
	}
	return out
}

func compareField(a, b string) int {
	if words.IsDigit(a[0]) && words.IsDigit(b[0]) {
		a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	}
	return cmp.Compare(a, b)
}

func isSuffixByte(c byte) bool { return words.IsAlphanumeric(c) || strings.IndexByte(".-_+~", c) >= 0 }
