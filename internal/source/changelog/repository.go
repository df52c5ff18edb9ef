package changelog

import (
	"net/url"
	"os/exec"
	"slices"
	"strings"

	"almanac/internal/ascii"
	"almanac/internal/model"
)

// Notes link to other people's repositories too, and taking one of those for the
// project's would send every "#12" astray. So links are weighed as evidence.
const (
	sampledLinks   = 200
	enoughEvidence = 10 // a passing link counts 1; one that is labelled "#12" or stands in a heading, all of this
)

type linkCounts struct {
	repositories  []model.Repository // in the order of their first links
	evidence      map[model.Repository]int
	pulls, issues int
}

func countLinks(text string) linkCounts {
	links := linkCounts{evidence: map[model.Repository]int{}}
	for at, count := 0, 0; count < sampledLinks; {
		skipped := strings.Index(text[at:], "https://")
		if skipped < 0 {
			break
		}
		start := at + skipped
		at = start + ascii.Span(text[start:], func(c byte) bool { return c > ' ' && c != ')' && c != '>' && c != '"' })
		repository, page, _ := splitAddress(text[start:at])
		if repository == "" || strings.Contains(string(repository), "@") {
			continue
		}
		count++
		links.repositories = appendNew(links.repositories, repository)
		if links.evidence[repository]++; isOwnLink(text[max(0, start-100):start]) {
			links.evidence[repository] += enoughEvidence
		}
		switch page {
		case "pull":
			links.pulls++
		case "issue":
			links.issues++
		}
	}
	return links
}

// isOwnLink judges a link by the text before it.
func isOwnLink(before string) bool {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	label := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(line, "]("), "]: "), "0123456789")
	isDefinition := strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]: ") && strings.Contains(line, ".")
	return strings.HasSuffix(label, "[#") || strings.HasSuffix(label, "[!") || isDefinition || strings.HasPrefix(line, "#") ||
		strings.Contains(line, " by @") || strings.Contains(line, "Full Changelog")
}

// own returns the repository with the most evidence, if that is enough or it has one of the names.
func (l linkCounts) own(names ...string) model.Repository {
	weight := func(repository model.Repository) int {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, nameOf(repository)) }) {
			return l.evidence[repository] + 3*enoughEvidence
		}
		return l.evidence[repository]
	}
	if len(l.repositories) == 0 {
		return ""
	}
	best := slices.MaxFunc(l.repositories, func(a, b model.Repository) int { return weight(a) - weight(b) })
	// Where all links agree, as in a short file, few are enough.
	if weight(best) < enoughEvidence && (len(l.repositories) > 1 || l.pulls < 2) {
		return ""
	}
	return best
}

// gitRemote gives the web address of the repository that holds a folder, or "".
func gitRemote(dir string) model.Repository {
	out, err := exec.Command("git", "-C", dir, "config", "--get", "remote.origin.url").Output()
	if err != nil {
		return ""
	}
	return webAddress(strings.TrimSpace(string(out)))
}

// webAddress turns a remote into its web address, without the credentials that CI puts in it.
func webAddress(remote string) model.Repository {
	if !strings.Contains(remote, "://") {
		remote = "ssh://" + strings.Replace(remote, ":", "/", 1)
	}
	address, err := url.Parse(remote)
	if err != nil || address.Scheme == "file" || !strings.Contains(strings.Trim(address.Hostname(), "."), ".") {
		return ""
	}
	host := address.Hostname()
	if address.Scheme == "https" {
		host = address.Host
	}
	return model.Repository("https://" + host + strings.TrimSuffix(strings.TrimSuffix(address.EscapedPath(), "/"), ".git"))
}
