package dialect

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/words"
)

// byTable writes what Hugo's, Docsy's and other common shortcodes mean, and MDX's components. It reports false if the call lacks what that needs.
func (c *call) byTable(name string) bool {
	switch name {
	case "param":
		return c.param()
	case "ref", "relref":
		return c.ref()
	case "readfile", "include":
		return c.readFile()
	}
	if c.inCode {
		return false
	}
	switch name {
	case "alert", "pageinfo", "admonition", "callout", "notice", "hint", "aside", "note", "tip", "info", "important", "warning", "caution", "danger":
		return c.callout()
	case "details", "expand", "collapse":
		return c.fold()
	case "tabs", "tabpane":
		return c.around((*markup.Writer).Tabs)
	case "tab", "tabitem":
		return c.tab()
	case "figure", "imgproc", "img", "image", "themedimage":
		return c.figure()
	case "highlight", "code", "codeblock", "mermaid":
		return c.code()
	case "link":
		return c.link()
	case "card", "blocks/cover", "blocks/lead", "blocks/section", "blocks/feature":
		return c.card()
	case "cardpane", "cards", "columns", "column", "steps", "center", "zoom":
		return c.wrapper()
	case "comment", "head":
		return c.comment()
	case "toc", "tocinline", "doccardlist", "children", "section", "blocks/link-down":
		return c.pair == 0 // pages list their sections, and a folder's page lists its guides
	}
	if embed, ok := embeds[name]; ok {
		return c.elsewhere(embed.title, embed.address)
	}
	// Such as "linuxtab".
	if label, isTab := strings.CutSuffix(name, "tab"); isTab && c.outer != nil && c.outer.name == "tabs" {
		c.args["0"] = cmp.Or(c.args["0"], capitalised(strings.Trim(label, "-_")))
		return c.tab()
	}
	return false
}

// variesBySite lists the names that sites use for different things, so that their own template knows better.
var variesBySite = strings.Fields("readfile include code img image link card cards section children")

// shortcode tries the theme's template, the table and the Hugo site's own template.
func (c *call) shortcode() bool {
	if c.isEnd {
		return c.unknown()
	}
	if c.args == nil {
		c.args = parseArguments(c.arguments)
	}
	if themes := c.Shortcodes.find(c.name, true); themes != nil {
		err := c.run(themes)
		if err != nil {
			c.Log.Error(c.pos(), "bad-template", fmt.Sprintf("%s fails: %v", themes.path, err), "correct the template")
		}
		return err == nil || c.wrapper()
	}
	name, own := strings.ToLower(c.name), c.Shortcodes.find(c.name, false)
	var failure error
	byOwn := func() bool {
		if own == nil || c.syntax != shortcode {
			return false
		}
		failure = c.run(own)
		return failure == nil
	}
	if isOwnFirst := slices.Contains(variesBySite, name); isOwnFirst && byOwn() || c.byTable(name) || !isOwnFirst && byOwn() {
		return true
	}
	outcome := "is shown as text"
	if c.pair > 0 {
		outcome = "only its content is shown"
	}
	if failure != nil {
		reason := failure.Error()
		outcome += fmt.Sprintf(" (%s: %s)", own.path, strings.TrimSpace(reason[strings.LastIndex(reason, ": ")+1:]))
	}
	if !c.isExplained {
		warnOfUnknown(c.Log, c.pos(), c.named(), outcome)
	}
	return c.pair > 0 && c.card()
}

// inner expands what stands between the call and its end, without the indentation that its lines share.
func (c *call) inner() output {
	if c.content != nil || c.pair == 0 {
		return *cmp.Or(c.content, new(output))
	}
	var out output
	end := c.tokens[c.pair]
	if c.nesting++; c.nesting > markup.MaxNesting {
		c.Log.Error(c.pos(), "limit", "shortcodes nest too deep", "split them up")
	} else {
		c.parent = c
		c.expand(&out, c.index+1, c.pair, c.end, end.start, c.lineAfter(c.token))
		c.parent = c.outer
	}
	c.nesting--
	out = dedent(out, strings.Contains(c.out.prefix(), ">"))
	c.content, c.tookPair = &out, true
	return out
}

