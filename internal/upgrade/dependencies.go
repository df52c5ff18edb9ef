package upgrade

import (
	"iter"
	"slices"
	"strings"

	"almanac/internal/model"
)

// netDependencies sums the dependency lists of the path, starting from what the releases left behind had moved to.
func netDependencies(left, gained []*model.Release) []model.Dependency {
	had := map[string]string{}
	for dependency := range DependenciesOf(left...) {
		had[dependency.Module] = dependency.New
	}
	var net []model.Dependency
	places := map[string]int{}
	for dependency := range DependenciesOf(gained...) {
		if at, ok := places[dependency.Module]; ok {
			net[at].New = dependency.New
			continue
		}
		if old, ok := had[dependency.Module]; ok {
			dependency.Old = old
		}
		places[dependency.Module] = len(net)
		net = append(net, dependency)
	}
	slices.SortFunc(net, func(a, b model.Dependency) int { return strings.Compare(a.Module, b.Module) })
	return slices.DeleteFunc(net, func(d model.Dependency) bool { return d.Old == d.New })
}

// DependenciesOf yields the lines of the releases' dependency lists.
func DependenciesOf(releases ...*model.Release) iter.Seq[model.Dependency] {
	return func(yield func(model.Dependency) bool) {
		for _, release := range releases {
			for _, entry := range release.Entries {
				if entry.Dependency != nil && !yield(*entry.Dependency) {
					return
				}
			}
		}
	}
}

// Companion is another project whose version the notes move along the way.
type Companion struct{ From, To *model.Naming }

func companions(from, to *model.Release) []Companion {
	var found []Companion
	for _, old := range from.Adopted {
		for _, now := range to.Adopted {
			if old.Project == now.Project && old.Release != now.Release {
				found = append(found, Companion{old, now})
			}
		}
	}
	return found
}
