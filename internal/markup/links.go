package markup

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"almanac/internal/git"
	"almanac/internal/words"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// Definitions holds a file's link definitions, which may stand far from the notes that use them.
type Definitions map[string]string

// Add records a definition. The first one of a label counts.
func (d Definitions) Add(label, target string) {
	if key := util.ToLinkReference([]byte(label)); d[key] == "" {
		d[key] = target
	}
}

// Target returns the address that a label stands for, or "".
func (d Definitions) Target(label string) string {
	if len(d) == 0 {
		return ""
	}
	return d[util.ToLinkReference([]byte(label))]
}

type definedContext struct {
	parser.Context
	definitions Definitions
}

func (c definedContext) Reference(label string) (parser.Reference, bool) {
	if target, ok := c.definitions[label]; ok {
		return parser.NewReference([]byte(label), []byte(target), nil), true
	}
	return c.Context.Reference(label)
}

var unsafeInURL = words.NewByteSet(func(c byte) bool { return c <= ' ' || c >= 0x7f || strings.IndexByte(`"<>\`, c) >= 0 })

// WebURL returns the address if it is a well-formed http(s) one, else "".
// Addresses from sources pass through here before they reach a page.
func WebURL(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	if !strings.EqualFold(scheme, "https") && !strings.EqualFold(scheme, "http") || rest == "" || !words.IsAlphanumeric(rest[0]) && rest[0] != '[' {
		return ""
	}
	// What follows a host's colon must be a port: "http://host:PORT" is a placeholder.
	if _, port, ok := strings.Cut(rest[:words.Span(rest, func(c byte) bool { return c != '/' && c != '?' && c != '#' })], ":"); ok &&
		!strings.ContainsAny(port, "@]") && words.Span(port, words.IsDigit) < len(port) {
		return ""
	}
	if unsafeInURL.In(rest) {
		return string(util.URLEscape([]byte(address), false))
	}
	return address
}

// address says where a target leads: outside the site, or to what the returned link will be settled as. Both may be absent.
func (w *Writer) address(target string) (outside string, inside *Link) {
	target = strings.TrimSpace(w.restore(target))
	if web := WebURL(target); web != "" {
		return web, nil
	}
	parsed, err := url.Parse(string(util.URLEscape([]byte(target), false)))
	if err != nil && !strings.Contains(target, "//") {
		parsed, err = url.Parse("./" + string(util.URLEscape([]byte(target), false))) // a colon in a file's name
	}
	switch {
	case err != nil || target == "":
		return "", nil
	case parsed.Scheme == "mailto":
		return parsed.String(), nil
	case parsed.Scheme != "":
		return "", nil
	case parsed.Host != "":
		return WebURL("https:" + target), nil
	}
	if address := gitLabAddress(w.Repository, target); address != "" {
		return address, nil
	}
	if base, err := url.Parse(w.Base); err == nil {
		outside = WebURL(base.ResolveReference(parsed).String())
	}
	return outside, &Link{Path: parsed.Path, Query: parsed.RawQuery, Anchor: parsed.Fragment, Line: w.line(), Outside: outside}
}

// gitLabAddress resolves the targets that GitLab's generated changelogs have: "group/name!12" and "group/name@commit".
func gitLabAddress(own git.Repository, target string) string {
	at := strings.IndexAny(target, "!@")
	if at < 0 || !own.IsGitLab || !strings.Contains(target[:at], "/") {
		return ""
	}
	repository, id := own.Sibling(target[:at]), target[at+1:]
	if number, err := strconv.Atoi(id); err == nil && target[at] == '!' {
		return WebURL(repository.PR(number))
	}
	if len(id) >= 7 && strings.Trim(id, "0123456789abcdef") == "" {
		return WebURL(repository.Commit(id))
	}
	return ""
}

// openLink starts a link if the target is allowed, and returns the depth to close to.
func (w *Writer) openLink(target string, attributes ...string) int {
	outside, inside := w.address(target)
	if outside == "" && inside == nil || w.inside("a") {
		return len(w.open)
	}
	if w.flush(); outside != "" {
		w.links = append(w.links, outside)
	}
	if inside == nil {
		return w.push("a", append([]string{"href", outside}, attributes...)...)
	}
	inside.attributes = string(appendAttributes(nil, attributes))
	w.add(inside)
	w.open = append(w.open, element{tag: "a", link: inside})
	return len(w.open) - 1
}

// autoLink writes an address that is its own label.
func (w *Writer) autoLink(target string, label []byte) {
	w.flush()
	depth := w.openLink(target)
	if len(w.open) == depth {
		// CommonMark takes the placeholder <namespace:name> for a link.
		label = []byte("<" + string(label) + ">")
	}
	w.literal(label)
	w.closeTo(depth)
}

// image shows a picture of the site. One from elsewhere becomes a link, because pages make no remote request.
func (w *Writer) image(target, description string, attributes ...string) {
	outside, inside := w.address(target)
	if w.flush(); inside != nil {
		inside.IsImage, inside.label, inside.attributes = true, description, string(appendAttributes(nil, attributes))
		if w.inside("a") {
			inside.Outside = "" // links do not nest
		}
		w.write(Body{slots: []slot{{0, inside}}}, description)
		return
	}
	depth := w.openLink(outside)
	w.literal([]byte(cmp.Or(description, "image")))
	w.closeTo(depth)
}
