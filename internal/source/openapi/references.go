package openapi

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
	"almanac/internal/source/schema"
	"almanac/internal/textfile"
	"almanac/internal/yamlfile"
)

// reference is a $ref, with the file that it stands in.
type reference struct {
	text, in string
	line     int
}

// maxReferences limits the schemas that one file brings in from elsewhere.
const maxReferences = 100_000

func (r *reader) want(refs []string, in string, line int) {
	for _, ref := range refs {
		r.wanted = append(r.wanted, reference{ref, in, line})
	}
}

// defineWanted reads the schemas that lie in other files, or outside the usual place.
func (r *reader) defineWanted() {
	var missing []reference
	seen := map[string]bool{}
	for i := 0; i < len(r.wanted) && len(seen) < maxReferences; i++ {
		ref := r.wanted[i]
		// Most lead straight to a definition, which shows without decoding them.
		if r.defined[ref.text[strings.LastIndexByte(ref.text, '/')+1:]] && strings.Count(ref.text, "/") <= 3 {
			continue
		}
		name := schema.RefName(ref.text)
		if seen[name] || r.defined[name] {
			continue
		}
		seen[name] = true
		if node, in := r.find(ref); node != nil {
			r.define(&yaml.Node{Value: name, Line: ref.line}, node, in)
		} else {
			missing = append(missing, ref)
		}
	}
	if len(missing) > 0 && !r.file.Superseded {
		r.warnOf(missing[0], len(missing)-1)
	}
}

func (r *reader) warnOf(ref reference, more int) {
	text := fmt.Sprintf("%q leads", ref.text)
	if more > 0 {
		text = fmt.Sprintf("%q and %d more references lead", ref.text, more)
	}
	r.file.Log.Warn(diag.Pos{File: r.shown(ref.in), Line: ref.line}, "broken-link", text+" to nothing in the source's folder, so what it stands for is not shown or compared", "correct it, or add the file")
}

// shown gives the path of a file of the source, as the user knows it.
func (r *reader) shown(name string) string {
	return strings.TrimSuffix(r.file.Path, filepath.FromSlash(r.file.Name)) + filepath.FromSlash(name)
}

// find gives the target of a reference and the file that holds it. It reads nothing outside the source's folder.
func (r *reader) find(ref reference) (node *yaml.Node, in string) {
	file, keys := schema.SplitRef(ref.text)
	node, in = r.root, ref.in
	if file != "" {
		in = path.Join(path.Dir(ref.in), file)
	}
	if in != r.file.Name {
		if _, err := fs.Stat(r.file.FS, in); err != nil {
			return nil, ""
		}
		text, ok := textfile.Read(r.file.FS, in, r.shown(in), r.file.Log)
		if !ok {
			return nil, ""
		}
		// The line break keeps this apart from the same text as a source, which is only skimmed.
		node = r.texts.Get("\n"+text, r.file.Log, func(log *diag.Log) *yaml.Node {
			roots, _ := yamlfile.ParseAny(text, r.shown(in), log)
			return cmp.Or(roots...)
		})
	}
	for _, key := range keys {
		node = expanded(node, r.shown(in), r.file.Log)
		if i, err := strconv.Atoi(key); err == nil && node != nil && node.Kind == yaml.SequenceNode && i >= 0 && i < len(node.Content) {
			node = node.Content[i]
		} else {
			node = yamlfile.Child(node, key)
		}
	}
	return node, in
}

// follow gives what a parameter, response, body or path stands for.
func (r *reader) follow(node *yaml.Node, in string) (*yaml.Node, string) {
	const maxHops = 16
	for range maxHops {
		node = expanded(node, r.shown(in), r.file.Log)
		text := yamlfile.Text(node, "$ref")
		if text == "" {
			return node, in
		}
		ref := reference{text, in, node.Line}
		if node, in = r.find(ref); node == nil && !r.file.Superseded {
			r.warnOf(ref, 0)
		}
	}
	return nil, in
}
