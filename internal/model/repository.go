package model

import (
	"strconv"
	"strings"
)

// Repository is the web address of a repository on GitHub, GitLab or a host
// like them, with no final slash. When it is empty, so are the URLs it gives.
type Repository string

// PR gives the address of a pull or merge request.
func (r Repository) PR(number int) string {
	return r.page("/pull/", "/-/merge_requests/", strconv.Itoa(number))
}

// Issue gives the address that "#123" stands for. GitHub forwards it when the number is a pull request.
func (r Repository) Issue(number int) string {
	return r.page("/issues/", "/-/issues/", strconv.Itoa(number))
}

// Host gives the start of the address, up to and with the slash after the host's name.
func (r Repository) Host() string {
	_, rest, _ := strings.Cut(string(r), "://")
	_, path, _ := strings.Cut(rest, "/")
	return string(r[:len(r)-len(path)])
}

// User gives the address of a profile on the repository's host.
func (r Repository) User(name string) string {
	if r == "" {
		return ""
	}
	return r.Host() + name
}

// IsGitLab reports whether issues and merge requests are numbered apart, as #1 and !1. Only GitLab nests groups.
func (r Repository) IsGitLab() bool {
	return strings.Contains(r.Host(), "gitlab") || strings.Count(string(r), "/") > 4
}

func (r Repository) page(github, gitlab, name string) string {
	switch {
	case r == "":
		return ""
	case r.IsGitLab():
		return string(r) + gitlab + name
	}
	return string(r) + github + name
}

// Sibling gives the repository "owner/name" on the same host.
func (r Repository) Sibling(path string) Repository { return Repository(r.User(path)) }
