// Package fetch downloads the addresses that a config's sources list. No other
// package uses the network.
//
// A lock file beside the config holds the hash of each download. Without
// update, a file that is there and agrees with the lock costs no request, and a
// download that disagrees with it is refused. So every machine builds from the
// same bytes until someone updates the lock.
//
// A file that disagrees with the lock is either older than the lock or edited.
// Nothing tells which, so it is replaced and a copy is kept.
package fetch

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/textfile"
)

// connections is how many downloads run at once.
const connections = 6

// Outcome is what became of one file, in words for the user.
type Outcome string

// The outcomes.
const (
	Downloaded Outcome = "downloaded"
	Current    Outcome = "unchanged"
	Unlocked   Outcome = "kept as found (--update replaces and locks them)"
	Outdated   Outcome = "not updated"
	Missing    Outcome = "missing"
)

// Outcomes lists the outcomes from best to worst.
var Outcomes = []Outcome{Downloaded, Current, Unlocked, Outdated, Missing}

// Result is the outcome for one file.
type Result struct {
	Path    string
	Outcome Outcome
}

// Fetcher carries out one run.
type Fetcher struct {
	update           bool
	userAgent        string
	token, tokenHost string
	client           *http.Client
	limits           limits

	done, total, bytes atomic.Int64
}

type limits struct {
	size     int64
	attempts int
	silence  time.Duration // the longest wait for the next byte
	attempt  time.Duration // the longest that one attempt takes
	pause    time.Duration // before the second attempt; it doubles
	maxPause time.Duration // the longest Retry-After that is waited for
}

// New returns a Fetcher. With update, it takes whatever upstream has now.
func New(update bool, userAgent string) *Fetcher {
	return &Fetcher{
		update: update, userAgent: userAgent, token: os.Getenv("GITHUB_TOKEN"), tokenHost: "https://api.github.com",
		client: &http.Client{CheckRedirect: checkRedirect},
		limits: limits{size: textfile.MaxSize, attempts: 4, silence: 20 * time.Second, attempt: 10 * time.Minute, pause: time.Second / 2, maxPause: 2 * time.Minute},
	}
}

// Progress may be called while Run runs.
func (f *Fetcher) Progress() (done, total int, bytes int64) {
	return int(f.done.Load()), int(f.total.Load()), f.bytes.Load()
}

// Run brings every file up to date that it can, and logs the others.
func (f *Fetcher) Run(ctx context.Context, site *config.Site, log *diag.Log) []Result {
	targets, lock := plan(site, log), readLock(site.File, log)
	if log.Failed() {
		return nil
	}
	f.total.Store(int64(len(targets)))
	results, pins := make([]Result, len(targets)), make([]pin, len(targets))
	var group errgroup.Group
	group.SetLimit(connections)
	for i, target := range targets {
		group.Go(func() error {
			defer f.done.Add(1)
			results[i].Path = target.path
			results[i].Outcome, pins[i] = f.sync(ctx, target, lock.find(target.name), log)
			return nil
		})
	}
	_ = group.Wait() // failures are in the log
	lock.save(pins, log)
	return results
}

// sync returns what became of a file, and its line of the lock from now on.
func (f *Fetcher) sync(ctx context.Context, target target, locked pin, log *diag.Log) (Outcome, pin) {
	present, isLocked := hashFile(target.path), locked.URL == target.shown
	order := order{target: target, present: present}
	switch {
	case !f.update && present != "" && locked.SHA256 == "":
		return Unlocked, locked
	case !f.update && isLocked && present == locked.SHA256:
		return Current, locked
	case !f.update && isLocked:
		order.sha256 = locked.SHA256
	case isLocked && present == locked.SHA256 && !config.HasSecretQuery(target.url.String()): // what the lock lacks may now name another file
		order.unless = locked
	}
	if present != "" && locked.SHA256 != "" && present != locked.SHA256 {
		// Hidden, so that no build reads it. With the hash, so that it replaces no other copy.
		order.keepAs = filepath.Join(filepath.Dir(target.path), fmt.Sprintf(".%s.%.8s.orig", filepath.Base(target.path), present))
	}
	got, err := f.download(ctx, order)
	if err != nil {
		outcome := Outdated
		if present == "" {
			outcome = Missing
		}
		log.Error(target.pos, "fetch", fmt.Sprintf("%s is %s: %s: %v", target.path, outcome, target.shown, err), remedy(err))
		return outcome, locked
	}
	if got.SHA256 == present {
		return Current, got
	}
	if order.keepAs != "" {
		log.Warn(target.pos, "fetch", fmt.Sprintf("%s differed from the lock and is replaced; what it held is kept as %s", target.path, order.keepAs),
			"if you edited it, move your text to a file that is not fetched; otherwise delete the copy")
	}
	if order.sha256 != "" {
		return Downloaded, locked // a new ETag alone does not move the lock
	}
	return Downloaded, got
}
