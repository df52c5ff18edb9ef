package source

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/heap"
	"almanac/internal/lists"
	"almanac/internal/parallel"
	"almanac/internal/textfile"
	"almanac/internal/words"
)

// Limits on what costs memory. The notes of Kubernetes' first ten years have 11 MB and about 30,000 entries.
const (
	MaxBytes       = 512 << 20 // of all sources
	MaxEntries     = 1_000_000 // likewise
	MaxFileEntries = 250_000
)

// ReadAll reads the site's sources on all cores. It returns the results and every file that it met, both in the order of the sources.
func ReadAll(site *config.Site, kinds []Kind, log *diag.Log) ([]*Result, []*File) {
	finder := newFinder(site, log)
	kinds = slices.Clone(kinds)
	for i := range kinds {
		kinds[i] = kinds[i].Started()
	}
	names := lists.Map(kinds, func(kind Kind) string { return kind.Name })
	for _, source := range site.Sources {
		if source.Kind = strings.ToLower(source.Kind); source.Kind != "" && !slices.Contains(names, source.Kind) {
			log.Error(source.Pos, "bad-value", fmt.Sprintf("there is no kind %q", source.Kind), "write one of "+strings.Join(names, ", "))
			return nil, nil
		}
		finder.add(source)
	}
	r := reading{kinds: kinds, identifier: newIdentifier(site, log), extensions: map[*config.Source]map[string]bool{}}
	files := r.choose(finder)
	if _, fits := sumUp(files, MaxBytes, "bytes", func(f *File) int { return int(f.size) }); !fits {
		return nil, finder.files
	}
	// The largest go first, so that no core is left with one at the end.
	bySize := slices.SortedStableFunc(slices.Values(files), func(a, b *File) int { return cmp.Compare(b.size, a.size) })
	parallel.Each(bySize, r.load)
	entries, fits := sumUp(files, MaxEntries, "entries", func(f *File) int { return f.entries })
	if !fits {
		return nil, finder.files
	}
	heap.Expect(entries)
	parallel.Each(copiesLast(bySize), r.read)

	var results []*Result
	for _, file := range files {
		if file.result != nil {
			results = append(results, file.result)
		}
	}
	r.identifier.keepApart(results)
	parallel.Each(kinds, func(kind Kind) {
		own := slices.DeleteFunc(slices.Clone(results), func(result *Result) bool { return result.File.Kind != kind.Name })
		if kind.Finish != nil && len(own) > 0 {
			kind.Finish(own)
		}
	})
	for _, source := range site.Sources {
		requireContent(source, finder.files, results, log)
	}
	if len(results) == 0 && !log.Failed() {
		log.Error(diag.Pos{File: site.File}, "no-sources", "there is nothing to read", "name a changelog or a folder that holds one; if the sources have urls, run \"almanac fetch\"")
	}
	return results, finder.files
}

// copiesLast moves files of the same size as the one before them to the end. They are
// mostly its copies in other versions, which would only wait while it is parsed.
func copiesLast(bySize []*File) []*File {
	var firsts, copies []*File
	for same := range lists.EachRun(bySize, func(f *File) int64 { return f.size }) {
		firsts, copies = append(firsts, same[0]), append(copies, same[1:]...)
	}
	return append(firsts, copies...)
}

type reading struct {
	kinds      []Kind
	identifier *identifier
	extensions map[*config.Source]map[string]bool // of the files that each source holds
}

// choose returns the files that are worth opening, and says of the others why not.
func (r *reading) choose(f *finder) []*File {
	for _, file := range f.files {
		if r.extensions[file.Source] == nil {
			r.extensions[file.Source] = map[string]bool{}
		}
		if file.LeftOut == "" && file.extension() != "" {
			r.extensions[file.Source][file.extension()] = true
		}
	}
	parallel.Each(f.files, func(file *File) {
		if file.LeftOut == "" && !file.Named {
			file.LeftOut = r.judgeName(file)
		}
	})
	f.dropRepeats()
	return slices.DeleteFunc(slices.Clone(f.files), func(file *File) bool { return file.LeftOut != "" })
}

func (r *reading) judgeName(file *File) Reason {
	extension, declared := file.extension(), file.Source.Kind
	_, isVersion := VersionInName(file.Name)
	isNotes := isVersion || IsChangelogName(file.Name)
	isTaken := slices.ContainsFunc(r.kinds, func(kind Kind) bool { return (declared == "" || declared == kind.Name) && kind.takes(file) })
	switch {
	case extension == "" && !isNotes, toolText().MatchString(file.Name), !isTaken && !slices.Contains(proseExtensions, extension):
		return notContent
	case !isTaken:
		return unknownKind
	case extension == ".txt" && declared == "" && !isNotes && !file.matched && len(r.extensions[file.Source]) > 1:
		return strayText
	}
	return ""
}

