package link

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"almanac/internal/config"
	"almanac/internal/git"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

// editPage finds the part of a host's address that can be swapped to read a file. It follows the owner and the repository.
var editPage = words.Pattern(`^\w+://[^/]+/[^/]+/.+?(/(?:edit|tree|blob)/)`)

// inRepository gives the address at which to read a file of the repository that the site lacks, such as source code.
// It is "" unless the file exists and the source's edit address tells where the repository is.
func inRepository(link string, file *source.File, included []string) string {
	edit := strings.ReplaceAll(file.Source.Edit, config.VersionSlot, file.Version.Raw)
	at, top := editPage().FindStringSubmatchIndex(edit), git.Top(file.RealPath())
	if at == nil || top == "" || file.Tag != "" {
		return ""
	}
	for _, name := range origins(link, file, included) {
		_, absolute := file.Locate(name)
		if strings.HasPrefix(name, "/") && path.Ext(name) != "" {
			absolute = filepath.Join(top, name) // as GitHub reads it
		}
		inner, _ := filepath.Rel(top, absolute)
		if _, err := os.Stat(absolute); err == nil && filepath.IsLocal(inner) {
			way, _ := filepath.Rel(filepath.Dir(file.RealPath()), absolute)
			address, _ := url.JoinPath(edit[:at[2]]+"/blob/"+edit[at[3]:], path.Dir(file.Name), (&url.URL{Path: filepath.ToSlash(way)}).EscapedPath())
			return address
		}
	}
	return ""
}

// origins gives a link as written, and as it would be meant from each file that the page includes.
func origins(link string, file *source.File, included []string) []string {
	names := []string{link}
	for _, other := range included {
		if way, err := filepath.Rel(filepath.Dir(file.RealPath()), filepath.Dir(other)); err == nil && document.IsMarkdown(other) && !strings.HasPrefix(link, "/") {
			names = append(names, path.Join(filepath.ToSlash(way), link))
		}
	}
	return names
}
