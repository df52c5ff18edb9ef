package source

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/parallel"
	"almanac/internal/textfile"
)

// ReadAll reads the site's sources on all cores and returns the results in the order of the files.
func ReadAll(site *config.Site, kinds []Kind, log *diag.Log) []*Result {
	finder := finder{site: site, kinds: kinds, log: log, seen: map[string]bool{}, settings: settingsPaths(site)}
	defer finder.close()
	for _, source := range site.Sources {
		finder.add(source)
	}
	files := finder.files

	// The largest go first, so that no core is left with one at the end.
	order := make([]int, len(files))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(files[b].size, files[a].size) })
	results, readers := make([]*Result, len(files)), make([]string, len(files))
	parallel.Each(order, func(i int) { results[i], readers[i] = read(files[i].File, kinds) })

	parallel.Each(kinds, func(kind Kind) {
		var own []*Result
		for i, result := range results {
			if result != nil && readers[i] == kind.Name {
				own = append(own, result)
			}
		}
		if kind.Finish != nil && len(own) > 0 {
			kind.Finish(own)
		}
	})
	results = slices.DeleteFunc(results, func(r *Result) bool { return r == nil })
	reportUnknown(files, readers, results)
	if len(results) == 0 && !log.Failed() {
		log.Error(diag.Pos{File: site.File}, "no-sources", "there is nothing to read", "name a changelog or a folder that holds one; if the sources have urls, run \"almanac fetch\"")
	}
	return results
}

func read(file *File, kinds []Kind) (*Result, string) {
	var ok bool
	if file.Text, ok = textfile.Read(file.FS, file.Name, file.Path, file.Log); !ok {
		return nil, ""
	}
	for _, kind := range kinds {
		if kind.Name == file.Source.Kind || file.Source.Kind == "" && kind.takes(file.Name) && kind.Match(file) {
			result := kind.Read(file)
			if result != nil {
				result.File = file
			}
			return result, kind.Name
		}
	}
	return nil, unknownKind
}

// unknownKind stands for the reader of a file that none takes.
const unknownKind = "unknown"

// reportUnknown gives an error for each such file that was named, and one warning for all that a source's folders hold.
// A file that a guide links to is in the site as a copy, so the warning does not count it.
func reportUnknown(files []foundFile, readers []string, results []*Result) {
	copied := map[string]bool{}
	for _, result := range results {
		for _, original := range result.Copied {
			copied[original] = true
		}
	}
	found := map[*config.Source][]*File{}
	for i, file := range files {
		switch {
		case readers[i] != unknownKind:
		case file.Named:
			file.Log.Error(file.Pos(1), "unknown-kind", "the file is of no kind that Almanac knows", "set its source's kind in the config")
		case !copied[file.Path]:
			found[file.Source] = append(found[file.Source], file.File)
		}
	}
	for _, list := range found {
		message := "the file is of no kind that Almanac knows, so it is left out"
		if len(list) > 1 {
			message = fmt.Sprintf("this file and %d more, up to %s, are of no kind that Almanac knows, so they are left out", len(list)-1, list[len(list)-1].Path)
		}
		list[0].Log.Warn(list[0].Pos(1), "unknown-kind", message, "name only the files that you mean, set their source's kind, or ignore this code there")
	}
}

// takes reports whether the file's extension is one of the kind's.
func (k Kind) takes(name string) bool {
	return slices.Contains(k.Extensions, strings.ToLower(path.Ext(name)))
}
