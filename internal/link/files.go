package link

import (
	"github.com/cespare/xxhash/v2"

	"bytes"
	"encoding/base64"
	"encoding/xml"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/textfile"
)

// A browser runs no script from files with these extensions. Any other file gets one that is harmless.
var (
	imageExtensions = strings.Fields(".apng .avif .bmp .gif .ico .jpeg .jpg .png .svg .webp")
	inertExtensions = strings.Fields(".csv .gz .json .mov .mp3 .mp4 .ogg .pdf .proto .sh .tar .tgz .toml .tsv .txt .wav .webm .xz .yaml .yml .zip")
)

// placedFilesFolder holds the copies in a site whose guides have addresses of their own, and may have a folder named Guides.
const placedFilesFolder = "assets/files"

// attachments are the files that are linked to.
type attachments struct {
	sync.Mutex
	guard       *source.Guard
	folder      string                              // that holds the copies
	static      map[string]*staticFile              // by their paths from the site's root
	staticPaths map[string]string                   // those paths, by the real ones
	urls        map[string]string                   // by the real path of the original
	files       map[string][]byte                   // by URL
	copies      parallel.Memo[original, model.File] // most versions of a guide bring the same files
}

// original is a file by its name and the hash of its content.
type original struct {
	name string
	hash uint64
}

// copy puts a file that lies beside another into the site and returns its URL, or "" if there is no such file.
func (a *attachments) copy(from *source.File, link string, onlyImage bool) string {
	name, shown := from.Locate(link)
	extension := strings.ToLower(path.Ext(name))
	isImage := slices.Contains(imageExtensions, extension)
	// Hidden files are not for readers: .env, .git/config. Images often lie in .github, though.
	if !isImage && (onlyImage || strings.Contains("/"+name, "/.")) || source.InDrafts(name) || a.guard.Check(from.Source, shown) != nil {
		return ""
	}
	key := shown
	if from.Tag != "" {
		key += "@" + from.Tag
	}
	a.Lock()
	url, done := a.urls[key]
	a.Unlock()
	if done {
		return url
	}
	if info, err := fs.Stat(from.FS, name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	// Two pages may get here with one file. They then store the same.
	textfile.Borrow(from.FS, name, shown, from.Log, func(data []byte) {
		if !isImage && source.IsDraft(string(data[:min(len(data), 64<<10)])) { // no more is searched for front matter
			return
		}
		safe := a.copies.Get(original{path.Base(name), xxhash.Sum64(data)}, func() model.File {
			extension, data := disarm(extension, bytes.Clone(data))
			return model.File{URL: path.Join(a.folder, slug.HashBytes(data), slug.File(document.Stem(path.Base(name)))+extension), Data: data}
		})
		a.Lock()
		defer a.Unlock()
		url, a.files[safe.URL] = safe.URL, safe.Data
		// People share the address of a download, so it gets a second one that outlasts its content.
		if !isImage {
			url = path.Join(a.folder, slug.Hash(from.InProject(shown)+from.Tag), path.Base(safe.URL))
			a.files[url] = safe.Data
		}
	})
	a.Lock()
	defer a.Unlock()
	a.urls[key] = url
	return url
}

// disarm gives the extension and content under which a file cannot run script on the site's origin.
func disarm(extension string, data []byte) (string, []byte) {
	// A server that does not know an extension may go by the first bytes.
	isMarkup := bytes.HasPrefix(bytes.TrimLeft(data, "\ufeff \t\r\n\f"), []byte("<"))
	switch {
	case extension == ".svg":
		return extension, frameSVG(data)
	case extension == ".txt" || !isMarkup && (slices.Contains(imageExtensions, extension) || slices.Contains(inertExtensions, extension)):
		return extension, data
	case extension != "":
		extension = "." + slug.File(extension)
	}
	// An underscore, because some servers heed every extension of "page.html.txt".
	extension = strings.Replace(extension, ".", "_", 1)
	if isMarkup || utf8.Valid(data) {
		return extension + ".txt", data
	}
	return extension + ".bin", data
}

// frameSVG puts a drawing into another as an image. Browsers show an image in full,
// but run none of its scripts and load nothing for it, even when the file is opened alone.
func frameSVG(data []byte) []byte {
	out := []byte(`<svg xmlns="http://www.w3.org/2000/svg"`)
	for _, attribute := range rootAttributes(data) {
		name, value := attribute.Name.Local, attribute.Value
		if name != "width" && name != "height" && name != "viewBox" || bytes.Contains(out, []byte(" "+name+"=")) {
			continue
		}
		if box := strings.Fields(strings.ReplaceAll(value, ",", " ")); name == "viewBox" && len(box) == 4 {
			value = "0 0 " + box[2] + " " + box[3]
		}
		out = append(out, " "+name+`="`+markup.Escape(value)+`"`...)
	}
	out = append(out, `><image width="100%" height="100%" href="data:image/svg+xml;base64,`...)
	return append(base64.StdEncoding.AppendEncode(out, data), `"/></svg>`...)
}

func rootAttributes(data []byte) []xml.Attr {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict, decoder.CharsetReader = false, func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.RawToken()
		if root, ok := token.(xml.StartElement); ok || err != nil {
			return root.Attr
		}
	}
}
