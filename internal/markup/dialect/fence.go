package dialect

import (
	"cmp"
	"strconv"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/words"
)

var (
	lineRun       = words.Pattern(`(\d+)(?:-(\d+))?`)
	onlyLineRuns  = words.Pattern(`\{[\d ,-]+\}`)
	markerComment = words.Pattern(`^\s*(?://|#|<!--|\{?/\*|--|;|%%?)\s*highlight-(next-line|start|end)\b`)
)

// fence writes a fenced block whose info is such as `yaml title="a.yaml" hl_lines="2 4-5"`, `js {2,4-5}`, `{.go linenos=true}` or `rust,ignore`.
func (t Tool) fence(w *markup.Writer, info, code string) {
	marked := onlyLineRuns().FindString(info)
	info = strings.Replace(info, marked, "", 1)
	if before, inBraces, ok := strings.Cut(info, "{"); ok && strings.HasSuffix(inBraces, "}") && !strings.ContainsAny(before, `="`) {
		info = before + " " + strings.TrimSuffix(inBraces, "}")
	}
	args := parseArguments(info)
	language, _, _ := strings.Cut(strings.TrimPrefix(args["0"], "."), ",")
	if language == "admonish" {
		callout := markup.Callout{Kind: args["1"], Title: args.get("title", "2"), Folds: args.has("collapsible")}
		w.Callout(callout, func() { w.Markdown(code, nil) })
		return
	}
	listing := listingOf(code, language, args)
	listing.Marked = append(listing.Marked, lineRuns(marked)...)
	switch {
	case t == MdBook && language == "rust":
		listing.Code = withoutHiddenLines(code)
	case t == Docusaurus && strings.Contains(code, "highlight-"):
		takeMarkerComments(&listing)
	}
	w.Listing(listing)
}

func listingOf(code, language string, args arguments) markup.Listing {
	listing := markup.Listing{Code: code, Language: language, Title: args.get("title", "filename"), Marked: lineRuns(args.get("hl_lines", "highlight"))}
	if args.has("linenums") || args.has("linenos") || args.has("showlinenumbers") {
		first, _ := strconv.Atoi(lineRun().FindString(args.get("linenostart", "linenums", "showlinenumbers")))
		listing.FirstLine = cmp.Or(first, 1)
	}
	return listing
}

// maxLineRuns keeps marking linear.
const maxLineRuns = 100

// lineRuns reads "2 4-5", whatever stands between the numbers.
func lineRuns(text string) (runs [][2]int) {
	for _, match := range lineRun().FindAllStringSubmatch(text, maxLineRuns) {
		first, _ := strconv.Atoi(match[1])
		last, _ := strconv.Atoi(match[2])
		runs = append(runs, [2]int{first, max(first, last)})
	}
	return runs
}

// withoutHiddenLines drops the lines that mdBook compiles but does not show: those that start with "# ".
func withoutHiddenLines(code string) string {
	var shown strings.Builder
	for line := range strings.Lines(code) {
		switch text := strings.TrimSpace(line); {
		case strings.HasPrefix(text, "##"):
			shown.WriteString(strings.Replace(line, "#", "", 1))
		case text != "#" && !strings.HasPrefix(text, "# "):
			shown.WriteString(line)
		}
	}
	return shown.String()
}

// takeMarkerComments turns Docusaurus's "// highlight-next-line" and its like into marked lines.
func takeMarkerComments(listing *markup.Listing) {
	var shown strings.Builder
	next, start := 1, 1
	for line := range strings.Lines(listing.Code) {
		switch match := markerComment().FindStringSubmatch(line); {
		case match == nil || len(listing.Marked) >= maxLineRuns:
			shown.WriteString(line)
			next++
		case match[1] == "start":
			start = next
		case match[1] == "end":
			listing.Marked = append(listing.Marked, [2]int{start, next - 1})
		default:
			listing.Marked = append(listing.Marked, [2]int{next, next})
		}
	}
	listing.Code = shown.String()
}
