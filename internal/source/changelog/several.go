package changelog

import (
	"path"
	"slices"
	"strings"

	"almanac/internal/date"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source/note"
	"almanac/internal/version"
	"almanac/internal/words"
)

// This file reads the headings that stand for more than one version:
//
//	## v1.5.0/v0.99.0                        one release with two numbers
//	## `cord`, `plug` 1.0.0 -> 1.1.0         a release of each package
//	## Release (2024-03-28)                  likewise, with the list below it
//	* cord 1.1.0 (minor)

var (
	packageLine   = words.Pattern(`^\s*(?:[*-] )?\x60?(@?[\w./-]+?)\x60?[ @]v?(\d+\.\d+\.\d+[\w.-]*)(?: \((?:major|minor|patch)\))?\s*$`)
	packagesMoved = words.Pattern(`^((?:@?[\w./-]+(?:, | and |, and )?)+):? v?\d+\.\d[\w.-]* (?:->|→|=>) v?(\d+\.\d[\w.-]*)(?: \(?(?:major|minor|patch)\)?)?$`)
)

func ofPackage(name, number string) version.Version {
	v, _ := version.Parse(number)
	v.Raw, v.Package = name+"@"+v.Raw, name
	return v
}

// findPackages fills in the packages of each heading that has them. A heading that only dates such headings is dropped.
func (d *document) findPackages(candidates []releaseHeading) []releaseHeading {
	above := -1 // the last heading without packages
	for i := range candidates {
		h := &candidates[i]
		if h.unversioned && h.block+1 < len(d.blocks) {
			d.readPackageList(h)
		} else if strings.ContainsAny(h.remark, ">→") {
			h.readMovedPackages()
		}
		switch {
		case len(h.packages) == 0:
			above = i
		case h.date == "" && above >= 0 && candidates[above].level < h.level:
			group := &candidates[above]
			h.date = group.date
			if !group.unversioned { // its date was read as a version
				h.date = date.Find(strings.Replace(group.version.Raw, ".", " ", 1), "").ISO
			}
			if h.date != "" && d.blocks[group.block].title != "" {
				group.isFrame, d.blocks[group.block].title = true, ""
			}
		}
	}
	return slices.DeleteFunc(candidates, func(h releaseHeading) bool { return h.isFrame })
}

func (d *document) readPackageList(h *releaseHeading) {
	for _, b := range d.blocks[h.block+1:] {
		matches := lists.Map(lists.Trim(d.lines[b.start:b.end], isFence), packageLine().FindStringSubmatch)
		if b.kind == heading || slices.ContainsFunc(matches, func(match []string) bool { return match == nil }) {
			break
		}
		for _, match := range matches {
			h.packages = append(h.packages, ofPackage(match[1], match[2]))
		}
		h.listed++
	}
	if len(h.packages) > 0 {
		h.version, h.unversioned = h.packages[0], false
	}
}

func (h *releaseHeading) readMovedPackages() {
	if match := packagesMoved().FindStringSubmatch(h.remark); match != nil {
		for name := range strings.FieldsSeq(strings.NewReplacer(",", "", " and ", " ").Replace(match[1])) {
			h.packages = append(h.packages, ofPackage(name, match[2]))
		}
		h.version, h.remark = h.packages[0], ""
	}
}

// maxPackages bounds how often the notes below one heading are read.
const maxPackages = 200

// forPackage keeps the notes that name the package, or none of those that were released with it.
func forPackage(entries []*model.Entry, own version.Version, all []version.Version) []*model.Entry {
	return slices.DeleteFunc(entries, func(entry *model.Entry) bool {
		isNamed := func(v version.Version) bool {
			name := note.ComponentName(v.Package)
			return slices.Contains(entry.Components, name) || slices.Contains(entry.Components, path.Base(name))
		}
		return !isNamed(own) && slices.ContainsFunc(all, isNamed)
	})
}

// takeAliases reads the "/v0.99.0" that follows a version.
func (h *releaseHeading) takeAliases(after string) {
	for strings.HasPrefix(strings.TrimLeft(after, " "), "/") {
		after = strings.TrimLeft(after, " /")
		word := after[:strings.IndexAny(after+" ", " /]")]
		v, ok := version.Parse(word)
		if after = after[len(word):]; !ok || len(v.Numbers) < 2 || v.Package != "" {
			return
		}
		// Two numbers of one series are two branches, and neither stands for the other.
		if v.Number(0) != h.version.Number(0) && (len(h.aliases) == 0 || v.Number(0) != h.aliases[0].Number(0)) {
			h.aliases = append(h.aliases, v)
		}
	}
}

// chooseNumbers lets the second number of each heading lead, if that puts more of the file's releases in order.
func chooseNumbers(headings []releaseHeading) {
	at := slices.IndexFunc(headings, func(h releaseHeading) bool { return len(h.aliases) > 0 })
	if at < 0 {
		return
	}
	swapped, major := slices.Clone(headings), headings[at].aliases[0].Number(0)
	for i, h := range swapped {
		if len(h.aliases) > 0 && h.aliases[0].Number(0) == major {
			swapped[i].version, swapped[i].aliases = h.aliases[0], append([]version.Version{h.version}, h.aliases[1:]...)
		}
	}
	if disorder(swapped) < disorder(headings) {
		copy(headings, swapped)
	}
}

// countSteps counts how often the next heading has lower numbers, and how often higher.
func countSteps(headings []releaseHeading) (down, up int) {
	for i := 1; i < len(headings); i++ {
		if order := slices.Compare(headings[i].version.Numbers, headings[i-1].version.Numbers); order < 0 {
			down++
		} else if order > 0 {
			up++
		}
	}
	return down, up
}

// disorder counts the steps that go against the file's direction.
func disorder(headings []releaseHeading) int {
	down, up := countSteps(headings)
	return min(down, up)
}
