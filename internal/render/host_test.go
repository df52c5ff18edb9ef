package render_test

import (
	"encoding/xml"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"almanac/internal/export"
	"almanac/internal/testkit"
)

const sampleBase = "https://notes.example/a/b/"

func TestHostedSite(t *testing.T) {
	site := testkit.Load(t, sampleArchive(t))
	files := site.Files(t)
	wantInOrder(t, files, "ferry/v1.3.0.html", `name="description" content="Release notes of Ferry v1.3.0`,
		`rel="canonical" href="`+sampleBase+`ferry/v1.3.0.html"`, `og:title" content="Ferry v1.3.0"`, `href="../feeds/ferry.xml"`)
	wantInOrder(t, files, "sitemap.xml", "<loc>"+sampleBase+"ferry/</loc>", "<loc>"+sampleBase+"ferry/v1.3.0.html</loc>", "<loc>"+sampleBase+"</loc>")
	wantNone(t, files, "sitemap.xml", "404")
	wantInOrder(t, files, "robots.txt", "Sitemap: "+sampleBase+"sitemap.xml")
	wantInOrder(t, files, "llms.txt", "# Harbour notes", sampleBase+export.URL(site.Projects[0]), sampleBase+"topics/tickets.html")
	wantInOrder(t, files, "_headers", "/a/b/search/:folder/:file", "/a/b/assets/site.", "immutable")
	for line := range strings.Lines(string(files["_headers"])) {
		if asset, ok := strings.CutPrefix(strings.TrimSpace(line), "/a/b/"); ok && !strings.Contains(asset, ":") && files[asset] == nil {
			t.Errorf("_headers names %s, which is not there", asset)
		}
	}
}

func TestWithoutABaseURLNothingNeedsOne(t *testing.T) {
	files := buildFiles(t, strings.Replace(sampleArchive(t), "base_url:", "#", 1))
	for name := range files {
		if strings.HasSuffix(name, ".xml") || name == "robots.txt" {
			t.Errorf("%s was written", name)
		}
	}
	wantNone(t, files, "ferry/v1.3.0.html", "canonical", "og:", "atom")
	wantInOrder(t, files, "404.html", `<base href="../../../`)
}

func TestFeeds(t *testing.T) {
	files := buildFiles(t, sampleArchive(t))
	if files["feeds/dock.xml"] != nil {
		t.Error("a project without dates has a feed")
	}
	for name, want := range map[string][]string{
		"feeds/ferry.xml": {
			"ferry/index.html#ferry/v1.3.0 2024-06-01", "ferry/index.html#ferry/v1.2.3 2024-05-30", "ferry/index.html#ferry/v1.3.0-rc.1 2024-05-20"},
		"feeds/topics/tickets.xml": {"topics/tickets.html#ferry/v1.3.0 2024-06-01", "topics/tickets.html#ferry/v1.3.0-rc.1 2024-05-20"},
	} {
		var feed struct {
			XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
			Updated string   `xml:"updated"`
			Author  string   `xml:"author>name"`
			Entries []struct {
				ID      string `xml:"id"`
				Updated string `xml:"updated"`
				Content string `xml:"content"`
			} `xml:"entry"`
		}
		if err := xml.Unmarshal(files[name], &feed); err != nil || feed.Author == "" || feed.Updated != "2024-06-01T00:00:00Z" {
			t.Fatalf("%s: %v, %+v", name, err, feed)
		}
		var got []string
		for _, entry := range feed.Entries {
			got = append(got, strings.TrimPrefix(entry.ID, sampleBase)+" "+strings.TrimSuffix(entry.Updated, "T00:00:00Z"))
			if strings.Count(entry.Content, `href="`) != strings.Count(entry.Content, `href="https://`) || strings.Contains(entry.Content, "<script") {
				t.Errorf("%s has a relative link or a script: %s", name, entry.Content)
			}
		}
		if content := feed.Entries[0].Content; !strings.Contains(content, ` · <a class="permalink"`) || strings.Contains(content, " · </") || strings.Contains(content, `"> · `) {
			t.Errorf("%s does not part a note's labels: %s", name, content)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
}

func TestLinksSurviveHostsThatShortenAddresses(t *testing.T) {
	links := regexp.MustCompile(` (?:href|src)="([^"#?:]+)[#?"]`)
	files := buildFiles(t, sampleArchive(t))
	for name, data := range files {
		short, ok := strings.CutSuffix("/"+name, ".html")
		if !ok || name == "404.html" {
			continue
		}
		for _, address := range []string{short, strings.TrimSuffix(short, "index"), strings.TrimSuffix(short, "/index")} {
			for _, link := range links.FindAllSubmatch(data, -1) {
				if target := (&url.URL{Path: address}).ResolveReference(&url.URL{Path: string(link[1])}); files[target.Path[1:]] == nil {
					t.Errorf("at %q, the link %s leads to %s", address, link[1], target)
				}
			}
		}
	}
}
