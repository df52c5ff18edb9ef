package source

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/parallel"
)

var (
	errExcluded = errors.New("the config excludes it")
	errDraft    = errors.New("it is a draft")
)

// Guard keeps what one source withholds from being published through another's include, link or static folder.
type Guard struct {
	owners   map[string][]*config.Source  // by the real paths that they match
	drafts   parallel.Memo[[3]any, bool]  // by source, its folder and the folder within that
	verdicts parallel.Memo[[2]any, error] // by the source that asks and the path
}

// NewGuard gives the guard of one build.
func NewGuard(site *config.Site) *Guard {
	g := &Guard{owners: map[string][]*config.Source{}}
	for _, source := range site.Sources {
		if source.Kind == GitKind {
			continue
		}
		paths, root := matches(strings.ReplaceAll(source.Path, config.VersionSlot, "*"))
		for _, name := range append(paths, root) {
			if name = realPath(name); !slices.Contains(g.owners[name], source) {
				g.owners[name] = append(g.owners[name], source)
			}
		}
	}
	return g
}

// Check gives the reason, if any, that the file at an absolute path is withheld, or the one that it links to.
func (g *Guard) Check(asking *config.Source, name string) error {
	return g.verdicts.Get([2]any{asking, name}, func() error { return cmp.Or(g.check(asking, name), g.check(asking, realPath(name))) })
}

// check lets the nearest source above the file decide, since one often excludes a folder only for another
// to read it. Among equally near ones, that is the one which asks.
func (g *Guard) check(asking *config.Source, name string) error {
	dir := name
	for g.owners[dir] == nil {
		if dir == filepath.Dir(dir) {
			return nil
		}
		dir = filepath.Dir(dir)
	}
	owners := g.owners[dir]
	if slices.Contains(owners, asking) {
		owners = []*config.Source{asking}
	}
	inner, _ := below(dir, name)
	for _, source := range owners {
		if (&folder{dir: dir, exclude: source.Exclude}).excludes(inner) {
			return errExcluded
		}
		for above := path.Dir(inner); above != "."; above = path.Dir(above) {
			if g.drafts.Get([3]any{source, dir, above}, func() bool { return isDraftFolder(source, os.DirFS(dir), above) }) {
				return errDraft
			}
		}
	}
	return nil
}
