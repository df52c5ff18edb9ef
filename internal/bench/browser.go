package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"almanac/internal/model"
)

// Each script is the body of a function that runs in a freshly loaded page and returns milliseconds.
const (
	helpers = `
		const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
		const timed = async (act) => { const start = performance.now(); await act(); return performance.now() - start; };`
	loadScript = `
		await painted();
		return performance.getEntriesByType("navigation")[0].loadEventEnd;`
	filterScript = `
		const box = document.querySelector("form.filters input");
		await painted();
		return timed(() => { box.click(); return painted(); });`
	searchScript = `
		const search = async () => { if (!(await almanac.search(%q, { limit: 10 })).total) throw new Error("no result"); };
		for (let earlier = 0; earlier < %d; earlier++) await search();
		return timed(search);`
	upgradeScript = `
		while (!document.querySelector("#upgrade-report[aria-busy=false]")) await painted();
		await painted();
		return performance.now();`
)

const (
	logLine     = "I0314 09:26:53.589793 1 reflector.go:351] Caches populated for *v1.Node from informers/factory.go:159\n"
	pastedError = `E0314 09:26:54.002 1 run.go:74] "command failed" err="failed to parse kubelet flag: unknown flag: --network-plugin"`
)

func (b *bench) browser() error {
	dir := b.fresh()
	_, err := output(b.almanac, "build", "-c", b.config, "-o", dir)
	releases, errReleases := b.releases(b.config)
	if err := cmp.Or(err, errReleases); err != nil {
		return err
	}
	site, files := os.DirFS(dir), http.FileServer(http.Dir(dir))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	}))
	defer server.Close()
	tab, closeBrowser := openBrowser()
	defer closeBrowser()
	if err := chromedp.Do(tab); err != nil {
		return fmt.Errorf("%w; put chromium on PATH, or its path in CHROMIUM", err)
	}
	inPage := func(name, page, script string) row {
		return row{name, func() (sample, error) { return evaluate(tab, server.URL+"/"+page, script) }}
	}

	var releasePages []string
	for _, release := range releases {
		releasePages = append(releasePages, release.URL)
	}
	topicPages, _ := fs.Glob(site, "topics/*.html")
	var rows []row
	for _, page := range []string{heaviest(site, releasePages), heaviest(site, topicPages)} {
		rows = append(rows,
			inPage(fmt.Sprintf("Load `%s`, %d kB gzipped with its CSS and scripts", page, weight(site, page)/1000), page, loadScript),
			inPage("A filter click there, until the next frame", page, filterScript))
	}
	from, to := threeLines(releases)
	report := model.UpgradeURL + "?" + url.Values{"project": {to.Project}, "from": {from.Version}, "to": {to.Version}}.Encode()
	return b.table("In Chromium, on the full site, over loopback with no cache", withoutRatios, append(rows,
		inPage(fmt.Sprintf("The first search for %q", b.query), model.HomeURL, fmt.Sprintf(searchScript, b.query, 0)),
		inPage("The same search again", model.HomeURL, fmt.Sprintf(searchScript, b.query, 1)),
		inPage("The first search for a pasted error", model.HomeURL, fmt.Sprintf(searchScript, pastedError, 0)),
		inPage("The first search for 200 lines of log", model.HomeURL, fmt.Sprintf(searchScript, strings.Repeat(logLine, 200)+pastedError, 0)),
		inPage("Open the upgrade report from "+from.Version+" to "+to.Version, report, upgradeScript))...)
}

func openBrowser() (tab context.Context, closeBrowser func()) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium")),
		chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1280, 800))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(allocator)
	return tab, func() { closeTab(); stop() }
}

func evaluate(tab context.Context, address, script string) (sample, error) {
	ctx, cancel := context.WithTimeout(tab, time.Minute)
	defer cancel()
	// The blank page keeps the last page's teardown out of this one's time.
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank"), chromedp.Navigate(address)); err != nil {
		return sample{}, err
	}
	ms, err := chromedp.Run(ctx, chromedp.Evaluate[float64]("(async () => {"+helpers+script+"})()", chromedp.EvalAwaitPromise))
	return sample{Wall: time.Duration(ms * float64(time.Millisecond))}, err
}

func heaviest(site fs.FS, pages []string) (page string) {
	size := int64(0)
	for _, candidate := range pages {
		if info, err := fs.Stat(site, candidate); err == nil && info.Size() > size {
			page, size = candidate, info.Size()
		}
	}
	return page
}

var assetLink = regexp.MustCompile(`<(?:link|script)[^>]* (?:href|src)="?([^" >]+\.(?:css|js))`)

// weight is the gzipped size of a page with the styles and scripts that it names.
func weight(site fs.FS, page string) int {
	html, _ := fs.ReadFile(site, page) // heaviest has found it
	total := gzipped(html)
	for _, link := range assetLink.FindAllSubmatch(html, -1) {
		asset, _ := fs.ReadFile(site, path.Join(path.Dir(page), string(link[1])))
		total += gzipped(asset)
	}
	return total
}

func gzipped(data []byte) int {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write(data) // a buffer takes everything
	_ = writer.Close()
	return out.Len()
}
