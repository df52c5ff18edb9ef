package e2e_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/cli"
	"almanac/internal/testkit"
)

// unzipFullSite runs "almanac bundle" and returns the folder that holds the home page.
func unzipFullSite(t *testing.T) string {
	t.Helper()
	name, dir := filepath.Join(t.TempDir(), "site.zip"), filepath.Join(t.TempDir(), "my notes")
	var out strings.Builder
	if cli.Run([]string{"bundle", "-c", testkit.Path("content/upstream.yaml"), "-o", name}, &out, &out) != 0 {
		t.Fatal(out.String())
	}
	archive, err := zip.OpenReader(name)
	if err == nil {
		defer func() { _ = archive.Close() }()
		err = os.CopyFS(dir, archive)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestTheFullBundleWorksAnywhere(t *testing.T) {
	site, b := testkit.Corpus(t), newTab(t)
	for _, root := range host(t, unzipFullSite(t)) {
		b.open(root + "topics/kubelet-certs.html")
		found := eval[string](b, `almanac.search("unknown flag: --container-runtime").then(found => found.results[0].url)`)
		if found != "kubernetes/v1.27.0.html#pr-114017" {
			t.Errorf("%s: the search finds %s", root, found)
		}
		b.open(root + found)
		b.expect(`document.querySelector(":target").textContent.includes("--container-runtime")`)

		all := eval[int](b, shownNotes+".length")
		eval[any](b, filterBox("sig", "node")+".click()")
		if some := eval[int](b, shownNotes+".length"); some == 0 || some >= all {
			t.Errorf("%s: the filter shows %d of %d notes", root, some, all)
		}

		const query = "project=kubernetes&from=v1.26.7&to=v1.27.1"
		b.openReport(root, query)
		b.compareWithCommand(site, query)
	}
}
