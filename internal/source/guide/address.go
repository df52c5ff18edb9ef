package guide

import (
	"cmp"
	"net/url"
	"path"
	"strings"
	"unicode"

	"almanac/internal/config"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

// tool holds how another generator turns files into addresses.
type tool struct {
	landings  []string // the names of the page that stands for its folder, the best first
	asFolders bool     // by default a page is a/b/index.html, and not a/b.html
	// route gives a page's address without an extension, from its manual's folder. One with a leading slash is from the site's root.
	route func(*page) string
	// folder gives the same of a folder.
	folder     func(dir string, from *config.Source) string
	taxonomies []string // the keys of front matter whose values get lists of pages
}

// The dialects whose sites have a structure of their own.
const (
	mkDocs     = "mkdocs"
	hugo       = "hugo"
	mdBook     = "mdbook"
	docusaurus = "docusaurus"
)

var (
	ownTool = &tool{landings: []string{"index", "_index", "readme"}, route: slugRoute, folder: asWritten}
	tools   = map[string]*tool{
		mkDocs:     {landings: []string{"index", "readme"}, asFolders: true, route: (*page).stem, folder: asWritten},
		mdBook:     {landings: []string{"index", "readme"}, route: (*page).stem, folder: asWritten},
		hugo:       {landings: []string{"_index", "index"}, asFolders: true, route: hugoRoute, folder: hugoFolder, taxonomies: []string{"tags", "categories"}},
		docusaurus: {landings: []string{"index", "readme"}, asFolders: true, route: docusaurusRoute, folder: docusaurusFolder, taxonomies: []string{"tags"}},
	}
)

func toolName(from *config.Source) string { return strings.TrimSuffix(from.Dialect, "-macros") }

// isPlaced reports whether the config says where a source's guides stand. Their names are then kept as written.
func isPlaced(from *config.Source) bool { return from.At != "" || from.Addresses != "" }

func toolOf(from *config.Source) *tool {
	if known := tools[toolName(from)]; known != nil && isPlaced(from) {
		return known
	}
	return ownTool
}

func asWritten(dir string, _ *config.Source) string  { return dir }
func hugoFolder(dir string, _ *config.Source) string { return urlize(dir) }

// stem is the file's name without its extension, or that of its folder with a final slash.
func (p *page) stem() string {
	if p.isLanding {
		return p.dir() + "/"
	}
	return p.name
}

// slugRoute lets a slug stand for the last part of the address, or with a leading slash for all of it.
func slugRoute(p *page) string {
	switch own := p.Matter.Get("slug").Text(); {
	case own == "":
		return p.stem()
	case strings.HasPrefix(own, "/"):
		return "." + own
	default:
		return path.Join(path.Dir(path.Clean(p.stem())), own)
	}
}

func hugoRoute(p *page) string {
	if own := p.Matter.Get("url").Text(); own != "" {
		return "/" + own
	}
	if strings.HasPrefix(path.Base(p.name), "_index") {
		return urlize(p.stem())
	}
	section, _, _ := strings.Cut(p.name, "/")
	if pattern := p.File.Source.Permalinks[section]; pattern != "" {
		return "./" + urlize(permalink(pattern, p))
	}
	return urlize(slugRoute(p))
}

var permalinkToken = words.Pattern(`:[a-z]+`)

// permalink fills in a pattern such as /:section/:year/:slug/.
func permalink(pattern string, p *page) string {
	date := append(strings.FieldsFunc(p.Matter.Get("date").Text(), func(r rune) bool { return !unicode.IsDigit(r) }), "0001", "01", "01")
	dir, name := path.Split(path.Clean(p.stem()))
	section, _, _ := strings.Cut(dir, "/")
	own, title := p.Matter.Get("slug").Text(), strings.ReplaceAll(p.Matter.Get("title").Text(), "/", "-")
	values := map[string]string{
		":year": date[0], ":month": date[1], ":day": date[2], ":section": section, ":sections": dir, ":title": title, ":slug": cmp.Or(own, title),
		":filename": name, ":contentbasename": name, ":slugorfilename": cmp.Or(own, name), ":slugorcontentbasename": cmp.Or(own, name),
	}
	return permalinkToken().ReplaceAllStringFunc(pattern, func(token string) string { return cmp.Or(values[token], token) })
}

// urlize is Hugo's: lower case, a dash for spaces, and no punctuation.
func urlize(route string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M) || strings.ContainsRune("./_-+~@", r) {
			return unicode.ToLower(r)
		}
		return -1
	}, strings.Join(strings.Fields(route), "-"))
}

