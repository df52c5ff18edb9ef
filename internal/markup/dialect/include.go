package dialect

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/textfile"
	"almanac/internal/words"
)

// Limits on what one page includes.
const (
	MaxIncludeDepth = 10
	MaxIncludes     = 1000
	MaxIncludeBytes = 8 << 20
)

// Request names a file to include.
type Request struct {
	Name     string // as written
	From     string // the Path of the included file that asks; "" for the page
	IsNearby bool   // look beside the file that asks first, not last
}

// Included is a file's text.
type Included struct {
	Path string // the same for every name of the file
	Text string
}

// read gives a file, or warns why not.
func (c *call) read(name string, isNearby bool) (Included, bool) {
	request := Request{Name: name, IsNearby: isNearby}
	if len(c.chain) > 0 {
		request.From = c.chain[len(c.chain)-1]
	}
	var file Included
	var err error
	switch c.includes++; {
	case c.includes > MaxIncludes+1:
		return file, false // said once
	case c.includes > MaxIncludes:
		err = fmt.Errorf("the page passes the limit of %d includes", MaxIncludes)
	case len(c.chain) >= MaxIncludeDepth:
		err = fmt.Errorf("includes nest deeper than the limit of %d", MaxIncludeDepth)
	case strings.Contains(name, "://"):
		err = errors.New("a build makes no request")
	default:
		file, err = c.Include(request)
	}
	if c.included += len(file.Text); err == nil && c.included > MaxIncludeBytes {
		err, c.includes = fmt.Errorf("the page includes more than the limit of %d MiB", MaxIncludeBytes>>20), MaxIncludes+1
	} else if err == nil && slices.Contains(c.chain, file.Path) {
		err = errors.New("the file includes itself")
	}
	// With no tool declared, an include in code that finds no file is an example.
	if err != nil && (!c.inCode || c.Tool != AnyTool || !errors.Is(err, fs.ErrNotExist)) {
		c.refuse(err)
	}
	return file, err == nil
}

func (c *call) refuse(why error) bool {
	c.isExplained = true
	c.Log.Warn(c.pos(), "include", fmt.Sprintf("%s is not included: %v", c.named(), why), "name a visible file of the project, or add its folder to the source's includes")
	return false
}

// place writes included text where the include stands, with the includes that it has itself.
func (c *call) place(file Included, name string, props arguments) bool {
	text := file.Text
	if !c.inCode {
		for _, fence := range []string{"---", "+++"} {
			if matter, body, _ := textfile.FrontMatter(text, fence); strings.ContainsAny(matter, ":=") {
				text = body
			}
		}
	}
	inner := expander{expansion: c.expansion, firstLine: c.lineOf(c.line), chain: append(slices.Clip(c.chain), file.Path), shown: name, inListing: c.inCode, props: props}
	var out output
	wasRaw := c.inRaw
	inner.expandText(&out, strings.TrimSuffix(text, "\n"))
	c.inRaw = wasRaw
	if !c.inCode {
		c.out.splice(out, c.out.prefix())
		return true
	}
	prefix := c.out.prefix()
	if c.inFence && !c.inListing && len(prefix) < c.indent {
		c.write(strings.Repeat(" ", c.indent-len(prefix))) // or the line would end the list that the code stands in
	}
	return c.writeText(strings.ReplaceAll(strings.Trim(string(out.text), "\n"), "\n", "\n"+prefix[min(c.indent, len(prefix)):]))
}

var (
	lineRange    = words.Pattern(`^(-?\d*)(?::(-?\d*))?$`)
	regionMarker = words.Pattern(`ANCHOR(_END)?:\s*([\w-]+)|-8<-+\s*\[\s*(?:start|(end))\s*:\s*([\w-]+)\s*\]`)
)

// choose gives the lines that a selector names: "4:9", "4:", ":9", "1:2,7:9" or a region. A bare "4" is one line, or all from there on.
func choose(text, selector string, numberIsOneLine bool) (string, error) {
	lines := slices.Collect(strings.Lines(text))
	var chosen []string
	for part := range strings.SplitSeq(selector, ",") {
		match := lineRange().FindStringSubmatch(part)
		if match == nil {
			return region(lines, selector)
		}
		number := func(text string, otherwise int) int {
			n, err := strconv.Atoi(text)
			if err != nil {
				return otherwise
			} else if n < 0 {
				return len(lines) + 1 + n
			}
			return n
		}
		first, last := max(number(match[1], 1), 1), min(number(match[2], len(lines)), len(lines))
		if numberIsOneLine && part != "" && !strings.Contains(part, ":") {
			last = min(first, last)
		}
		if first > last && part != "" {
			return "", fmt.Errorf("the file has no lines %s", part)
		}
		if chosen = append(chosen, lines[first-1:last]...); len(chosen) > 10*len(lines) {
			return "", errors.New("it names the same lines too often")
		}
	}
	return strings.Join(slices.DeleteFunc(chosen, isRegionMarker), ""), nil
}

