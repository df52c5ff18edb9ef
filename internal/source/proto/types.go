package proto

import (
	"slices"
	"strconv"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/document"
)

// maxUsers is how many of the fields that use a type its entry lists.
const maxUsers = 24

// definition is a message or an enum.
type definition struct {
	in    *reader
	entry *model.Entry
	users []string // links, as HTML
}

// use is a member whose signature names types: every second part is one.
type use struct {
	entry     *model.Entry
	scope     string
	signature []string
}

func (r *reader) define(entry *model.Entry) {
	r.types = append(r.types, &definition{in: r, entry: entry})
}

// typeIndex holds the definitions by full name. Sources may hold a package twice, in two versions.
type typeIndex map[string][]*definition

// finish links each type to its definition, and each definition to where it is used.
func finish(results []*source.Result) {
	index := typeIndex{}
	var readers []*reader
	for _, result := range results {
		r := result.State.(*reader)
		readers = append(readers, r)
		for _, defined := range r.types {
			name := qualify(r.pkg, defined.entry.Title)
			if known := index[name]; len(known) == 0 || known[len(known)-1].in != r {
				index[name] = append(known, defined)
			}
		}
	}
	for _, r := range readers {
		for _, use := range r.uses {
			r.linkSignature(use, index)
		}
	}
	for _, r := range readers {
		for _, defined := range r.types {
			defined.listUsers()
		}
	}
	document.Settle(results)
}

func (r *reader) linkSignature(use use, index typeIndex) {
	var html strings.Builder
	var last *definition
	for i, part := range use.signature {
		var defined *definition
		if i%2 == 1 {
			defined = index.resolve(part, use.scope, r)
		}
		if defined == nil {
			html.WriteString(markup.Escape(strings.TrimPrefix(part, ".")))
			continue
		}
		html.WriteString(r.link(defined.in, defined.entry))
		if defined != last {
			last, defined.users = defined, append(defined.users, defined.in.link(r, use.entry))
		}
	}
	use.entry.Reference.Type = html.String()
}

// resolve looks for a name from the innermost scope outwards, as protoc does.
func (index typeIndex) resolve(name, scope string, from *reader) *definition {
	if full, ok := strings.CutPrefix(name, "."); ok {
		name, scope = full, ""
	}
	for {
		if found := index[qualify(scope, name)]; len(found) > 0 {
			return nearest(found, from)
		}
		if scope == "" {
			return nil
		}
		scope = scope[:max(strings.LastIndexByte(scope, '.'), 0)]
	}
}

// nearest prefers the definition whose file's path has most in common with that of the file that uses it.
func nearest(found []*definition, from *reader) *definition {
	shared := func(d *definition) int {
		a, b, n := d.in.file.Path, from.file.Path, 0
		for n < min(len(a), len(b)) && a[n] == b[n] {
			n++
		}
		return n
	}
	return slices.MaxFunc(found, func(a, b *definition) int { return shared(a) - shared(b) })
}

// link leads from this file's page to an entry of any file.
func (r *reader) link(to *reader, entry *model.Entry) string {
	target := document.Target{Anchor: entry.Anchor}
	if to != r {
		target.File = document.PathBetween(r.file, to.file)
	}
	return target.Link(entry.Title)
}

func (d *definition) listUsers() {
	if len(d.users) == 0 {
		return
	}
	html := strings.Join(d.users[:min(len(d.users), maxUsers)], ", ")
	if more := len(d.users) - maxUsers; more > 0 {
		html += " and " + strconv.Itoa(more) + " more"
	}
	d.entry.HTML += `<p class="used-by">Used by ` + html + "</p>"
}
