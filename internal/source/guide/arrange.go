package guide

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
)

// landingNames are the pages that stand for their folder, the best first.
var landingNames = []string{"index", "_index", "readme"}

func landingRank(name string) int {
	return slices.Index(landingNames, strings.ToLower(document.Stem(path.Base(name))))
}

// chooseLandings gives the landing pages by the path of their folder. A file that the user names stands for itself.
func chooseLandings(results []*source.Result) map[string]*source.Result {
	landings := map[string]*source.Result{}
	for _, result := range results {
		file := result.File
		best, rank := landings[filepath.Dir(file.Path)], landingRank(file.Name)
		if rank >= 0 && !file.Named && (best == nil || rank < landingRank(best.File.Name)) {
			landings[filepath.Dir(file.Path)] = result
		}
	}
	return landings
}

func folderName(dir string) string {
	dir, _ = filepath.Abs(dir)
	return filepath.Base(dir)
}

// folder is a level of the navigation.
type folder struct {
	url     string // with a final slash
	landing *model.Document
	names   slug.Set // of the folders in it
}

type arranger struct {
	top          folder
	topTaken     bool
	hasOwnFolder bool                       // some guides lie in no folder of notes, so a README among notes must not take the top
	landings     map[string]*source.Result  // by the path of their folder
	folders      map[string]*folder         // likewise
	pages        map[string]*model.Document // by the path of their file or folder
}

// arrange gives the guides their addresses and parents. The first folder among the
// sources is guides/ itself and any other gets a folder there, so adding one moves no page.
func arrange(results []*source.Result, landings map[string]*source.Result) {
	a := arranger{top: folder{url: path.Dir(model.GuidesURL) + "/", names: slug.Set{path.Base(model.FilesFolder): 1}}, landings: landings, folders: map[string]*folder{},
		pages: map[string]*model.Document{}}
	a.hasOwnFolder = slices.ContainsFunc(results, func(result *source.Result) bool {
		return !result.File.Named && !source.IsNotesFolder(result.File.Source.Path)
	})
	for _, result := range results {
		file, in := result.File, &a.top
		if !file.Named {
			in = a.folder(filepath.Dir(file.Path), path.Dir(file.Name), result)
		}
		if landings[filepath.Dir(file.Path)] == result {
			continue
		}
		stem := document.Stem(path.Base(file.Name))
		name := slug.Distinct(stem)
		if former := slug.File(stem); former != name {
			result.Redirects = append(result.Redirects, model.Redirect{From: in.url + former + ".html", To: in.url + name + ".html"})
		}
		if name == "index" {
			name = "index-1"
		}
		result.Documents[0].URL, a.pages[file.Path] = in.url+name+".html", result.Documents[0]
		a.adopt(in, result.Documents[0])
	}
	for _, landing := range a.landings {
		orderAsLinked(landing, a.pages)
	}
}

// folder returns the folder at dir, whose name within its source is name. One with no landing page gets a page that lists its guides.
func (a *arranger) folder(dir, name string, result *source.Result) *folder {
	if known := a.folders[dir]; known != nil {
		return known
	}
	f, parent := &a.top, &a.top
	if name != "." {
		parent = a.folder(filepath.Dir(dir), path.Dir(name), result)
	}
	if name != "." || a.topTaken || a.hasOwnFolder && source.IsNotesFolder(dir) {
		f = &folder{url: parent.url + parent.names.Unique(slug.File(folderName(dir))) + "/", names: slug.Set{}}
	}
	a.folders[dir], a.topTaken = f, a.topTaken || f == &a.top
	if landing := a.landings[dir]; landing != nil {
		f.landing = landing.Documents[0]
	} else {
		f.landing = &model.Document{Title: titleOf(folderName(dir)), IsGuide: true, Order: unordered, Source: result.File.Pos(1)}
		if f == &a.top {
			f.landing.Title = "Guides"
		}
		if name == "." {
			f.landing.Title = cmp.Or(result.File.Source.Title, f.landing.Title)
		}
		result.Documents = append(result.Documents, f.landing)
	}
	f.landing.URL, a.pages[dir] = f.url+"index.html", f.landing
	_, absolute := result.File.Locate("/" + name)
	result.Folders[absolute] = f.landing
	if f != &a.top {
		a.adopt(parent, f.landing)
	}
	return f
}

// adopt puts a page below a folder's. What is directly in guides/ stays at the top of the navigation.
func (a *arranger) adopt(in *folder, page *model.Document) {
	if page.Group = ""; in != &a.top {
		page.Parent = in.landing
	}
}

// orderAsLinked orders the pages that state no place as their folder's landing page links to them.
func orderAsLinked(landing *source.Result, pages map[string]*model.Document) {
	dir, order := filepath.Dir(landing.File.Path), unordered/2
	for _, entry := range landing.Documents[0].Entries {
		for link := range entry.Body.Links() {
			name, _ := landing.File.Locate(link.Path)
			first, _, _ := strings.Cut(strings.TrimPrefix(name, path.Dir(landing.File.Name)+"/"), "/")
			if page := pages[filepath.Join(dir, first)]; page != nil && page.Order == unordered && first != "." && first != ".." {
				page.Order, order = order, order+1
			}
		}
	}
}