func dedent(in output, isQuoted bool) (out output) {
	lines, blanks := slices.Collect(strings.Lines(string(in.text))), " \t"
	if isQuoted {
		blanks += ">"
	}
	shared := len(in.text)
	for i, line := range lines {
		if content := strings.TrimLeft(line, blanks); i > 0 && strings.TrimSpace(content) != "" {
			shared = min(shared, len(line)-len(content))
		}
	}
	for i, line := range lines {
		content := strings.TrimLeft(line, blanks)
		if i > 0 && strings.TrimSpace(content) != "" {
			content = line[shared:]
		}
		if len(out.text) > 0 || content != "\n" {
			out.write(content, in.lines[i], 0)
		}
	}
	return out
}

// around inserts a block that holds the call's content.
func (c *call) around(write func(w *markup.Writer, content func())) bool {
	if c.pair == 0 {
		return false
	}
	footnotes := c.takeFootnotes()
	inner := c.inner()
	c.insert(true, func(w *markup.Writer) { write(w, func() { w.Markdown(string(inner.text), inner.lines) }) })
	if footnotes != "" && c.outer != nil {
		c.write(footnotes)
	} else if footnotes != "" {
		c.write("\n" + footnotes)
	}
	return true
}

var footnoteMark = words.Pattern(`\[\^[\w-]+\]`)

// takeFootnotes moves the marks of the page's footnotes out of the content, which is parsed by itself and would lose them.
func (c *call) takeFootnotes() (marks string) {
	inner := string(c.inner().text)
	if !strings.Contains(inner, "[^") {
		return ""
	}
	c.content.text = []byte(footnoteMark().ReplaceAllStringFunc(inner, func(mark string) string {
		if strings.Contains(inner, mark+":") || !strings.Contains(c.text, "\n"+mark+":") {
			return mark
		}
		marks += mark
		return ""
	}))
	return marks
}

func (c *call) callout() bool {
	callout := markup.Callout{Kind: c.args.get("type", "color", "severity", "style", "variant"), Title: c.args.get("title", "header")}
	for _, word := range append(c.args.positional(), c.name) {
		if markup.IsCallout(word) {
			callout.Kind = cmp.Or(callout.Kind, word)
		} else if word != c.name {
			callout.Title = cmp.Or(callout.Title, word)
		}
	}
	if text := c.args.get("text", "content"); c.pair == 0 && text != "" {
		return c.insert(true, func(w *markup.Writer) { w.Callout(callout, func() { w.Markdown(text, nil) }) })
	}
	callout.Untitled = callout.Title == "" && (c.name == "pageinfo" || !markup.IsCallout(callout.Kind))
	return c.around(func(w *markup.Writer, content func()) { w.Callout(callout, content) })
}

var summaryTag = words.Pattern(`(?s)^\s*<summary>(.*?)</summary>`)

func (c *call) fold() bool {
	callout := markup.Callout{Kind: "details", Title: c.args.get("summary", "title", "0"), Folds: true, Open: c.args.has("open")}
	if match := summaryTag().FindSubmatch(c.inner().text); match != nil {
		callout.Title, c.content.text = strings.TrimSpace(string(match[1])), c.content.text[len(match[0]):]
	}
	return c.around(func(w *markup.Writer, content func()) { w.Callout(callout, content) })
}

