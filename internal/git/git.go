// Package git asks the git program about the repository that holds a path.
package git

import (
	"errors"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Top gives the work tree that holds an absolute path, or "".
func Top(path string) string {
	for ; ; path = filepath.Dir(path) {
		if _, err := os.Lstat(filepath.Join(path, ".git")); err == nil {
			return path
		}
		if path == filepath.Dir(path) {
			return ""
		}
	}
}

// errNo is git's exit status 1, with which some commands answer a question.
var errNo = errors.New("git answers no")

// Run runs git in a folder and returns what it prints.
func Run(dir string, input io.Reader, args ...string) ([]byte, error) {
	command := exec.Command("git", append([]string{"-C", dir, "-c", "core.fsmonitor=false"}, args...)...)
	command.Stdin = input
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if message, _, _ := strings.Cut(string(exit.Stderr), "\n"); message != "" {
			return out, errors.New("git: " + message)
		}
		return out, errNo
	}
	return out, err
}

// Ignores reports whether the repository leaves a path untracked on purpose, as it would a download.
func Ignores(top, path string) bool {
	_, err := Run(top, nil, "check-ignore", "-q", "--", path)
	return err == nil
}

// Remote gives the web address of the remote "origin", or of the only remote. It is "" if there is none.
func Remote(top string) (string, error) {
	out, err := Run(top, nil, "config", "--local", "--get-regexp", `^remote\..*\.url$`)
	if err != nil && !errors.Is(err, errNo) {
		return "", err
	}
	remotes := slices.Collect(strings.Lines(string(out)))
	for _, line := range remotes {
		if key, address, _ := strings.Cut(strings.TrimSpace(line), " "); key == "remote.origin.url" || len(remotes) == 1 {
			return webAddress(address), nil
		}
	}
	return "", nil
}

// webAddress turns a remote into its web address, without the credentials that CI puts in it.
func webAddress(remote string) string {
	if !strings.Contains(remote, "://") {
		remote = "ssh://" + strings.Replace(remote, ":", "/", 1)
	}
	address, err := url.Parse(remote)
	if err != nil || address.Scheme == "file" || !strings.Contains(strings.Trim(address.Hostname(), "."), ".") {
		return ""
	}
	host := strings.TrimPrefix(strings.TrimPrefix(address.Hostname(), "ssh."), "altssh.") // hosts' names for SSH on port 443
	if address.Scheme == "https" {
		host = address.Host
	}
	return "https://" + host + strings.TrimSuffix(strings.TrimSuffix(address.EscapedPath(), "/"), ".git")
}
