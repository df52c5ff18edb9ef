package dialect

import (
	"maps"
	"path"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/words"
)

// MDX is Markdown with JavaScript. None of it is run: only names that stand for a file or a plain value are followed.

// binding is what an import or export makes a name stand for.
type binding struct {
	value string
	file  string // that the name is imported from
	isRaw bool   // the name stands for that file's text
}

var (
	themeImport  = words.Pattern(`(?m)^import \w+ from ["']@theme/`)
	defaultName  = words.Pattern(`import\s+([\w$]+)[^;'"]*?from\s+["']([^"']+)["']`)
	exportedText = words.Pattern("export\\s+(?:const|let|var)\\s+([\\w$]+)\\s*=\\s*(?:(\"[^\"]*\"|'[^']*'|`[^`]*`|[\\d.]+)\\s*(?:;|\n|$))?")
	addressCall  = words.Pattern(`^(?:require|useBaseUrl)\(\s*["']([^"']+)["']\s*\)(?:\.default)?$`)
	headingID    = words.Pattern(`^\{/\*\s*(#[\w-]+)\s*\*/\}$`)
	leadingName  = words.Pattern(`^[\w$]+`)
	number       = words.Pattern(`^([\d.]+|true|false)$`)
)

// module leaves out imports and exports, and notes the names that they give.
func (c *call) module() bool {
	source := c.source(c.token)
	for _, match := range defaultName().FindAllStringSubmatch(source, -1) {
		loaders := match[2][:strings.LastIndexByte(match[2], '!')+1]
		file, isRaw := strings.CutSuffix(match[2][len(loaders):], "?raw")
		c.names[match[1]] = binding{file: file, isRaw: isRaw || strings.Contains(loaders, "raw-loader")}
	}
	for _, match := range exportedText().FindAllStringSubmatch(source, -1) {
		value, _ := c.evaluate(match[2])
		c.names[match[1]] = binding{value: value}
	}
	return true
}

// siteAddress turns Docusaurus's names for files into links.
func siteAddress(name string) string {
	for _, prefix := range []string{"@site/static", "pathname://", "@site"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

// evaluate gives the value of a literal, of a name that stands for one, or of a call that gives a file's address.
func (c *call) evaluate(source string) (string, bool) {
	source = strings.TrimSpace(source)
	bound := c.names[source]
	switch match := addressCall().FindStringSubmatch(source); {
	case source == "":
		return "", false
	case strings.ContainsRune("\"'`", rune(source[0])) && valueEnd(source) == len(source):
		return source[1 : len(source)-1], source[0] != '`' || !strings.Contains(source, "${")
	case match != nil:
		return siteAddress(match[1]), true
	case number().MatchString(source):
		return source, true
	case bound.isRaw:
		file, ok := c.read(strings.TrimPrefix(bound.file, "@site"), true)
		return file.Text, ok
	case path.Ext(bound.file) != "" && !slices.Contains([]string{".js", ".jsx", ".ts", ".tsx", ".json"}, path.Ext(bound.file)):
		return siteAddress(bound.file), true
	case strings.HasPrefix(source, "frontMatter."):
		return c.Variable(strings.TrimPrefix(source, "frontMatter."))
	case strings.HasPrefix(source, "props."):
		value, ok := c.props[strings.ToLower(strings.TrimPrefix(source, "props."))]
		return value, ok
	}
	return bound.value, bound.value != ""
}

func (c *call) expression() bool {
	source := c.text[c.start+1 : c.end-1]
	if match := headingID().FindStringSubmatch(c.source(c.token)); match != nil {
		return c.write("{" + match[1] + "}")
	}
	if strings.HasPrefix(source, "/*") {
		return true
	}
	if value, ok := c.evaluate(source); ok && !number().MatchString(source) {
		if c.outer != nil && strings.EqualFold(c.outer.name, "codeblock") {
			return c.write(c.inserts.Add(markup.Insert{Text: strings.Trim(markup.WithoutMarkers(value), "\n")}))
		}
		return c.write(markup.EscapeMarkdown(markup.WithoutMarkers(value)))
	}
	// Braces in a sentence are text, unless they use what the page imports or was given.
	name := leadingName().FindString(strings.TrimSpace(source))
	_, isBound := c.names[name]
	return (isBound || name == "props" || name == "frontMatter" || strings.Contains(source, "=>")) && c.unknown()
}

// readProperties parses a tag's attributes, and puts plain values in the place of their expressions.
func (c *call) readProperties() {
	c.args = parseArguments(c.arguments)
	for key, value := range c.args {
		if strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}") {
			if plain, ok := c.evaluate(value[1 : len(value)-1]); ok {
				c.args[key] = plain
			}
		}
	}
}

func (c *call) component() bool {
	bound, isBound := c.names[c.name]
	// "<CONFIG_DIR>/a" and "List<String>" are text.
	if !isBound && c.pair == 0 && !c.isEmpty && !c.isEnd {
		return false
	}
	c.readProperties()
	if extension := path.Ext(bound.file); (extension == ".md" || extension == ".mdx") && !c.isEnd {
		name := strings.TrimPrefix(bound.file, "@site")
		file, ok := c.read(name, true)
		if file.Text = rebaseLinks(file.Text, name); ok && c.pair > 0 {
			c.args["children"] = string(c.inner().text)
		}
		return ok && c.place(file, name, c.args)
	}
	if c.shortcode() {
		return true
	}
	source := c.source(c.token)
	return c.insert(false, func(w *markup.Writer) { w.Text(source) })
}

// element writes an HTML tag on one line, with plain attributes.
func (c *call) element() bool {
	if c.name == "head" {
		return c.comment()
	}
	c.readProperties()
	tag := []string{"<" + c.name}
	for _, key := range slices.Sorted(maps.Keys(c.args)) {
		if value := c.args[key]; !strings.HasPrefix(value, "{") && key != "" && words.IsLower(key[0]) {
			tag = append(tag, key+`="`+markup.Escape(words.OneLine(value))+`"`)
		} else if key == "src" || key == "href" {
			c.unknown()
		}
	}
	if c.isEmpty {
		tag = append(tag, "/")
	}
	return !c.isEnd && c.write(strings.Join(tag, " ")+">")
}
