package guide

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/source"
	"almanac/internal/source/datafile"
	"almanac/internal/source/document"
)

// The reasons that a Markdown file is no page.
const (
	isSidebar  source.Reason = "a sidebar"
	isPartial  source.Reason = "a part of other pages"
	isUnlisted source.Reason = "not in SUMMARY.md"
)

// withheld says why a file is no page of its own, or gives "".
func (r *contentReader) withheld(file *source.File) source.Reason {
	switch name := toolName(file.Source); {
	case file.Named:
	case isSummary(file):
		return isSidebar
	case name == docusaurus && strings.Contains("/"+file.Name, "/_"), name == hugo && (isHeadless(file.Text) || r.isInHeadless(file, path.Dir(file.Name))):
		return isPartial
	}
	return ""
}

// matterOf gives a text's front matter. Its mistakes are reported when it is read as a page.
func matterOf(text string) datafile.Value {
	matter, _, _, _ := document.FrontMatter(&source.File{Text: text, Log: new(diag.Log)})
	return matter.Value
}

// isHeadless reports whether a page's front matter, or that key of it, tells Hugo not to publish it.
func isHeadless(text string, within ...string) bool {
	if start := text[:min(len(text), 2000)]; !strings.Contains(start, "headless") && !strings.Contains(start, "render") {
		return false
	}
	settings := matterOf(text).Get(within...)
	render := cmp.Or(settings.Get("build", "render"), settings.Get("_build", "render"))
	return settings.Get("headless").Is("true") || render.Is("never") || render.Is("false")
}

// isInHeadless reports whether a folder, or one above it, is a bundle or a section whose pages Hugo does not publish.
func (r *contentReader) isInHeadless(file *source.File, dir string) bool {
	if dir == "." {
		return false
	}
	return r.headless.Get([2]any{file.FS, dir}, func() bool {
		bundle, _ := fs.ReadFile(file.FS, path.Join(dir, "index.md")) // most folders lack one or both
		section, _ := fs.ReadFile(file.FS, path.Join(dir, "_index.md"))
		return isHeadless(string(bundle)) || isHeadless(string(section), "cascade") || r.isInHeadless(file, path.Dir(dir))
	})
}
