package git

import (
	"net/url"
	"strconv"
	"strings"
)

// Repository is a repository on GitHub, GitLab or a host like them. The zero value gives empty URLs.
type Repository struct {
	URL      string // with no final slash
	IsGitLab bool   // issues and merge requests are numbered apart, as #1 and !1
}

// RepositoryAt tells the host by the address. Only GitLab nests groups.
func RepositoryAt(address string) Repository {
	r := Repository{URL: address}
	r.IsGitLab = strings.Contains(r.Host(), "gitlab") || strings.Count(address, "/") > 4
	return r
}

// Name is the last part of the address.
func (r Repository) Name() string { return r.URL[strings.LastIndexByte(r.URL, '/')+1:] }

// PR gives the address of a pull or merge request.
func (r Repository) PR(number int) string {
	return r.page("/pull/", "/-/merge_requests/", strconv.Itoa(number))
}

// Issue gives the address that "#123" stands for. GitHub forwards it when the number is a pull request.
func (r Repository) Issue(number int) string {
	return r.page("/issues/", "/-/issues/", strconv.Itoa(number))
}

// Commit gives the address of a commit.
func (r Repository) Commit(hash string) string { return r.page("/commit/", "/-/commit/", hash) }

// Comparison gives the address of the commits between two tags or commits.
func (r Repository) Comparison(from, to string) string {
	return r.page("/compare/", "/-/compare/", (&url.URL{Path: from + "..." + to}).EscapedPath())
}

// Host gives the start of the address, up to and with the slash after the host's name.
func (r Repository) Host() string {
	_, rest, _ := strings.Cut(r.URL, "://")
	_, path, _ := strings.Cut(rest, "/")
	return r.URL[:len(r.URL)-len(path)]
}

// User gives the address of a profile on the repository's host.
func (r Repository) User(name string) string {
	if r.URL == "" {
		return ""
	}
	return r.Host() + name
}

func (r Repository) page(github, gitlab, name string) string {
	switch {
	case r.URL == "":
		return ""
	case r.IsGitLab:
		return r.URL + gitlab + name
	}
	return r.URL + github + name
}

// Sibling gives the repository "owner/name" on the same host.
func (r Repository) Sibling(path string) Repository { return Repository{r.User(path), r.IsGitLab} }