// load reads a file's text and settles its kind.
func (r *reading) load(file *File) {
	var log diag.Log
	var ok bool
	if file.Text, ok = textfile.Read(file.FS, file.Name, file.Path, &log); !ok {
		isMeantToBeRead := file.isPage() || file.extension() == ".proto" || IsChangelogName(file.Name)
		file.report(&log, !isMeantToBeRead || r.isAmongGuides(file))
		return
	}
	file.Site, file.Project = r.identifier.site, r.identifier.declared(file)
	at := slices.IndexFunc(r.kinds, func(kind Kind) bool {
		return kind.Name == file.Source.Kind || file.Source.Kind == "" && kind.Match != nil && kind.takes(file) && kind.Match(file)
	})
	switch {
	case isDraftIn(file.Source, file.Text):
		file.LeftOut = draft
	// An empty note file says that a change needs no note.
	case strings.TrimSpace(file.Text) == "" && (file.Named || at >= 0 && r.kinds[at].HasNotes && r.kinds[at].Name != NoteFilesKind):
		file.LeftOut = blank
	case at < 0 && file.Named:
		file.LeftOut = invalid
		file.Log.Error(file.Pos(1), "unknown-kind", "the file is of no kind that Almanac knows", "set its source's kind in the config")
	case at < 0:
		file.LeftOut = unknownKind
	case IsBorrowed(file.Name) && file.Source.Kind == "" && (r.kinds[at].HasNotes || !file.isPage()):
		file.LeftOut = borrowed
	default:
		file.kind, file.Kind = &r.kinds[at], r.kinds[at].Name
		if file.kind.Count != nil {
			file.entries = file.kind.Count(file.Text)
		}
	}
	if file.entries > MaxFileEntries {
		log.Error(file.Pos(1), "limit", fmt.Sprintf("the file has about %d entries, over the limit of %d", file.entries, MaxFileEntries), "split it")
		file.entries = 0
		file.report(&log, r.isAmongGuides(file))
	}
}

func (r *reading) read(file *File) {
	if file.LeftOut != "" {
		return
	}
	if file.kind.HasNotes {
		r.identifier.identify(file)
	}
	shared, own := file.Log, new(diag.Log)
	file.Log = own
	result := file.kind.Read(file)
	file.Log = shared
	if file.report(own, r.isAmongGuides(file)); result != nil && file.LeftOut == "" {
		result.File, file.result = file, result
	}
}

// isAmongGuides reports whether a file is likely an example that lies beside the pages.
func (r *reading) isAmongGuides(file *File) bool {
	return !file.isPage() && !IsChangelogName(file.Name) && (r.extensions[file.Source][".md"] || r.extensions[file.Source][".mdx"])
}

// report passes on what went wrong with a file. The errors of a stray one, which nobody asked for, become warnings.
func (f *File) report(problems *diag.Log, isStray bool) {
	for _, problem := range problems.All() {
		if problem.Severity == diag.Error {
			f.LeftOut = invalid
			if isStray && !f.IsAskedFor() && f.Source.Kind == "" {
				problem.Severity, problem.Message = diag.Warning, problem.Message+", so the file is left out"
			}
		}
		f.Log.Add(problem)
	}
}

// sumUp adds the files' costs, and logs where they pass a limit.
func sumUp(files []*File, limit int, unit string, cost func(*File) int) (total int, fits bool) {
	for _, file := range files {
		if total += min(cost(file), textfile.MaxSize); total > limit {
			file.Log.Error(file.Pos(1), "limit", fmt.Sprintf("with this file the sources pass the limit of %s %s", words.Number(limit), unit), "split the site, or exclude files")
			return total, false
		}
	}
	return total, true
}

// CountLines is a Kind's Count where each entry needs a line.
func CountLines(text string) int { return strings.Count(text, "\n") - strings.Count(text, "\n\n") }

func (k Kind) takes(file *File) bool {
	return slices.Contains(k.Extensions, file.extension()) || k.TakesName != nil && k.TakesName(file.Name)
}

func (f *File) extension() string { return strings.ToLower(path.Ext(f.Name)) }

func (f *File) isPage() bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, f.extension())
}
