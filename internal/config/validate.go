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
		project.Repository = strings.TrimSuffix(strings.TrimSuffix(publicURL(project.Pos, "repository", project.Repository, log), "/"), ".git")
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
		source.Origin = publicURL(source.Pos, "origin", source.Origin, log)
		source.Edit = publicURL(source.Pos, "edit", source.Edit, log)
		for _, address := range source.URLs {
			require(isWebURL(address), source.Pos, fmt.Sprintf("url %q is not a web address", WithoutSecrets(address)), "start it with https://")
		}
	}
}

// publicURL checks an address that pages will show, and gives it without its secrets.
func publicURL(pos diag.Pos, key, address string, log *diag.Log) string {
	public := WithoutSecrets(address)
	if address != "" && !isWebURL(address) {
		log.Error(pos, "bad-value", fmt.Sprintf("%s %q is not a web address", key, public), "start it with https://")
	} else if HasSecretQuery(address) {
		log.Warn(pos, "no-effect", fmt.Sprintf("%s is shown as %s, since the rest of its query may be secret", key, public), "write it without that part")
	}
	return public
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

var (
	credentials  = words.Pattern(`^([^/?#]*//)?[^/?#]*@`)
	addressParts = words.Pattern(`^([^?#]*)\??([^#]*)(.*)`)
	// publicParameter matches the parameters with which hosts choose a file, its version or its form. Any other may be a secret.
	publicParameter = words.Pattern(`(?i)^(ref|ref_type|at|h|rev|branch|tag|v|version|api-version|path|file|format|raw|plain|inline|download|page|per_page|q)(=[^;]*)?$`)
)

func mayBeSecret(parameter string) bool {
	return parameter != "" && !publicParameter().MatchString(parameter)
}

// HasSecretQuery reports whether WithoutSecrets drops a part of an address's query.
func HasSecretQuery(address string) bool {
	return slices.ContainsFunc(strings.Split(addressParts().FindStringSubmatch(address)[2], "&"), mayBeSecret)
}

// WithoutCredentials drops "user:token@", for an address whose query is public already.
func WithoutCredentials(address string) string { return credentials().ReplaceAllString(address, "$1") }

// WithoutSecrets drops "user:token@" and every parameter that is not known to be public. Only requests get to see them.
// It edits the text, since url.URL would escape {version}.
func WithoutSecrets(address string) string {
	if _, err := url.Parse(address); err != nil {
		return ""
	}
	parts := addressParts().FindStringSubmatch(WithoutCredentials(address))
	start, query, fragment := parts[1], parts[2], parts[3]
	query = strings.Join(slices.DeleteFunc(strings.Split(query, "&"), mayBeSecret), "&")
	return strings.TrimSuffix(start+"?"+query, "?") + fragment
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