func isRegionMarker(line string) bool {
	return (strings.Contains(line, "ANCHOR") || strings.Contains(line, "8<-")) && regionMarker().MatchString(line)
}

// region gives what stands between "ANCHOR: name" and "ANCHOR_END: name", or "--8<-- [start:name]" and its end.
func region(lines []string, name string) (string, error) {
	var chosen strings.Builder
	found := false
	for _, line := range lines {
		if !isRegionMarker(line) {
			if found {
				chosen.WriteString(line)
			}
		} else if match := regionMarker().FindStringSubmatch(line); match[2]+match[4] == name {
			if found {
				break
			}
			found = match[1]+match[3] == ""
		}
	}
	if !found {
		return "", fmt.Errorf("the file has no region %q", name)
	}
	return chosen.String(), nil
}

// readPart reads "file:selector".
func (c *call) readPart(target string, isMdBooks bool) (file Included, name string, ok bool) {
	name, selector, _ := strings.Cut(target, ":")
	if strings.HasPrefix(selector, "//") {
		name = target
	}
	if file, ok = c.read(name, isMdBooks); !ok {
		return file, name, false
	}
	var err error
	file.Text, err = choose(file.Text, selector, isMdBooks)
	return file, name, err == nil || c.refuse(err)
}

// includeHelper includes a file as mdBook does; with a language, as a block of code.
func (c *call) includeHelper(target, language string) bool {
	file, name, ok := c.readPart(target, true)
	if ok && language != "" {
		return c.listing(markup.Listing{Code: withoutHiddenLines(file.Text), Language: language})
	}
	return ok && c.place(file, name, nil)
}

var markedRuns = words.Pattern(`hl\[([\d:,]+)\]`)

// codeFile shows a whole file as code, as the include-variants plug-in does.
func (c *call) codeFile() bool {
	name := parseArguments(c.arguments)["0"]
	file, ok := c.read(name, false)
	marked := lineRuns(strings.ReplaceAll(markedRuns().FindString(c.arguments), ":", "-"))
	return ok && c.listing(markup.Listing{Code: file.Text, Language: strings.TrimPrefix(path.Ext(name), "."), Marked: marked})
}

func (c *call) snippets() bool {
	placed := false
	for target := range strings.Lines(c.arguments) {
		if target = strings.Trim(target, " \t\n>"); target == "" || target[0] == ';' {
			continue
		}
		if file, name, ok := c.readPart(target, false); ok {
			if placed {
				c.write("\n" + c.out.prefix())
			}
			placed = c.place(file, name, nil)
		}
	}
	return placed
}

// includeStatement reads Jinja's {% include "file" %}, and the include-markdown plug-in's with its start and end.
func (c *call) includeStatement() bool {
	args := parseArguments(c.arguments)
	name := args["0"]
	file, ok := c.read(name, c.name != "include" || strings.HasPrefix(name, "."))
	if !ok {
		return false
	}
	for _, key := range []string{"start", "end"} {
		mark := strings.ReplaceAll(args[key], `\n`, "\n")
		switch before, after, found := strings.Cut(file.Text, mark); {
		case !found:
			return c.refuse(fmt.Errorf("the file lacks %q", mark))
		case key == "start" || mark == "":
			file.Text = after
		default:
			file.Text = before
		}
	}
	if c.name == "include-markdown" && args["rewrite-relative-urls"] != "false" {
		file.Text = rebaseLinks(file.Text, name)
	}
	return c.place(file, name, nil)
}

var relativeTarget = words.Pattern(`(\]\(|(?:src|href)=")([\w.][^\s:)"]*[\s)"])`)

// rebaseLinks makes the relative links of a file lead from the page that includes it under that name.
func rebaseLinks(text, name string) string {
	if dir := path.Dir(name); dir != "." && !strings.HasPrefix(dir, "/") {
		return relativeTarget().ReplaceAllString(text, "${1}"+strings.ReplaceAll(dir, "$", "$$")+"/${2}")
	}
	return text
}
