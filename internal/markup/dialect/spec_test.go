package dialect_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/markup/dialect"
	"almanac/internal/testkit"
)

// policies names each way in which guides differ from CommonMark and GFM, as docs/markdown.md does, with the examples that show it.
var policies = map[string]string{
	"Only harmless HTML is kept":                           "150 151 152 153 154 155 156 157 158 159 161 163 169 170 171 172 173 174 175 176 178 180 181 182 184 185 186 188 189 201 491 494 524 536 613 614 615 616 617 623 627 628 629",
	"HTML is always balanced":                              "21 31 148 162 164 165 166 187 191 344 476 477 630 631 642 643",
	"Links lead only to the web, to mail or into the site": "200 485 486 487 567 596 598 599 600 601 linkify7",
	"Bare addresses are links":                             "602 606 608 611 612 linkify13",
	"A page has one first-level heading":                   "228 229 230 232 300",
}

type example struct{ Name, Markdown, HTML string }

// examples reads the two specifications' examples where goldmark keeps them.
func examples(t *testing.T) (all []example) {
	out, _ := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark").Output()
	dir := strings.TrimSpace(string(out))
	data, err := os.ReadFile(filepath.Join(dir, "_test", "spec.json"))
	if err != nil || json.Unmarshal(data, &all) != nil {
		testkit.Skip(t, "goldmark's module folder lacks the examples")
	}
	for i := range all {
		all[i].Name = fmt.Sprint(i + 1)
	}
	for _, name := range []string{"table", "strikethrough", "tasklist", "linkify"} {
		data, err := os.ReadFile(filepath.Join(dir, "extension", "_test", name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		for i, text := range regexp.MustCompile(`//(= )+=//`).Split(string(data), -1) {
			if parts := strings.Split(text, "//- - - - - - - - -//\n"); len(parts) == 3 {
				if strings.Contains(parts[0], "enableEscape") {
					parts[1] = strings.NewReplacer(`\t`, "\t", `\n`, "\n", `\x20`, " ").Replace(parts[1])
				}
				all = append(all, example{fmt.Sprint(name, i+1), parts[1], parts[2]})
			}
		}
	}
	return all
}

// plainPage renders Markdown as a guide of no declared tool, with each link as it is written.
func plainPage(markdown string, log *diag.Log) string {
	options := &markup.Options{Log: log}
	text := dialect.Expand(dialect.Page{Text: markdown, Log: log, Source: diag.Pos{File: "a.md", Line: 1}, Variable: func(string) (string, bool) { return "", false },
		Include: func(dialect.Request) (dialect.Included, error) { return dialect.Included{Text: markdown}, nil }}, options)
	var bodies []markup.Body
	for _, section := range markup.Page(text, options) {
		if section.Level > 0 {
			bodies = append(bodies, markup.Element(fmt.Sprint("h", section.Level), section.Title.Body))
		}
		bodies = append(bodies, section.Body)
	}
	page := markup.Join(bodies...)
	for link := range page.Links() {
		link.URL = (&url.URL{Path: link.Path, RawQuery: link.Query, Fragment: link.Anchor}).String()
	}
	return string(page.Append(nil, &markup.Place{Page: "this"}))
}

var (
	blockTags = strings.Fields("p div ul ol li blockquote pre hr br h1 h2 h3 h4 h5 h6 table tr td th")
	codeEnd   = regexp.MustCompile(`¶+(</code></pre>)`)
	spaces    = regexp.MustCompile(`[ \t\n]+`)
	atBlocks  = regexp.MustCompile(` ?(</?(?:` + strings.Join(blockTags, "|") + `)\b[^>]*>) ?`)
)

// meaning reduces HTML to what a reader gets: no white space between blocks, no colours, ids or other attributes of the theme.
func meaning(source string) string {
	var out strings.Builder
	inPre := false
	for tokens := html.NewTokenizer(strings.NewReader(source)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken && inPre:
			out.WriteString(strings.NewReplacer(" ", "·", "\t", "→", "\n", "¶").Replace(html.EscapeString(token.Data)))
		case token.Type == html.TextToken:
			out.WriteString(html.EscapeString(token.Data))
		case token.Type == html.CommentToken && strings.HasPrefix(string(tokens.Raw()), "<!--"), slices.Contains([]string{"span", "thead", "tbody"}, token.Data):
		case token.Type == html.EndTagToken:
			inPre = inPre && token.Data != "pre"
			out.WriteString(token.String())
		default:
			inPre = inPre || token.Data == "pre"
			var kept []string
			for _, a := range token.Attr {
				if a.Key == "class" && (a.Val == "center" || a.Val == "right") {
					a.Key = "align"
				}
				if address, err := url.PathUnescape(a.Val); err == nil && (a.Key == "href" || a.Key == "src") {
					a.Val = strings.Replace(strings.TrimPrefix(address, "./"), "MAILTO:", "mailto:", 1)
				}
				if !slices.Contains([]string{"class", "id", "tabindex", "loading", "aria-label"}, a.Key) && a.Val != "left" && a.Key+a.Val != "alt" {
					kept = append(kept, fmt.Sprintf(" %s=%q", a.Key, html.EscapeString(a.Val)))
				}
			}
			slices.Sort(kept)
			out.WriteString("<" + token.Data + strings.Join(kept, "") + ">")
		}
	}
	text := atBlocks.ReplaceAllString(spaces.ReplaceAllString(out.String(), " "), "$1")
	return strings.TrimSpace(codeEnd.ReplaceAllString(text, "$1"))
}

func TestGuidesFollowTheSpecificationsOrAPolicy(t *testing.T) {
	manual, _ := os.ReadFile(testkit.Path("docs/markdown.md"))
	excused := map[string]string{}
	for policy, names := range policies {
		if t.Logf("%3d %s", len(strings.Fields(names)), policy); !strings.Contains(string(manual), policy) {
			t.Errorf("docs/markdown.md does not state %q", policy)
		}
		for name := range strings.FieldsSeq(names) {
			excused[name] = policy
		}
	}
	all := examples(t)
	for _, example := range all {
		got, want := meaning(plainPage(example.Markdown, new(diag.Log))), meaning(example.HTML)
		if policy := excused[example.Name]; got != want && policy == "" {
			t.Errorf("%s: %q\n got %s\nwant %s", example.Name, example.Markdown, got, want)
		} else if got == want && policy != "" {
			t.Errorf("%s matches, so %q need not excuse it", example.Name, policy)
		}
	}
	t.Logf("%d of %d examples match", len(all)-len(excused), len(all))
}
