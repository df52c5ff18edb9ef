package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"almanac/internal/model"
	"almanac/internal/testkit"
)

// withHeadings makes a release with three notes under each heading.
func withHeadings(version string, headings ...string) string {
	var text strings.Builder
	text.WriteString("## " + version + "\n")
	for _, heading := range headings {
		fmt.Fprintf(&text, "### %[1]s\n- One %[1]s %[2]s.\n- Two %[1]s %[2]s.\n- Three %[1]s %[2]s.\n", heading, version)
	}
	return text.String()
}

func components(site testkit.Site) (urls []string) {
	for _, group := range site.Groups[model.FacetNamed("component")] {
		urls = append(urls, group.URL)
	}
	return urls
}

func TestJunkAndTwinsAreNoComponentsButStillAnswer(t *testing.T) {
	site := testkit.Load(t, "-- topics/rollouts.md --\n---\ncomponent: [deployments, with kube-up]\n---\n-- site.yaml --\nsources: [CHANGELOG.md]\n-- CHANGELOG.md --\n"+
		withHeadings("1.5.0", "Deployments", "Policies", "Networking", "HTTPS", "Windows")+withHeadings("1.4.0", "Printing and output", "Cloud provider")+
		withHeadings("1.3.0", "With kube-up", "Cloud provider")+withHeadings("1.2.0", "With kube-up", "KEP-12")+
		withHeadings("1.1.0", "Deployment", "Policy", "Network", "HTTP", "Window"))
	const want = "cloud-provider deployment http https network policy window windows"
	if got := strings.NewReplacer("components/", "", ".html", "").Replace(strings.Join(components(site), " ")); got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
	files := site.Files(t)
	for from, to := range map[string]string{"deployments": "deployment", "with-kube-up": "index", "printing-and-output": "index"} {
		if page := string(files["components/"+from+".html"]); !strings.Contains(page, to+".html") {
			t.Errorf("%s does not lead to %s", from, to)
		}
	}
	if got := len(site.Topics[0].Changes); got != 12 {
		t.Errorf("a rule that names them takes %d changes", got)
	}
}

func TestANewSpellingMovesNoComponent(t *testing.T) {
	const old = "## 1.0.0\n- fix(kube-proxy): One.\n"
	site := testkit.Load(t, "-- CHANGELOG.md --\n## 1.1.0\n- fix(kubeproxy): Two.\n- fix(kubeproxy): Three.\n"+old)
	if got, want := components(site), components(testkit.Load(t, "-- CHANGELOG.md --\n"+old)); !slices.Equal(got, want) {
		t.Errorf("%v became %v", want, got)
	}
}

func TestBoilerplateIsInNoTopic(t *testing.T) {
	var changelog strings.Builder
	changelog.WriteString("-- topics/all.md --\n---\nproject: demo\n---\n-- site.yaml --\nsources: [{path: CHANGELOG.md, project: demo}]\n-- CHANGELOG.md --\n")
	for minor, extra := range []string{"", "", "\nThis one needs a restart."} {
		fmt.Fprintf(&changelog, "## 1.%[1]d.0\n\nSee [code changes](https://example.org/%[1]d) and the v1.%[1]d guide.%[2]s\n\n- Compile with Go 1.2%[1]d.\n\n", minor, extra)
	}
	site := testkit.Load(t, changelog.String()+"## 0.9.0\n\nSee the manual on moving the data.\n")
	for _, entry := range site.Entries {
		isBoilerplate := strings.HasSuffix(entry.Text, "guide.")
		if (entry.Role == model.RoleBoilerplate) != isBoilerplate || (len(entry.Topics) == 0) != isBoilerplate {
			t.Errorf("%q has the role %q and %d topics", entry.Text, entry.Role, len(entry.Topics))
		}
	}
}
