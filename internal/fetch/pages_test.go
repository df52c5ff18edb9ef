package fetch

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"almanac/internal/config"
	"almanac/internal/diag"
)

// The stand-in follows GitHub's REST documentation on pagination and rate limits.
func TestReleasesComeWholeAndLockWithoutTheirCounts(t *testing.T) {
	u := start(t, "{path: r.json, urls: 'URL/releases?private_token=hunter2'}", func(_ *upstream, call int, w http.ResponseWriter, r *http.Request) {
		if call == 1 {
			w.Header().Set("X-RateLimit-Remaining", "0")
			w.Header().Set("X-RateLimit-Reset", strconv.FormatInt(time.Now().Unix()-1, 10))
			w.WriteHeader(http.StatusForbidden)
			return
		}
		page := r.URL.Query().Get("page")
		if page == "" {
			w.Header().Set("Link", `</releases?page=2>; rel="next", </releases?page=2>; rel="last"`)
		}
		fmt.Fprintf(w, `[{"tag_name": "v1.%s0", "assets": [{"download_count": %d}]}, {"tag_name": "v9", "draft": true}]`, page, call)
	})
	u.fetch(false, "", Downloaded)
	u.remove("r.json")
	u.fetch(false, "", Downloaded)
	u.expect("r.json", "[\n {\n  \"tag_name\": \"v1.0\"\n },\n {\n  \"tag_name\": \"v1.20\"\n }\n]")
	if lock, _ := os.ReadFile("site.lock"); strings.Contains(string(lock), "hunter2") {
		t.Errorf("the lock holds the token: %s", lock)
	}
}

func TestALockOfAWholeAnswerStillHolds(t *testing.T) {
	u := start(t, "{path: r.json, urls: 'URL/r?token=t'}", nil)
	u.content = `[{"tag_name": "v1", "id": 1}]`
	u.write("site.lock", fmt.Sprintf(`{"version": 1, "files": [{"path": "r.json", "url": "%s/r?token=t", "sha256": %q}]}`, u.URL, hash([]byte(u.content))))
	u.fetch(false, "", Downloaded)
	u.expect("r.json", u.content, http.StatusOK)
}

func TestASignInPageIsRefusedByItsType(t *testing.T) {
	start(t, "{path: a.md, urls: URL/a.md}", func(_ *upstream, _ int, w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, "<form>")
	}).fetch(false, "web page", Missing)
}

func TestTheTokenGoesToTheAPIAlone(t *testing.T) {
	for _, isAPI := range []bool{true, false} {
		var got []string
		u := start(t, "{path: a.md, urls: URL/a}", func(_ *upstream, call int, w http.ResponseWriter, r *http.Request) {
			if got = append(got, r.Header.Get("Authorization")+r.Referer()); call == 1 {
				http.Redirect(w, r, "/b", http.StatusFound)
			}
			fmt.Fprint(w, "text")
		})
		t.Setenv("GITHUB_TOKEN", "secret")
		fetcher, log, want := New(false, "test"), new(diag.Log), []string{"", ""}
		if isAPI {
			fetcher.tokenHost, want[0] = u.URL, "Bearer secret"
		}
		if fetcher.Run(t.Context(), config.Resolve("site.yaml", nil, log), log); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAListOfReleasesIsNotReplacedByLess(t *testing.T) {
	const list = `[{"tag_name": "v1"}]`
	for _, answer := range []struct{ body, next, problem string }{
		{"[]", "", "lists no release"},
		{`{"message": "Not Found"}`, "", "lists no release"},
		{`{"items": []}`, "/r?page=2", "more pages"},
		{list, "/r?page=2", "circle"},
	} {
		u := start(t, "{path: r.json, urls: URL/r}", func(_ *upstream, _ int, w http.ResponseWriter, _ *http.Request) {
			if answer.next != "" {
				w.Header().Set("Link", "<"+answer.next+`>; rel="next"`)
			}
			fmt.Fprint(w, answer.body)
		})
		u.write("r.json", list)
		u.fetch(true, answer.problem, Outdated)
		u.expect("r.json", list)
	}
}
