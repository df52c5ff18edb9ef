package render_test

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/build"
	"almanac/internal/testkit"
)

const themedSite = `-- CHANGELOG.md --
## 1.0.0

- First words.
-- site.yaml --
sources: [CHANGELOG.md]
language: de
`

// assetURL finds a file whose name has a hash.
func assetURL(t *testing.T, files map[string][]byte, pattern string) string {
	t.Helper()
	for _, url := range slices.Sorted(maps.Keys(files)) {
		if ok, _ := path.Match(pattern, url); ok {
			return url
		}
	}
	t.Fatalf("no file matches %s", pattern)
	return ""
}

func TestTheme(t *testing.T) {
	files := buildFiles(t, themedSite+`theme: {logo: Mark.PNG, accent: "#036", css: [extra.css], folder: theme}
-- Mark.PNG --
picture
-- extra.css --
.last { color: red }
-- theme/templates/footer.html --
<footer>{{.Include "legal.html" "Ours & yours"}}</footer>
-- theme/templates/note.html --
<q title="{{.Data.Text}}">{{.HTML .Data.HTML}}</q>{{.Write .Data.Meta}}
-- theme/templates/legal.html --
<p>{{.Data}}</p>
-- theme/assets/css/print.css --
.replaced { color: red }
-- theme/assets/js/hello.site.js --
console.info("hello")
-- theme/assets/img/sea.png --
waves
-- theme/assets/.DS_Store --
litter
`)
	sheet := assetURL(t, files, "assets/site.*.css")
	wantInOrder(t, files, "index.html", `lang="de"`, sheet, assetURL(t, files, "assets/logo.*.png"), "<p>Ours &amp; yours</p>")
	wantInOrder(t, files, "demo/1.0.0.html", `<li id="n-`, `<q title="First words.">First words.</q>`, `class="permalink"`)
	wantInOrder(t, files, sheet, "--bg:", ".replaced{color:red}", "--accent:light-dark(#003366,#", ".last{color:red}")
	wantInOrder(t, files, assetURL(t, files, "assets/site.*.js"), "currentScript", `"hello"`)
	wantInOrder(t, files, "assets/img/sea.png", "waves")
	if files["assets/.DS_Store"] != nil {
		t.Error("a hidden file was published")
	}
}

func TestThemeErrorsSayWhere(t *testing.T) {
	const folder = "theme: {folder: theme}\n"
	for archive, want := range map[string]string{
		folder + "-- theme/templates/topics.html --\n<h1>\n{{end}}\n":                      "topics.html:2:1: error: unexpected {{end}}",
		folder + "-- theme/templates/home.html --\n<h1>\n\n{{.Colour}}\n":                  "home.html:3:3: error: ",
		folder + "-- theme/templates/home.html --\n\n{{.Include \"gone.html\" 1}}\n":       "home.html:2:3: error: ",
		folder + "-- theme/templates/home.html --\n\n{{.Include \"home.html\" 1}}\n":       "include each other",
		folder + "-- theme/templates/home.html --\n{{.Content}}\n":                         "include each other",
		folder + "-- theme/templates/parts/crumbs.html --\n{{.Breadcrumbs}}\n":             "include each other",
		folder + "-- theme/templates/note.html --\n\n<p title=\"{{.HTML .Data.HTML}}\">\n": "note.html:2:13: error: a call that writes markup",
		folder + "-- theme/assets/js/site.js --\nlet a;\nlet b = (;\n":                     "site.js:2:10: error: ",
		folder:                       "there is no theme folder",
		"theme: {logo: gone.svg}\n":  "site.yaml:3:8: error: there is no theme logo",
		"theme: {css: [gone.css]}\n": "there is no theme style sheet",
	} {
		site := testkit.Load(t, themedSite+archive)
		build.Write(site.Site, site.Settings, new(counter), site.Log)
		if problems := site.Log.All(); len(problems) != 1 || !strings.Contains(problems[0].String(), want) {
			t.Errorf("%q gives %v, want %s", archive, problems, want)
		}
	}
}

func TestThemeLinksAreRefused(t *testing.T) {
	for _, name := range []string{"assets", "templates/home.html"} {
		site := testkit.Load(t, themedSite+"theme: {folder: theme}\n-- theme/templates/footer.html --\n")
		if err := os.Symlink(t.TempDir(), filepath.Join(site.Settings.Theme.Folder, name)); err != nil {
			t.Skip(err)
		}
		build.Write(site.Site, site.Settings, new(counter), site.Log)
		if problems := site.Log.All(); len(problems) != 1 || problems[0].Code != "symlink" {
			t.Errorf("a link at %s gives %v", name, problems)
		}
	}
}
