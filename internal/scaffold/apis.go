package scaffold

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/lists"
	"almanac/internal/words"
)

// apiFormat is a kind of API description, with the start of a file that has it.
type apiFormat struct {
	kind, title string
	extensions  []string
	start       *regexp.Regexp
	// place gives the source that a file belongs to.
	place func(name string) string
}

var apiFormats = []apiFormat{
	{"crd", "CRD", []string{".yaml", ".yml"}, regexp.MustCompile(`(?m)^kind: *["']?CustomResourceDefinition[\s\S]*\n +(plural|names):`), path.Dir},
	{"openapi", "OpenAPI", []string{".yaml", ".yml", ".json"}, regexp.MustCompile(`(?m)^[{ \t]{0,4}["']?(swagger["']? *: *["']?2\.|openapi["']? *: *["']?3\.)`), path.Clean},
	{"proto", "protobuf", []string{".proto"}, regexp.MustCompile(``), protoRoot},
}

var apiFolder = words.Pattern(`(^|/)(apis?|protos?|protobuf)/`)

// protoRoot is the first folder of a path that is named for APIs, or else the file's own.
func protoRoot(name string) string {
	if at := apiFolder().FindStringIndex(name); at != nil {
		return name[:at[1]-1]
	}
	return path.Dir(name)
}

// addAPIs lists the largest description in each format. Repositories keep copies in charts and bundles, so the others are only named.
func (result *Result) addAPIs(r *repository, site *config.Site) {
	for _, format := range apiFormats {
		files := slices.DeleteFunc(slices.Clone(r.files), func(name string) bool {
			return !slices.Contains(format.extensions, path.Ext(name)) || isSample(name) || !format.start.Match(r.start(name, 4<<10))
		})
		places := lists.GroupBy(files, format.place)
		isGenerated := func(files []string) int {
			return lists.Count(files[:1], func(name string) bool { return strings.Contains(name, "config/crd/") }) // 1 where Kubebuilder writes the originals
		}
		slices.SortStableFunc(places, func(a, b []string) int {
			return cmp.Or(cmp.Compare(isGenerated(b), isGenerated(a)), cmp.Compare(len(b), len(a)), cmp.Compare(strings.Count(a[0], "/"), strings.Count(b[0], "/")))
		})
		if len(places) == 0 {
			continue
		}
		name := format.place(places[0][0])
		if name == "." {
			name = "*" + path.Ext(places[0][0])
		}
		from := &config.Source{Path: name, Kind: format.kind}
		if format.kind == "crd" && r.has(path.Join(name, "kustomization.yaml")) {
			from.Exclude = []string{"kustomization.yaml"}
		}
		if isVersioned(name, site.Sources) {
			result.Left = append(result.Left, fmt.Sprintf("the %s files among the versions of the guides, such as %s", format.title, name))
			continue
		}
		result.add(r, site, from, name+": "+format.title+" reference")
		if len(places) > 1 {
			result.Left = append(result.Left, fmt.Sprintf("%s files in %s, such as %s", format.title, words.Count(len(places)-1, "more place"), format.place(places[1][0])))
		}
	}
}

// start gives the first bytes of a file.
func (r *repository) start(name string, size int64) []byte {
	file, err := r.fsys.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // it is only read
	data, _ := io.ReadAll(io.LimitReader(file, size))
	return data
}

// isVersioned reports whether a path lies in one of the versions of a source.
func isVersioned(name string, sources []*config.Source) bool {
	return slices.ContainsFunc(sources, func(from *config.Source) bool {
		before, _, hasVersions := strings.Cut(from.Path, config.VersionSlot)
		return hasVersions && strings.HasPrefix(name, before)
	})
}
