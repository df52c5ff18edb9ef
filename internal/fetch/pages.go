package fetch

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"almanac/internal/source/hosted"
	"almanac/internal/words"
)

// maxPages is enough for 30,000 releases at GitHub's smallest page size.
const maxPages = 1000

var nextLink = words.Pattern(`<([^>]*)>[^,<]*;\s*rel="?next\b`)

func nextPage(header http.Header) string {
	if match := nextLink().FindStringSubmatch(strings.Join(header.Values("Link"), ",")); match != nil {
		return match[1]
	}
	return ""
}

func hasReleases(data []byte) bool { return bytes.Contains(data, []byte(`"tag_name"`)) }

// wholeList joins the pages of a JSON list, and keeps of a list of releases only what Almanac reads. Anything else stays as it is.
func (f *Fetcher) wholeList(ctx context.Context, address *url.URL, first []byte, header http.Header) ([]byte, error) {
	var items []json.RawMessage
	isReleases := hasReleases(first)
	switch isList := json.Unmarshal(first, &items) == nil; {
	case !isList && nextPage(header) != "":
		return nil, refusal{"it has more pages, and only a JSON list can be joined", "list the address of each page"}
	case !isList, !isReleases && nextPage(header) == "":
		return first, nil
	}
	asked := map[string]bool{}
	for pages, size := 1, len(first); nextPage(header) != ""; pages++ {
		next, err := address.Parse(nextPage(header))
		switch {
		case err != nil || next.Scheme != address.Scheme || next.Host != address.Host:
			return nil, refusal{"its next page is on another host", "check the address"}
		case asked[next.String()]:
			return nil, refusal{"its pages lead in a circle", "check the address"}
		case pages == maxPages:
			return nil, refusal{fmt.Sprintf("it has over %d pages", maxPages), "ask for larger ones, as with ?per_page=100"}
		}
		asked[next.String()] = true
		next.User = address.User
		var page []byte
		if page, header, err = f.get(ctx, next, pin{}); err != nil {
			return nil, err
		}
		var more []json.RawMessage
		if json.Unmarshal(page, &more) != nil {
			return nil, refusal{fmt.Sprintf("page %d is not a JSON list", pages+1), "try again later"}
		}
		if items, size = append(items, more...), size+len(page); int64(size) > 4*f.limits.size {
			return nil, f.tooLarge()
		}
	}
	if !isReleases {
		return json.MarshalIndent(items, "", " ")
	}
	releases := []hosted.Record{}
	for _, item := range items {
		var release hosted.Record
		if err := json.Unmarshal(item, &release); err != nil {
			return nil, refusal{"a release cannot be read: " + err.Error(), "check the address"}
		}
		// Only some tokens see drafts, and the lock must hold for all.
		if !release.Draft {
			releases = append(releases, release)
		}
	}
	return json.MarshalIndent(releases, "", " ")
}
