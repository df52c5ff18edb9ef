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
func chooseLandings(drafts []*draft) map[string]*draft {
	landings := map[string]*draft{}
	for _, d := range drafts {
		file := d.result.File
		best, rank := landings[filepath.Dir(file.Path)], landingRank(file.Name)
		if rank >= 0 && !file.Named && (best == nil || rank < landingRank(best.result.File.Name)) {
			landings[filepath.Dir(file.Path)] = d
		}
	}
	for _, landing := range landings {
		landing.isLanding = true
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
	landings     map[string]*draft          // by the path of their folder
	folders      map[string]*folder         // likewise
	pages        map[string]*model.Document // by the path of their file or folder
}

// arrange gives the guides their addresses and parents. The first folder among the
// sources is guides/ itself and any other gets a folder there, so adding one moves no page.
func arrange(drafts []*draft, landings map[string]*draft) {
	a := arranger{top: folder{url: path.Dir(model.GuidesURL) + "/", names: slug.Set{filesFolder: 1}}, landings: landings, folders: map[string]*folder{},
		pages: map[string]*model.Document{}}
	a.hasOwnFolder = slices.ContainsFunc(drafts, func(d *draft) bool {
		return !d.result.File.Named && !source.IsNotesFolder(d.result.File.Source.Path)
	})
	for _, d := range drafts {
		file, in := d.result.File, &a.top
		d.result.State = document.Folders{}
		if !file.Named {
			in = a.folder(filepath.Dir(file.Path), path.Dir(file.Name), d.result)
		}
		if d.isLanding {
			continue
		}
		stem := document.Stem(path.Base(file.Name))
		name := slug.Distinct(stem)
		if former := slug.File(stem); former != name {
			d.result.Redirects = append(d.result.Redirects, model.Redirect{From: in.url + former + ".html", To: in.url + name + ".html"})
		}
		if name == "index" {
			name = "index-1"
		}
		d.page.URL, a.pages[file.Path] = in.url+name+".html", d.page
		a.adopt(in, d.page)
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
		f.landing = landing.page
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
	result.State.(document.Folders)[dir] = f.landing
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
func orderAsLinked(landing *draft, pages map[string]*model.Document) {
	dir, order := filepath.Dir(landing.result.File.Path), unordered/2
	for _, entry := range landing.page.Entries {
		for _, target := range document.Targets(entry.HTML) {
			first, _, _ := strings.Cut(path.Clean(target.File), "/")
			if page := pages[filepath.Join(dir, first)]; page != nil && page.Order == unordered && first != "." && first != ".." {
				page.Order, order = order, order+1
			}
		}
	}
}