var (
	numberPrefix = words.Pattern(`^(\d+)\s*[-_.]+\s*([^-_.\s].*)$`)
	notAPrefix   = words.Pattern(`^\d+[-_.]\d`) // a date or a version
	datePrefix   = words.Pattern(`(^|/)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]`)
)

// cutNumber splits Docusaurus' "02-install" into its place and its name.
func cutNumber(name string) (number, rest string) {
	if match := numberPrefix().FindStringSubmatch(name); match != nil && !notAPrefix().MatchString(name) {
		return match[1], match[2]
	}
	return "", name
}

func isBlog(from *config.Source) bool { return path.Base(from.At) == "blog" }

func docusaurusFolder(dir string, from *config.Source) string {
	if isBlog(from) {
		return datePrefix().ReplaceAllString(dir, "$1$2/$3/$4/")
	}
	parts := strings.Split(dir, "/")
	for i := range parts {
		_, parts[i] = cutNumber(parts[i])
	}
	return strings.Join(parts, "/")
}

// id is what Docusaurus' sidebars call a page.
func (p *page) id() string {
	dir, name := path.Split(docusaurusFolder(p.name, p.File.Source))
	return dir + cmp.Or(p.Matter.Get("id").Text(), name)
}

func docusaurusRoute(p *page) string {
	switch own := p.Matter.Get("slug").Text(); {
	case strings.HasPrefix(own, "/") || own != "" && isBlog(p.File.Source):
		return "./" + own
	case own != "":
		return path.Join(docusaurusFolder(p.dir(), p.File.Source), own)
	case p.isLanding:
		return docusaurusFolder(p.stem(), p.File.Source)
	}
	return p.id()
}

// address gives the URL of a route. One that ends in a slash is a folder's.
func (m *manual) address(route string, from *config.Source) string {
	folder := m.Folder
	if strings.HasPrefix(route, "/") {
		folder = ""
	}
	asFolder := from.Addresses == "folders" || from.Addresses == "" && toolOf(from).asFolders
	if clean := path.Clean("/" + route); !asFolder && clean != "/" && !strings.HasSuffix(route, "/") && path.Ext(route) != ".html" {
		route += ".html"
	}
	return model.PageAt(folder + path.Clean("/" + route)[1:])
}

// redirects lead to a page from the addresses that its front matter lists as former ones.
func (m *manual) redirects(p *page) (redirects []model.Redirect) {
	former := append(p.Matter.Get("aliases").Texts(), p.Matter.Get("redirect_from").Texts()...)
	if !isPlaced(p.File.Source) && p.Matter.Get("slug").Text() != "" {
		former = append(former, "/"+m.address(slugRoute(p), p.File.Source))
	}
	beside := path.Dir(strings.TrimSuffix(p.URL, "/index.html"))
	for _, alias := range former {
		if !strings.HasPrefix(alias, "/") {
			alias = path.Join(beside, alias)
		}
		redirects = append(redirects, model.Redirect{From: model.PageAt(alias), To: p.URL})
	}
	// The list of a tag's pages becomes a search for it.
	for _, key := range toolOf(p.File.Source).taxonomies {
		for _, term := range p.Matter.Get(key).Texts() {
			list := path.Join(m.Folder, key, urlize(term))
			redirects = append(redirects, model.Redirect{From: model.PageAt(list), To: model.SearchURL + "?q=" + url.QueryEscape(term)})
		}
	}
	if stem := path.Base(p.name); !isPlaced(p.File.Source) && !p.isLanding && slug.File(stem) != slug.Distinct(stem) {
		redirects = append(redirects, model.Redirect{From: path.Join(path.Dir(p.URL), slug.File(stem)+".html"), To: p.URL})
	}
	return redirects
}

// nameOf is a file's name without its extension, and without the site's language where Hugo has that: "a/b" of "a/b.en.md".
func nameOf(file string, from *config.Source, language string) string {
	if toolName(from) == hugo {
		return strings.TrimSuffix(document.Stem(file), "."+strings.ToLower(cmp.Or(language, "en")))
	}
	return document.Stem(file)
}
