package ancestry

import (
	"fmt"
	"strings"

	"almanac/internal/model"
)

// firstYear tells calendar versions, which skip numbers as a matter of course, from counted ones.
const firstYear = 1900

// Skipped names the versions that the numbers call for between a release and
// its parent, singly or as runs: "v1.2.1", "v1.3.0 to v1.5.0". Where git gave the release, nothing is missing.
func Skipped(release *model.Release) []string {
	parent, v := release.Parent, release.Version
	if parent == nil || release.Line == nil || v.Number(0) >= firstYear || SameFinal(parent, release) || release.Follows != nil {
		return nil
	}
	prefix := v.Raw[:strings.IndexAny(v.Raw, "0123456789")]
	name := func(numbers ...int) string {
		return prefix + strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers[:min(3, max(2, len(v.Numbers)))]), "[]"), " ", ".")
	}
	var missing []string
	addRun := func(first, last int, name func(int) string) {
		switch {
		case first == last:
			missing = append(missing, name(first))
		case first < last:
			missing = append(missing, name(first)+" to "+name(last))
		}
	}
	p, firstPatch := parent.Version, 0
	if p.IsPrerelease() {
		missing = append(missing, name(p.Number(0), p.Number(1), p.Number(2)))
	}
	if parent.Line == release.Line {
		firstPatch = p.Number(2) + 1
	} else if p.Number(0) == v.Number(0) {
		addRun(p.Number(1)+1, v.Number(1)-1, func(minor int) string { return name(v.Number(0), minor, 0) })
	}
	addRun(firstPatch, v.Number(2)-1, func(patch int) string { return name(v.Number(0), v.Number(1), patch) })
	return missing
}
