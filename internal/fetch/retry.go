package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// refusal is a failure that another attempt would not mend.
type refusal struct{ reason, remedy string }

func (r refusal) Error() string { return r.reason }

// busy is a server's request to come back later.
type busy struct {
	reason string
	wait   time.Duration
}

func (b busy) Error() string { return b.reason }

// download tries until it succeeds, is refused or runs out of attempts.
func (f *Fetcher) download(ctx context.Context, order order) (pin, error) {
	for attempt := 1; ; attempt++ {
		got, err := f.attempt(ctx, order)
		if err == nil {
			return got, nil
		}
		if err = classify(err); attempt == f.limits.attempts || errors.As(err, new(refusal)) {
			return pin{}, err
		}
		asked, _ := errors.AsType[busy](err)
		if asked.wait > f.limits.maxPause {
			return pin{}, fmt.Errorf("%w and asks to wait for %v", err, asked.wait.Round(time.Second))
		}
		select {
		case <-time.After(max(asked.wait, f.limits.pause<<(attempt-1))):
		case <-ctx.Done():
			return pin{}, context.Cause(ctx)
		}
	}
}

// classify turns what is not worth another attempt into a refusal, so that a machine with no network hears so at once.
func classify(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return refusal{"the host " + lookup.Name + " cannot be found", offlineRemedy}
	}
	if dial, ok := errors.AsType[*net.OpError](err); ok && (dial.Op == "dial" || dial.Op == "proxyconnect") && !dial.Timeout() {
		return refusal{"there is no connection (" + dial.Err.Error() + ")", offlineRemedy}
	}
	if errors.As(err, new(*tls.CertificateVerificationError)) {
		return refusal{err.Error(), "check the address and this machine's certificates"}
	}
	if errors.As(err, new(*fs.PathError)) {
		return refusal{err.Error(), "check the free space and permissions"}
	}
	return err
}

const offlineRemedy = "check the network, or put the file there yourself"

func remedy(err error) string {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused.remedy
	}
	return "try again later"
}

func statusError(response *http.Response) error {
	code, after := response.StatusCode, response.Header.Get("Retry-After")
	reason := fmt.Sprintf("the server answers %d %s", code, http.StatusText(code))
	// GitHub reports a rate limit as 403 or 429, with Retry-After or with the time at which it ends.
	if reset, err := strconv.ParseInt(response.Header.Get("X-RateLimit-Reset"), 10, 64); err == nil && after == "" && response.Header.Get("X-RateLimit-Remaining") == "0" {
		return busy{reason + " for its rate limit (GITHUB_TOKEN raises GitHub's)", time.Until(time.Unix(reset+1, 0))}
	}
	if code < 500 && code != http.StatusTooManyRequests && code != http.StatusRequestTimeout && after == "" {
		if code == http.StatusUnauthorized || code == http.StatusForbidden {
			return refusal{reason, "check the token and the address"}
		}
		return refusal{reason, "check the address"}
	}
	if seconds, err := strconv.ParseUint(after, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return busy{reason, time.Duration(seconds) * time.Second}
	}
	if date, err := http.ParseTime(after); err == nil {
		return busy{reason, time.Until(date)}
	}
	return busy{reason: reason}
}
