package fetch

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"almanac/internal/output"
)

// order asks for one file.
type order struct {
	target
	present string // the hash of the file on disk, or ""
	sha256  string // that the download must have, or ""
	unless  pin    // the version on disk, if the server may answer that it is current
}

// errSame keeps a file, and its time, when the download equals it.
var errSame = errors.New("the file is unchanged")

// attempt makes one request, and replaces the file if all of the answer is good.
func (f *Fetcher) attempt(ctx context.Context, order order) (pin, error) {
	ctx, stop := context.WithTimeoutCause(ctx, f.limits.attempt, fmt.Errorf("the download took over %v", f.limits.attempt))
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(f.limits.silence, func() { cancel(fmt.Errorf("the server was silent for %v", f.limits.silence)) })
	defer watchdog.Stop()

	response, err := f.request(ctx, order)
	if err != nil {
		return pin{}, err
	}
	defer response.Body.Close() //nolint:errcheck // it is only read
	switch {
	case response.StatusCode == http.StatusNotModified && order.unless.SHA256 != "":
		return order.unless, nil
	case response.StatusCode != http.StatusOK:
		return pin{}, statusError(response)
	case response.ContentLength > f.limits.size:
		return pin{}, f.tooLarge()
	}
	got := pin{Path: order.name, URL: order.url.Redacted(), ETag: response.Header.Get("ETag"), LastModified: response.Header.Get("Last-Modified")}
	got.SHA256, err = f.save(order, watchedReader{response.Body, func(n int) {
		watchdog.Reset(f.limits.silence)
		f.bytes.Add(int64(n))
	}})
	return got, err
}

func (f *Fetcher) request(ctx context.Context, order order) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, order.url.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", f.userAgent)
	// A date counts in seconds, and would hide a second change within one.
	if order.unless.ETag != "" {
		request.Header.Set("If-None-Match", order.unless.ETag)
	} else if order.unless.LastModified != "" {
		request.Header.Set("If-Modified-Since", order.unless.LastModified)
	}
	return f.client.Do(request)
}

func (f *Fetcher) save(order order, body io.Reader) (hash string, err error) {
	buffered := bufio.NewReader(io.LimitReader(body, f.limits.size+1))
	start, err := buffered.Peek(256)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	if len(start) == 0 {
		return "", refusal{"the answer is empty", "check the address, or try again later"}
	}
	isPage := bytes.HasPrefix(bytes.ToLower(bytes.TrimSpace(start)), []byte("<!doctype html"))
	if extension := strings.ToLower(filepath.Ext(order.path)); isPage && extension != ".html" && extension != ".htm" {
		return "", refusal{"the answer is a web page", "use the address of the raw file"}
	}
	err = output.Replace(order.path, func(file io.Writer) error {
		digest := sha256.New()
		size, err := io.Copy(io.MultiWriter(file, digest), buffered)
		hash = hex.EncodeToString(digest.Sum(nil))
		switch {
		case err != nil:
			return err
		case size > f.limits.size:
			return f.tooLarge()
		case order.sha256 != "" && hash != order.sha256:
			return refusal{"the file has changed upstream since it was locked", `run "almanac fetch --update" to take it`}
		case hash == order.present:
			return errSame
		}
		return nil
	})
	if errors.Is(err, errSame) {
		return hash, nil
	}
	return hash, err
}

func (f *Fetcher) tooLarge() error {
	return refusal{fmt.Sprintf("the file is over the limit of %d MiB", f.limits.size>>20), "check the address"}
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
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