func (c *call) tab() bool {
	set := cmp.Or(c.outer, &call{})
	label := cmp.Or(c.args.get("label", "header", "name", "title", "tabname"), set.labelOf(c.args["value"]), c.args.get("value", "0"))
	set.tabs++
	language := cmp.Or(c.args.get("codelang", "lang"), set.args["lang"])
	// Docsy's tabs hold code unless they say otherwise.
	isCode := c.args["codelang"] != "" || set.name == "tabpane" && !set.args.has("text") && !c.args.has("text") && set.args["code"] != "false" && c.text[c.start+2] == '<'
	if set.args.has("langequalsheader") {
		language = cmp.Or(language, label)
	}
	isDefault := c.args.has("default") || c.args["value"] != "" && c.args["value"] == set.args["defaultvalue"]
	switch {
	case c.pair == 0:
		return c.args.has("disabled") && c.insert(true, func(w *markup.Writer) { w.Within(func() { w.Phrase(label) }, "p", "class", "heading") })
	case isCode:
		listing := markup.Listing{Code: string(c.inner().text), Language: language}
		return c.insert(true, func(w *markup.Writer) { w.Tab(label, isDefault, func() { w.Listing(listing) }) })
	}
	return c.around(func(w *markup.Writer, content func()) { w.Tab(label, isDefault, content) })
}

var (
	objectLiteral = words.Pattern(`\{[^{}]*\}`)
	objectField   = words.Pattern(`(\w+)["']?\s*:\s*((?:require|useBaseUrl)\([^)]*\)|"[^"]*"|'[^']*'|[\w$]+)`)
)

// fieldsOf reads the plain fields of a JavaScript object, with their values as written.
func fieldsOf(object string) arguments {
	fields := arguments{}
	for _, match := range objectField().FindAllStringSubmatch(object, -1) {
		fields[match[1]] = match[2]
	}
	return fields
}

// labelOf gives the label that a set of tabs lists for its next tab, as items="a,b" or values={[{label, value}]}.
func (c *call) labelOf(value string) string {
	for _, object := range objectLiteral().FindAllString(c.args["values"], -1) {
		if fields := fieldsOf(object); strings.Trim(fields["value"], `"'`) == value {
			return strings.Trim(fields["label"], `"'`)
		}
	}
	if items := strings.Split(c.args["items"], ","); c.tabs < len(items) {
		return strings.Trim(items[c.tabs], " \n\"'[]{}")
	}
	return ""
}

func (c *call) figure() bool {
	image := markup.Image{Address: c.args.get("src", "img", "0"), Description: c.args.get("alt", "caption", "title"), Width: c.args["width"], Height: c.args["height"]}
	images := []markup.Image{image}
	if sources := fieldsOf(c.args["sources"]); len(sources) > 0 {
		images = []markup.Image{image, image}
		for i, scheme := range []string{"light", "dark"} {
			address, _ := c.evaluate(sources[scheme])
			images[i].Address = address + "#only-" + scheme
		}
	} else if image.Address == "" || image.Address[0] == '{' {
		return false
	}
	parts := []string{c.args["title"], c.args["caption"], strings.TrimSpace(string(c.inner().text)), c.args["attr"]}
	caption, link := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · "), c.args["link"]
	return c.insert(true, func(w *markup.Writer) {
		w.Figure(caption, func() {
			w.Link(link, func() {
				for _, image := range images {
					w.Image(image)
				}
			})
		})
	})
}

func (c *call) listing(listing markup.Listing) bool {
	listing.Code = strings.TrimRight(listing.Code, " \n")
	return c.insert(true, func(w *markup.Writer) { w.Listing(listing) })
}

func (c *call) code() bool {
	if c.pair == 0 {
		return c.readFileAs(true)
	}
	for key, value := range parseArguments(strings.ReplaceAll(c.args["1"], ",", " ")) {
		c.args[key] = cmp.Or(c.args[key], value)
	}
	language := cmp.Or(c.args.get("language", "lang", "0"), strings.TrimPrefix(c.args["classname"], "language-"))
	if strings.EqualFold(c.name, "mermaid") {
		language = "mermaid"
	}
	code := string(c.inner().text)
	if strings.HasPrefix(code, "```") {
		return c.wrapper()
	}
	return c.listing(listingOf(code, language, c.args))
}

func (c *call) readFile() bool {
	language := strings.TrimPrefix(path.Ext(c.args.get("file", "path", "0")), ".")
	return c.readFileAs(c.args.has("code") || markup.IsLanguage(language) && !slices.Contains([]string{"md", "markdown", "html", "txt"}, language))
}

