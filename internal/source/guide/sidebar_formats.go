package guide

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/source"
	"almanac/internal/source/datafile"
	"almanac/internal/textfile"
	"almanac/internal/words"
)

const summaryFile = "SUMMARY.md"

// readSidebar gives the items of the sidebar that the pages' source names, or of a SUMMARY.md among them.
func readSidebar(pages []*page) []*item {
	file := pages[0].File
	name, log := strings.ReplaceAll(file.Source.SidebarFile(), config.VersionSlot, file.Version.Raw), file.Log
	var text string
	switch {
	case name != "" && file.Tag != "":
		data, _ := git.Run(filepath.Dir(name), nil, "show", file.Tag+":./"+filepath.Base(name)) // an old tag may lack it
		text = string(data)
	case name != "":
		text, _ = textfile.ReadPath(name, log)
	case file.Source.Sidebar != nil:
		return navItems(datafile.Value{Node: file.Source.Sidebar}, file.Source.Pos.File)
	case !file.Named && exists(file.FS, summaryFile):
		name = shownPath(file, summaryFile)
		if text, _ = textfile.Read(file.FS, summaryFile, name, log); !listsPages(text) {
			return nil
		}
	default:
		return nil
	}
	if filepath.Ext(name) == ".md" {
		return summaryItems(text, name)
	}
	root := datafile.Parse(text, name, log)
	var items []*item
	switch {
	case toolName(file.Source) == hugo:
		items = menuItems(cmp.Or(root.Get("menu"), root.Get("menus"), root), pages, name)
	case toolName(file.Source) == docusaurus || strings.HasPrefix(filepath.Base(name), "sidebars"):
		items = sidebarsItems(root, name, log)
	case root.IsList():
		items = navItems(root, name)
	default:
		items = navItems(cmp.Or(root.Get("nav"), root.Get("project", "nav"), root.Get("pages")), name)
	}
	if len(items) == 0 && text != "" && file.Tag == "" {
		log.Warn(root.Pos(name), "sidebar", "the file gives no sidebar, so the guides stand as their folders do", "name another file, or list the pages under sidebar")
	}
	return items
}

// navItems reads MkDocs' form, which is also the config's: a list of "page.md", "Title: page.md" and "Title: [more]".
func navItems(nav datafile.Value, file string) (items []*item) {
	for _, value := range nav.List() {
		if !value.IsMap() {
			items = append(items, navItem("", value, file))
		}
		for title, inner := range value.Pairs() {
			items = append(items, navItem(title, inner, file))
		}
	}
	return items
}

func navItem(title string, value datafile.Value, file string) *item {
	it := &item{title: title, target: value.Text(), pos: value.Pos(file)}
	switch {
	case strings.HasPrefix(it.target, "..."): // the rest, in the awesome-pages plugin
		return &item{folder: ".", pos: it.pos}
	case strings.HasSuffix(it.target, "/") && markup.WebURL(it.target) == "" && it.target != "/":
		it.target, it.title, it.items = "", cmp.Or(title, titleOf(it.target)), []*item{{folder: path.Clean(it.target), pos: it.pos}}
	case it.target == "":
		it.items = navItems(value, file)
	}
	// An untitled index page that opens a section stands for it.
	if len(it.items) > 0 && it.items[0].title == "" && slices.Contains([]string{"index.md", "README.md"}, path.Base(it.items[0].target)) {
		it.target, it.items = it.items[0].target, it.items[1:]
	}
	return it
}

var (
	summaryLink    = words.Pattern(`^(\s*)(?:[-*+]\s+|\d+\.\s+)?\[(.*)\]\(\s*<?(.*?)>?\s*\)\s*$`)
	summaryText    = words.Pattern(`^(\s*)[-*+]\s+(.*\S)()\s*$`) // with the groups of a link, and no target
	summaryHeading = words.Pattern(`^#+\s+(.*\S)`)
	htmlComment    = words.Pattern(`(?s)<!--.*?-->`)
)

// listsPages tells a SUMMARY.md that is a sidebar from one that sums something up.
func listsPages(text string) bool {
	lines := slices.DeleteFunc(strings.Split(htmlComment().ReplaceAllString(text, ""), "\n"), func(line string) bool { return strings.Trim(line, " \t-") == "" || line[0] == '#' })
	return 2*lists.Count(lines, summaryLink().MatchString) > len(lines)
}

func isSummary(file *source.File) bool { return file.Name == summaryFile && listsPages(file.Text) }

