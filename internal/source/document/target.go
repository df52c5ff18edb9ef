package document

import (
	"net/url"
	"strconv"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
)

// Target is where a link leads, in terms of the sources. It stands in the HTML until Link knows the page.
type Target struct {
	File     string // with slashes, from the folder of the file that links; "" for that file itself
	Anchor   string
	Version  string // the link leads to this release of the file's project
	Fallback string // the address to use if the file is not among the sources
	Line     int    // of the link
}

// targetPrefix cannot come from a source: markup writes no link into the site but those that readers give it.
const targetPrefix = model.Up + "?"

// ParseTarget reads a relative link of the file. Its fallback is the file's origin.
func ParseTarget(link string, file *source.File, line int) Target {
	parsed, err := url.Parse(link)
	if err != nil {
		return Target{File: link, Line: line}
	}
	target := Target{File: parsed.Path, Anchor: parsed.Fragment, Line: line}
	if base, err := url.Parse(file.Origin().URL); err == nil && target.File != "" {
		target.Fallback = markup.WebURL(base.ResolveReference(parsed).String())
	}
	return target
}

// Href is the target as the value of an href attribute.
func (t Target) Href() string {
	parts := []string{t.File, t.Anchor, t.Version, t.Fallback, strconv.Itoa(t.Line)}
	for i, part := range parts {
		parts[i] = url.QueryEscape(part)
	}
	return targetPrefix + strings.Join(parts, "/")
}

// Link gives the HTML of a link to the target.
func (t Target) Link(label string) string {
	return `<a href="` + t.Href() + `">` + markup.Escape(label) + "</a>"
}

func parseHref(href string) (Target, bool) {
	if anchor, ok := strings.CutPrefix(href, "#"); ok {
		return Target{Anchor: anchor}, true
	}
	encoded, ok := strings.CutPrefix(href, targetPrefix)
	if !ok {
		return Target{}, false
	}
	var parts [5]string
	for i := range parts {
		parts[i], encoded, _ = strings.Cut(encoded, "/")
		parts[i], _ = url.QueryUnescape(parts[i])
	}
	line, _ := strconv.Atoi(parts[4])
	return Target{File: parts[0], Anchor: parts[1], Version: parts[2], Fallback: parts[3], Line: line}, true
}

// Targets lists the targets in a piece of HTML.
func Targets(html string) []Target {
	var targets []Target
	replaceTargets(html, func(target Target) string {
		targets = append(targets, target)
		return ""
	})
	return targets
}

// replaceTargets puts an address in the place of each target. A link whose address is "" becomes text.
func replaceTargets(html string, address func(Target) string) string {
	const attribute = ` href="`
	var out strings.Builder
	written := 0
	for at := 0; ; {
		found := strings.Index(html[at:], attribute)
		if found < 0 {
			break
		}
		start := at + found + len(attribute)
		at = start + strings.IndexByte(html[start:], '"')
		target, ok := parseHref(html[start:at])
		if !ok {
			continue
		}
		if href := address(target); href != "" {
			out.WriteString(html[written:start])
			out.WriteString(markup.Escape(href))
			written = at
			continue
		}
		out.WriteString(html[written:strings.LastIndexByte(html[:start], '<')])
		at += strings.IndexByte(html[at:], '>') + 1
		end := at + strings.Index(html[at:], "</a>")
		out.WriteString(html[at:end])
		at, written = end, end+len("</a>")
	}
	if written == 0 {
		return html
	}
	out.WriteString(html[written:])
	return out.String()
}