func (c *call) readFileAs(isCode bool) bool {
	name := c.args.get("file", "path", "0")
	if name == "" || c.pair > 0 {
		return false
	}
	file, ok := c.read(name, true)
	if ok && isCode && !c.inCode {
		return c.listing(markup.Listing{Code: file.Text, Language: cmp.Or(c.args.get("lang", "language"), strings.TrimPrefix(path.Ext(name), "."))})
	}
	return ok && c.place(file, name, nil)
}

func (c *call) param() bool {
	value, ok := c.Variable(c.args["0"])
	if !ok {
		c.isExplained = true
		c.Log.Warn(c.pos(), "unknown-syntax", c.named()+" has no value, and is shown as text", "add it to the source's variables")
	}
	return ok && c.writeText(value)
}

// ref leaves the path to the link resolver.
func (c *call) ref() bool {
	target := c.args.get("path", "0")
	return target != "" && c.write(strings.ReplaceAll(target, " ", "%20"))
}

func (c *call) link() bool {
	target, label := c.args.get("to", "href", "url"), cmp.Or(strings.TrimSpace(string(c.inner().text)), c.args.get("text", "title"))
	return target != "" && target[0] != '{' && label != "" && c.insert(false, func(w *markup.Writer) { w.Link(target, func() { w.Phrase(label) }) })
}

// card shows the texts among a call's arguments, then its content.
func (c *call) card() bool {
	title, target := c.args.get("title", "header", "label", "summary"), c.args.get("link", "href", "url", "to")
	texts := []string{c.args["subtitle"], c.args["description"], c.args["caption"]}
	if title == "" && c.pair == 0 {
		return false
	}
	if title+strings.Join(texts, "") != "" {
		c.insert(true, func(w *markup.Writer) {
			if title != "" {
				w.Within(func() { w.Link(target, func() { w.Phrase(title) }) }, "p", "class", "heading")
			}
			for _, text := range texts {
				w.Markdown(text, nil)
			}
		})
		c.write("\n" + c.out.prefix())
	}
	if c.args.has("code") && c.pair > 0 {
		return c.code()
	}
	return c.pair == 0 || c.wrapper()
}

// wrapper shows a call's content in its place.
func (c *call) wrapper() bool {
	if c.pair == 0 {
		return false
	}
	inner, prefix := c.inner(), c.out.prefix()
	if strings.HasPrefix(strings.TrimLeft(c.text[c.end:], " \t"), "\n") {
		c.write("\n" + prefix)
	}
	c.out.splice(inner, prefix)
	return true
}

func (c *call) comment() bool {
	c.tookPair = c.pair > 0
	return c.tookPair
}

// embeds gives the address of what a shortcode would load from another site, from its arguments in order.
var embeds = map[string]struct{ title, address string }{
	"youtube": {"Video on YouTube", "https://www.youtube.com/watch?v=$id"}, "liteyoutubeembed": {"Video on YouTube", "https://www.youtube.com/watch?v=$id"},
	"gist": {"Gist on GitHub", "https://gist.github.com/$user/$id"}, "instagram": {"Post on Instagram", "https://www.instagram.com/p/$id/"},
	"x": {"Post on X", "https://x.com/$user/status/$id"}, "tweet": {"Post on X", "https://x.com/$user/status/$id"},
	"vimeo": {"Video on Vimeo", "https://vimeo.com/$id"},
}

// elsewhere links to what Hugo would embed, because pages make no remote request.
func (c *call) elsewhere(title, address string) bool {
	id, user := c.args.get("id", "videoid", "0"), ""
	if strings.Contains(address, "$user") {
		if id, user = c.args.get("id", "1"), c.args.get("user", "0"); user == "" {
			return false
		}
	}
	address = strings.NewReplacer("$id", url.QueryEscape(id), "$user", url.PathEscape(user)).Replace(address)
	title = cmp.Or(c.args["title"], title)
	return id != "" && c.insert(true, func(w *markup.Writer) { w.Within(func() { w.Link(address, func() { w.Text(title) }) }, "p") })
}
