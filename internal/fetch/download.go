package fetch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"almanac/internal/output"
	"almanac/internal/words"
)

// order asks for one file.
type order struct {
	target
	present string // the hash of the file on disk, or ""
	sha256  string // that the download must have, or ""
	keepAs  string // where the file on disk is copied before it is replaced, or ""
	unless  pin    // the version on disk, if the server may answer that it is current
}

var errNotModified = errors.New("the file is unchanged")

// attempt asks for a file, and replaces it if all of the answer is good.
func (f *Fetcher) attempt(ctx context.Context, order order) (pin, error) {
	ctx, stop := context.WithTimeoutCause(ctx, f.limits.attempt, fmt.Errorf("the download took over %v", f.limits.attempt))
	defer stop()
	data, header, err := f.get(ctx, order.url, order.unless)
	if errors.Is(err, errNotModified) {
		return order.unless, nil
	}
	if err == nil {
		err = checkContent(order.path, data, header)
	}
	if err != nil {
		return pin{}, err
	}
	got := pin{Path: order.name, URL: order.shown, ETag: header.Get("ETag"), LastModified: header.Get("Last-Modified")}
	// A lock that has the hash of the first page as it came still gets that page.
	if hash(data) != order.sha256 {
		if nextPage(header) != "" {
			got.ETag, got.LastModified = "", "" // they would only vouch for the first page
		}
		if data, err = f.wholeList(ctx, order.url, data, header); err != nil {
			return pin{}, err
		}
	}
	switch got.SHA256 = hash(data); {
	case order.sha256 != "" && got.SHA256 != order.sha256:
		return pin{}, refusal{"the file has changed upstream since it was locked", `run "almanac fetch --update" to take it`}
	case got.SHA256 == order.present:
		return got, nil
	}
	old, _ := os.ReadFile(order.path)
	if hasReleases(old) && !hasReleases(data) && json.Valid(old) {
		return pin{}, refusal{"the answer lists no release", "try again later, or delete the file to take it"}
	}
	if order.keepAs != "" {
		if err := writeFile(order.keepAs, old); err != nil {
			return pin{}, err
		}
	}
	return got, writeFile(order.path, data)
}

func writeFile(path string, data []byte) error {
	return output.Replace(path, func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	})
}

// get makes one request. It returns errNotModified if the server still has the pinned version.
func (f *Fetcher) get(ctx context.Context, address *url.URL, unless pin) ([]byte, http.Header, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(f.limits.silence, func() { cancel(fmt.Errorf("the server was silent for %v", f.limits.silence)) })
	defer watchdog.Stop()
	response, err := f.request(ctx, address, unless)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close() //nolint:errcheck // it is only read
	switch {
	case response.StatusCode == http.StatusNotModified && unless.SHA256 != "":
		return nil, nil, errNotModified
	case response.StatusCode != http.StatusOK:
		return nil, nil, statusError(response)
	case response.ContentLength > f.limits.size:
		return nil, nil, f.tooLarge()
	}
	data, err := io.ReadAll(watchedReader{io.LimitReader(response.Body, f.limits.size+1), func(n int) {
		watchdog.Reset(f.limits.silence)
		f.bytes.Add(int64(n))
	}})
	if int64(len(data)) > f.limits.size {
		err = f.tooLarge()
	}
	return data, response.Header, err
}

func (f *Fetcher) request(ctx context.Context, address *url.URL, unless pin) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", f.userAgent)
	if f.token != "" && address.Scheme+"://"+address.Host == f.tokenHost {
		request.Header.Set("Authorization", "Bearer "+f.token)
	}
	// A date counts in seconds, and would hide a second change within one.
	if unless.ETag != "" {
		request.Header.Set("If-None-Match", unless.ETag)
	} else if unless.LastModified != "" {
		request.Header.Set("If-Modified-Since", unless.LastModified)
	}
	return f.client.Do(request)
}

var webPage = words.Pattern(`(?i)^[\s\x{feff}]*<(!doctype html|html\b)`)

// checkContent keeps an empty answer or a sign-in page from replacing a good file.
func checkContent(path string, data []byte, header http.Header) error {
	if len(data) == 0 {
		return refusal{"the answer is empty", "check the address, or try again later"}
	}
	mediaType, _, _ := mime.ParseMediaType(header.Get("Content-Type"))
	isPage := mediaType == "text/html" || mediaType == "application/xhtml+xml" || webPage().Match(data)
	if extension := strings.ToLower(filepath.Ext(path)); isPage && extension != ".html" && extension != ".htm" {
		return refusal{"the answer is a web page", "use the address of the raw file"}
	}
	return nil
}

func (f *Fetcher) tooLarge() error {
	return refusal{fmt.Sprintf("the file is over the limit of %d MiB", f.limits.size>>20), "check the address"}
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	// Go would pass both on within a domain, and the referring address may hold a token.
	next.Header.Del("Authorization")
	next.Header.Del("Referer")
	switch {
	case len(earlier) >= 10:
		return refusal{"it redirects ten times or more", "check the address"}
	case earlier[len(earlier)-1].URL.Scheme == "https" && next.URL.Scheme != "https":
		return refusal{"it redirects to an address without https", "list that address itself if you trust it"}
	}
	return nil
}

type watchedReader struct {
	io.Reader
	got func(n int)
}

func (r watchedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.got(n)
	return n, err
}
