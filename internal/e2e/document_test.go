package e2e_test

import (
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"almanac/internal/testkit"
)

func TestFieldTree(t *testing.T) {
	roots := publish(t, testkit.Open("", testkit.Path("content/reference/api/v0.3.0")).Must(t))
	b := newTab(t)
	const page, isShown = "reference/crd/snapshotschedule.backup.example.com.html", `document.getElementById("spec.destination.bucket.url").checkVisibility()`
	b.open(roots["nested"] + page)
	if eval[bool](b, isShown) {
		t.Error("a deep field is shown before it is unfolded")
	}
	run(b, chromedp.Click(".unfold"))
	b.waitFor(isShown)

	b.open(roots["disk"] + page + "#spec.destination.bucket.url")
	b.waitFor(isShown)
}

func TestContentsFollowAndFilter(t *testing.T) {
	var guide strings.Builder
	for _, letter := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		guide.WriteString("## Part " + string(letter) + "\n" + strings.Repeat("Text.\n\n", 10))
	}
	roots := publish(t, testkit.Load(t, "-- long.md --\n"+guide.String()))
	b := newTab(t)
	run(b, chromedp.EmulateViewport(1280, 800))
	b.open(roots["disk"] + "guides/long.html#part-m")
	b.waitFor(`document.querySelector(".contents [aria-current]")?.textContent === "Part m"`)
	run(b, chromedp.SendKeys(".contents input", "part q"))
	b.waitFor(`[...document.querySelectorAll(".contents li:not([hidden])")].map((item) => item.textContent).join() === "Part q"`)
}

func TestCopiedFilesRunNoScript(t *testing.T) {
	site := testkit.Load(t, `-- guide.md --
![art](art.svg) [page](page.xhtml) [other](other.html)
-- art.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" onload="localStorage.ran = 1">
<rect width="40" height="20" fill="#f00"/><script>localStorage.ran = 1</script></svg>
-- page.xhtml --
<html xmlns="http://www.w3.org/1999/xhtml"><script>localStorage.ran = 1</script></html>
-- other.html --
<script>localStorage.ran = 1</script>
`)
	roots := publish(t, site)
	b := newTab(t)
	if len(site.Site.Files) != 5 {
		t.Fatalf("%d files were copied, want 5", len(site.Site.Files))
	}
	for _, file := range site.Site.Files {
		if b.open(roots["disk"] + file.URL); eval[bool](b, `"ran" in localStorage`) {
			t.Fatal(path.Base(file.URL), "ran a script")
		}
	}
	b.open(roots["root"] + "guides/guide.html")
	drawn := eval[string](b, `(async () => {
		const image = document.querySelector("article img"), canvas = new OffscreenCanvas(40, 20).getContext("2d");
		await image.decode();
		canvas.drawImage(image, 0, 0);
		return [image.naturalWidth, ...canvas.getImageData(38, 18, 1, 1).data].join();
	})()`)
	if drawn != "40,255,0,0,255" {
		t.Errorf("the drawing's width and colour are %s", drawn)
	}
}
