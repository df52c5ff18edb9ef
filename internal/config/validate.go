package config

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"almanac/internal/diag"
	"almanac/internal/words"
)

var hexColour = words.Pattern(`^#([[:xdigit:]]{3}|[[:xdigit:]]{6})$`)

// validate reports bad values, and puts the addresses that pages will show into their public form.
func (s *Site) validate(text string, log *diag.Log) {
	require := func(ok bool, pos diag.Pos, message, remedy string) {
		if !ok {
			log.Error(pos, "bad-value", message, remedy)
		}
	}
	requireURL := func(pos diag.Pos, key, value string) {
		require(value == "" || isWebURL(value), pos, fmt.Sprintf("%s %q is not a web address", key, WithoutSecrets(value)), "start it with https://")
	}
	require(s.Format <= Format, s.keyPos(text, "format"), fmt.Sprintf("the file has format %d, and this release reads up to %d", s.Format, Format), "upgrade almanac")
	s.warnOfLostValues(text, log)
	s.validateGuides(text, log)
	var err error
	if s.BaseURL, err = BaseURL(s.BaseURL); err != nil {
		log.Error(s.keyPos(text, "base_url"), "bad-value", "base_url "+err.Error(), "write it like https://example.org/notes/")
	}
	require(s.Theme.Accent == "" || hexColour().MatchString(s.Theme.Accent), s.Theme.Pos,
		fmt.Sprintf("accent %q is not a colour", s.Theme.Accent), `write it in quotes, like "#0b62d6"`)
	for _, link := range s.Nav {
		address, err := url.Parse(link.URL)
		require(link.Title != "" && link.URL != "", link.Pos, "a link needs a title and a url", "add the missing one")
		require(err == nil && (isWebURL(link.URL) || address.Scheme == "" && address.Host == ""), link.Pos,
			fmt.Sprintf("url %q is neither a web address nor a path in the site", link.URL), "start it with https://")
	}
	for _, project := range s.Projects {
		require(project.Name != "", project.Pos, "a project needs a name", "add name:")
		require(s.Project(project.Name) == project, project.Pos, fmt.Sprintf("the project %q is listed twice", project.Name), "join the two")
		requireURL(project.Pos, "repository", project.Repository)
		project.Repository = strings.TrimSuffix(strings.TrimSuffix(WithoutSecrets(project.Repository), "/"), ".git")
		for _, fact := range project.API {
			fact.validate(log)
		}
		if project.ReleaseHeading != "" {
			pattern, err := regexp.Compile(project.ReleaseHeading)
			require(err == nil, project.Pos, fmt.Sprintf("release_heading is not a regular expression: %v", err), "use Go's syntax")
			require(err != nil || pattern.SubexpIndex("version") >= 0, project.Pos, "release_heading has no group named version", "add (?P<version>...)")
		}
	}
	for _, source := range s.Sources {
		require(source.Path != "", source.Pos, "a source needs a path", "add path:")
		for _, pattern := range source.Exclude {
			require(doublestar.ValidatePattern(pattern), source.Pos, fmt.Sprintf("exclude %q is not a pattern", pattern), "write it like internal/** or *.draft.md")
		}
		requireURL(source.Pos, "origin", source.Origin)
		source.Origin = WithoutSecrets(source.Origin)
		for _, address := range source.URLs {
			require(isWebURL(address), source.Pos, fmt.Sprintf("url %q is not a web address", WithoutSecrets(address)), "start it with https://")
		}
	}
}

// keyPos finds a top-level key, for which decoding keeps no place.
func (s *Site) keyPos(text, key string) diag.Pos {
	starts := func(line string) bool { return strings.HasPrefix(strings.ToLower(line), key) }
	return diag.Pos{File: s.File, Line: slices.IndexFunc(strings.Split(text, "\n"), starts) + 1}
}

// BaseURL checks the address of a site, if there is one, and gives it a final slash.
func BaseURL(address string) (string, error) {
	if address == "" {
		return "", nil
	}
	if !isWebURL(address) || strings.ContainsAny(address, "?#") {
		return "", fmt.Errorf("%q is not the web address of a folder", address)
	}
	parsed, _ := url.Parse(strings.TrimSuffix(WithoutSecrets(address), "/") + "/")
	return parsed.String(), nil
}

var secretParameter = words.Pattern(`(?i)^[^=]*(token|key|secret|sig|passw|auth|credential|jwt|code)[^=]*=`)

// WithoutSecrets drops the "user:token@" and "?private_token=" that addresses may carry. Only requests get to see them.
func WithoutSecrets(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	query := strings.Join(slices.DeleteFunc(strings.Split(parsed.RawQuery, "&"), secretParameter().MatchString), "&")
	if parsed.User == nil && query == parsed.RawQuery {
		return address
	}
	parsed.User, parsed.RawQuery = nil, query
	return parsed.String()
}

// lostValue finds "accent: #0f766e", where YAML takes the value for a comment.
var lostValue = words.Pattern(`^[\s-]*([\w-]+):\s+(#\w\S*)`)

func (s *Site) warnOfLostValues(text string, log *diag.Log) {
	for i, line := range strings.Split(text, "\n") {
		if match := lostValue().FindStringSubmatch(line); match != nil {
			log.Warn(diag.Pos{File: s.File, Line: i + 1}, "no-effect", fmt.Sprintf("%s has no value, because # starts a comment", match[1]), fmt.Sprintf("write it in quotes: %q", match[2]))
		}
	}
}

func isWebURL(s string) bool {
	address, err := url.Parse(s)
	return err == nil && (address.Scheme == "https" || address.Scheme == "http") && address.Host != ""
}
