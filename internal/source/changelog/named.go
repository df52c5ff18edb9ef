package changelog

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/date"
	"almanac/internal/lists"
	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/version"
)

// This file reads the files that hold one release, or one line of releases, and say so in their name or front matter.

// ownVersion gives the version that a file is named for. Outside a folder of notes, only a plain name such as "v1.2.0.md" counts.
func (d *document) ownVersion() (version.Version, bool) {
	if v, ok := source.VersionInName(d.File.Name); ok {
		return v, true
	}
	if !d.File.IsAskedFor() && !isInNotesFolder(d.File) || source.IsChangelogName(d.File.Name) && !strings.ContainsAny(d.File.Name, "0123456789") {
		return version.Version{}, false
	}
	// "lamp-1.2.0.md" could as well be "upgrading-1.2.0.md".
	v, ok := version.Parse(strings.TrimSuffix(path.Base(d.File.Name), path.Ext(d.File.Name)))
	title := strings.ToLower(d.title())
	isRelease := strings.Contains(title, "release") || strings.HasPrefix(title, strings.ToLower(v.Package)) && strings.Contains(title, v.WithoutPackage().Raw) && len(v.Numbers) > 2
	isOwnHeading := func(b block) bool {
		return b.kind == heading && strings.TrimLeft(strings.TrimPrefix(b.title, v.Package), "-v ") == strings.TrimPrefix(v.WithoutPackage().Raw, "v")
	}
	if ok && v.Package != "" && len(v.Numbers) > 1 && (isRelease || slices.ContainsFunc(d.blocks, isOwnHeading)) && (v.Suffix == "" || len(v.Numbers) > 2) {
		return v.WithoutPackage(), true
	}
	for _, key := range []string{"release", "version"} {
		if v, ok := version.Parse(d.matterValue(key)); ok && (key == "release" || isInNotesFolder(d.File)) {
			return v, true
		}
	}
	return version.Version{}, false
}

func isInNotesFolder(file *source.File) bool {
	return source.IsNotesFolder(filepath.Dir(file.RealPath()))
}

// onlyRelease gives the release of a file that is named after a version and has at most one release heading.
func (d *document) onlyRelease(v version.Version, headings []releaseHeading) releaseHeading {
	h := releaseHeading{version: v, block: -1, line: 1}
	switch {
	case len(headings) > 0 && headings[0].overrules(v):
		h = headings[0]
	case d.hasTitle() && d.Heading(d.blocks[0].title).Kind == "":
		h.block, h.remark = 0, note.PlainTitle(d.blocks[0].title)
		h.date = date.Find(h.remark, d.dateOrder).ISO
	}
	if h.date == "" && h.status == "" {
		h.date = date.Find(d.matterValue("date"), d.dateOrder).ISO
	}
	return h
}

func (h releaseHeading) names(v version.Version) bool {
	return h.version.WithoutPackage().Key() == v.Key()
}

// overrules reports whether a heading says more than the version in its file's name. "1.2.0-rc1" does in CHANGELOG-1.2.md.
// In v1.2.1.md only that version's own heading does, on top or with its date.
func (h releaseHeading) overrules(named version.Version) bool {
	if len(named.Numbers) < 3 {
		return h.version.Line() == named.Line()
	}
	return h.names(named) && len(h.version.Numbers) > 2 && (h.block <= 1 || h.isUnmistakable())
}

// releasesOfNamed gives the releases of a file that is named after a version. It holds that version, whatever
// it is compared with, and others only where each has a heading like that version's own.
func (d *document) releasesOfNamed(v version.Version, headings []releaseHeading) []releaseHeading {
	headings = slices.DeleteFunc(headings, func(h releaseHeading) bool { return h.isAbout() && h.version.Key() != v.Key() && h.date == "" })
	own := lists.Count(headings, func(h releaseHeading) bool { return h.names(v) })
	if len(headings) > 1 && (len(v.Numbers) < 3 || own > 0 && own < len(headings)) {
		return headings
	}
	return []releaseHeading{d.onlyRelease(v, headings)}
}

// claimText gives the text above the first heading to the release that the file is named for. In the file of
// a whole line, such as "CHANGELOG-1.18.md", it does so only for text with sections: a mere preface is about the file.
func (d *document) claimText(v version.Version, headings []releaseHeading) []releaseHeading {
	if len(headings) == 0 || headings[0].block <= 0 {
		return headings
	}
	above := d.blocks[d.titleEnd():headings[0].block]
	isSection := func(b block) bool {
		return b.kind == heading && b.level < labelLevel && d.Heading(b.title).Layout != note.Contents
	}
	if len(above) == 0 || len(v.Numbers) < 3 && strings.Contains(strings.ToLower(path.Base(d.File.Name)), "change") && !slices.ContainsFunc(above, isSection) {
		return headings
	}
	top := releaseHeading{version: v, block: d.titleEnd() - 1, line: 1}
	if at := slices.IndexFunc(headings, func(h releaseHeading) bool { return h.names(v) }); at >= 0 {
		top.version, top.isPreface = headings[at].version, true
	} else if !slices.ContainsFunc(headings, func(h releaseHeading) bool { return !h.version.IsPrerelease() }) {
		return headings // the line has not been released
	}
	return append([]releaseHeading{top}, headings...)
}
