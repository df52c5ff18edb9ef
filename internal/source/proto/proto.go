// Package proto reads Protocol Buffers definitions. Each file becomes a page
// with an entry for every service, message and enum and for their members.
// Types link to their definitions in any file among the sources; a type from a
// file that is not there stays plain.
package proto

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	ast "github.com/emicklei/proto"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

// Kind is the reader.
var Kind = source.Kind{Name: "proto", Extensions: []string{".proto"}, Match: func(*source.File) bool { return true }, Count: countStatements, Start: start}

// reader holds one file's page, and what linkTypes needs to link it with the others.
type reader struct {
	file     *source.File
	comments *document.Comments
	page     *model.Document
	pkg      string
	anchors  slug.Set
	counts   map[string]int // of services, messages and enums
	types    []*definition
	uses     []use
}

// start keeps what each file gave until all are read.
func start() (func(*source.File) *source.Result, func([]*source.Result)) {
	var trees document.Parsed[*ast.Proto]
	var kept sync.Map // by result: its reader, or its tree if its source has versions
	return func(file *source.File) *source.Result {
			tree := trees.Get(file.Text, file.Log, func(log *diag.Log) *ast.Proto {
				own := *file
				own.Log = log
				return parse(&own)
			})
			result := new(source.Result)
			switch {
			case tree == nil:
				return nil
			case len(file.Versions) > 0:
				kept.Store(result, tree)
			default:
				r := newReader(file, tree)
				result.Documents = []*model.Document{r.page}
				kept.Store(result, r)
			}
			return result
		}, func(results []*source.Result) {
			var readers []*reader
			var versioned []parsedFile
			for _, result := range results {
				switch value, _ := kept.Load(result); value := value.(type) {
				case *reader:
					readers = append(readers, value)
				case *ast.Proto:
					versioned = append(versioned, parsedFile{result, value})
				}
			}
			// A link cannot lead from one tag to another.
			for _, same := range lists.GroupBy(append(readers, showVersions(versioned)...), func(r *reader) string { return r.file.Tag }) {
				linkTypes(same)
			}
			document.Settle(results)
		}
}

func newReader(file *source.File, parsed *ast.Proto) *reader {
	r := &reader{file: file, comments: document.NewComments(file), anchors: slug.Set{"top": 1}, counts: map[string]int{}}
	r.startPage(parsed.Elements)
	// Services come first: they are the way into an API.
	for _, element := range parsed.Elements {
		if service, ok := element.(*ast.Service); ok {
			r.service(service)
		}
	}
	r.definitions(parsed.Elements, "")
	r.page.Description = r.inventory()
	r.page.Entries[0].Text = cmp.Or(r.page.Entries[0].Text, r.page.Description)
	return r
}

func (r *reader) startPage(elements []ast.Visitee) {
	syntax := model.Fact{Name: "Syntax", Value: "proto2"}
	var imports, about []string
	for _, element := range elements {
		switch element := element.(type) {
		case *ast.Syntax:
			syntax.Value, about = element.Value, append(about, commentText(element.Comment))
		case *ast.Edition:
			syntax, about = model.Fact{Name: "Edition", Value: element.Value}, append(about, commentText(element.Comment))
		case *ast.Package:
			r.pkg, about = element.Name, append(about, commentText(element.Comment, element.InlineComment))
		case *ast.Import:
			imports = append(imports, element.Filename)
		case *ast.Comment:
			about = append(about, commentText(element))
		}
	}
	title, url := pageOf(r.file, r.pkg)
	r.page = document.New(r.file, 1, title, url)
	r.page.Group, r.page.Facts = cmp.Or(r.page.Group, "Protocol buffers"), []model.Fact{syntax}
	if len(imports) > 0 {
		r.page.Facts = append(r.page.Facts, model.Fact{Name: "Imports", Value: strings.Join(imports, ", ")})
	}
	r.describeFile(about)
}

// pageOf names a file's page. The package tells one generated.proto from another wherever the files lie.
func pageOf(file *source.File, pkg string) (title, url string) {
	title, base := file.Key(), path.Base(file.Key())
	name := document.Stem(title)
	if pkg != "" {
		title, name = pkg+" ("+base+")", pkg+"."+document.Stem(base)
	}
	return title, "reference/proto/" + slug.File(name) + ".html"
}

// describeFile shows the comments that belong to no definition. Notices about the file itself are folded away.
func (r *reader) describeFile(comments []string) {
	var notices, prose []string
	for _, comment := range comments {
		if isNotice(comment) {
			notices = append(notices, comment)
		} else if comment != "" {
			prose = append(prose, comment)
		}
	}
	lead := r.page.Entries[0]
	r.comments.Describe(lead, strings.Join(prose, "\n\n"))
	lead.Body = markup.Join(lead.Body, markup.Folded("Notices in the file", strings.Join(notices, "\n\n")))
}

var noticeWords = []string{"copyright", "spdx-license", "do not edit", "autogenerated"}

func isNotice(comment string) bool {
	comment = strings.ToLower(comment)
	return slices.ContainsFunc(noticeWords, func(word string) bool { return strings.Contains(comment, word) })
}

// inventory counts what the file defines: "2 services, 14 messages".
func (r *reader) inventory() string {
	var parts []string
	for _, sort := range []string{"service", "message", "enum"} {
		if n := r.counts[sort]; n > 0 {
			parts = append(parts, words.Count(n, sort))
		}
	}
	return strings.Join(parts, ", ")
}