// summaryItems reads mdBook's form: nested lists of links, in parts that headings name.
func summaryItems(text, file string) []*item {
	type level struct {
		indent int
		*item
	}
	top := &item{}
	open, hasTitle := []level{{-2, top}}, false
	text = htmlComment().ReplaceAllStringFunc(text, func(comment string) string { return strings.Repeat("\n", strings.Count(comment, "\n")) })
	for i, line := range strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n") {
		it, indent := &item{pos: diag.Pos{File: file, Line: i + 1}}, -1
		match := summaryLink().FindStringSubmatch(line)
		if match == nil {
			match = summaryText().FindStringSubmatch(line)
		}
		switch heading := summaryHeading().FindStringSubmatch(line); {
		case match != nil:
			it.title, it.target, indent = match[2], match[3], len(match[1])
		case heading != nil && (hasTitle || len(top.items) > 0):
			it.title = heading[1]
		default:
			if hasTitle = hasTitle || heading != nil; strings.HasPrefix(line, "---") {
				open = open[:1]
			}
			continue
		}
		it.title = markup.Note(strings.Replace(it.title, ". ", `\. `, 1), &markup.Options{Log: new(diag.Log)}).Text
		for open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		parent.items = append(parent.items, it)
		open = append(open, level{indent, it})
	}
	return top.items
}

// sidebarsItems reads Docusaurus' sidebars. Of several, each becomes a heading.
func sidebarsItems(root datafile.Value, file string, log *diag.Log) (items []*item) {
	for name, sidebar := range root.Pairs() {
		title := titleOf(strings.ToLower(innerCapital().ReplaceAllString(strings.TrimSuffix(path.Base(name), "Sidebar"), "$1 $2")))
		items = append(items, &item{title: title, items: categoryItems(sidebar, file, log)})
	}
	if len(items) == 1 {
		return items[0].items
	}
	return items
}

var innerCapital = words.Pattern(`([a-z])([A-Z])`)

func categoryItems(list datafile.Value, file string, log *diag.Log) (items []*item) {
	for _, value := range list.List() {
		it := &item{title: value.Get("label").Text(), pos: value.Pos(file), folder: value.Get("dirName").Text(),
			target: cmp.Or(value.Text(), value.Get("id").Text(), value.Get("link", "id").Text(), markup.WebURL(value.Get("href").Text()))}
		switch {
		case value.IsCode():
			log.Warn(it.pos, "sidebar", "this part of the sidebar is code, which Almanac does not run, so the sidebar lacks it", "write the items out")
		case value.IsMap() && !value.Get("type").Exists() && !value.Get("items").Exists() && it.target == "":
			for title, inner := range value.Pairs() {
				items = append(items, &item{title: title, items: categoryItems(inner, file, log)})
			}
		default:
			if value.Get("link", "type").Is("generated-index") {
				it.list = value.Get("link")
			}
			it.items = categoryItems(value.Get("items"), file, log)
			items = append(items, it)
		}
	}
	return items
}

// menuItems reads the one of Hugo's menus that most pages name, from the site's config and from front matter.
func menuItems(menus datafile.Value, pages []*page, file string) []*item {
	type entry struct {
		*item
		settings datafile.Value
	}
	byMenu, chosen := map[string][]entry{}, "main"
	for _, p := range pages {
		own := cmp.Or(p.Matter.Get("menu"), p.Matter.Get("menus"))
		add := func(menu string, settings datafile.Value) {
			it := &item{title: cmp.Or(settings.Get("name").Text(), p.Label, p.Title), target: p.File.Name, pos: own.Pos(p.File.Path)}
			if byMenu[menu] = append(byMenu[menu], entry{it, settings.Over(p.Matter)}); len(byMenu[menu]) > len(byMenu[chosen]) {
				chosen = menu
			}
		}
		for menu, settings := range own.Pairs() {
			add(menu, settings)
		}
		for _, menu := range own.Texts() {
			add(menu, datafile.Value{})
		}
	}
	entries, index := byMenu[chosen], indexPages(pages)
	for _, settings := range menus.Get(chosen).List() {
		it := &item{title: settings.Get("name").Text(), target: cmp.Or(settings.Get("pageRef").Text(), settings.Get("url").Text()), pos: settings.Pos(file)}
		if markup.WebURL(it.target) == "" && index[path.Clean("./"+it.target)] == nil {
			it.target = ""
		}
		entries = append(entries, entry{it, settings})
	}
	weight := func(e entry) int {
		number, _ := strconv.Atoi(e.settings.Get("weight").Text())
		return cmp.Or(number, unordered)
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(weight(a), weight(b)), cmp.Compare(a.title, b.title)) })
	top := &item{}
	parents := map[string]*item{"": top}
	for _, e := range entries {
		if id := cmp.Or(e.settings.Get("identifier").Text(), e.title); id != "" {
			parents[id] = e.item
		}
	}
	for _, e := range entries {
		name := e.settings.Get("parent").Text()
		if parents[name] == nil {
			parents[name] = &item{title: titleOf(name)}
			top.items = append(top.items, parents[name])
		}
		parents[name].items = append(parents[name].items, e.item)
	}
	return top.items
}
