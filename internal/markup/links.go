package markup

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"almanac/internal/ascii"
	"almanac/internal/model"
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

var unsafeInURL = byteTable(func(c byte) bool { return c <= ' ' || c >= 0x7f || strings.IndexByte(`"<>\`, c) >= 0 })

// WebURL returns the address if it is a well-formed http(s) one, else "".
// Addresses from sources pass through here before they reach a page.
func WebURL(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	if !strings.EqualFold(scheme, "https") && !strings.EqualFold(scheme, "http") || rest == "" || !ascii.IsAlphanumeric(rest[0]) && rest[0] != '[' {
		return ""
	}
	for i := range len(rest) {
		if unsafeInURL[rest[i]] {
			return string(util.URLEscape([]byte(address), false))
		}
	}
	return address
}

// address says where a link may lead: outside the site, inside it, or nowhere.
func (w *writer) address(target string, image bool) (outside, inside string) {
	target = strings.TrimSpace(target)
	if web := WebURL(target); web != "" {
		return web, ""
	}
	parsed, err := url.Parse(target)
	switch {
	case err != nil || target == "":
		return "", ""
	case parsed.Scheme == "mailto":
		return parsed.String(), ""
	case parsed.Scheme != "":
		return "", ""
	case parsed.Host != "":
		return WebURL("https:" + target), ""
	}
	if address := gitLabAddress(w.Repository, target); address != "" {
		return address, ""
	}
	if w.Resolve != nil {
		if inside := w.Resolve(target, image, w.line()); inside != "" {
			return "", inside
		}
	}
	base, err := url.Parse(w.Base)
	if err != nil {
		return "", ""
	}
	return WebURL(base.ResolveReference(parsed).String()), ""
}

// gitLabAddress resolves the targets that GitLab's generated changelogs have: "group/name!12" and "group/name@commit".
func gitLabAddress(own model.Repository, target string) string {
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
func (w *writer) openLink(target string) int {
	outside, inside := w.address(target, false)
	if outside == "" && inside == "" || w.inside("a") {
		return len(w.open)
	}
	w.flush()
	if outside != "" {
		w.links = append(w.links, outside)
	}
	return w.push("a", "href", cmp.Or(outside, inside))
}

// autoLink writes an address that is its own label.
func (w *writer) autoLink(target string, label []byte) {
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
func (w *writer) image(target, description string) {
	outside, inside := w.address(target, true)
	if inside != "" {
		w.markup(`<img src="` + Escape(inside) + `" alt="` + Escape(description) + `" loading="lazy">`)
		w.text = append(w.text, description...)
		return
	}
	w.flush()
	depth := w.openLink(outside)
	w.literal([]byte(cmp.Or(description, "image")))
	w.closeTo(depth)
}
