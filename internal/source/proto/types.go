package proto

import (
	"path/filepath"
	"slices"
	"strings"

	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/source/schema"
)

// maxUsers is how many of the fields that use a type its entry lists.
const maxUsers = 24

// definition is a message or an enum.
type definition struct {
	in    *reader
	entry *model.Entry
	users []markup.Body // links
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

// linkTypes links each type to its definition, and each definition to where it is used.
func linkTypes(readers []*reader) {
	index := typeIndex{}
	for _, r := range readers {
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
			schema.AddUsers(defined.entry, "Used by ", defined.users[:min(len(defined.users), maxUsers)], len(defined.users))
		}
	}
}

func (r *reader) linkSignature(use use, index typeIndex) {
	var parts []markup.Body
	var last *definition
	for i, part := range use.signature {
		var defined *definition
		if i%2 == 1 {
			defined = index.resolve(part, use.scope, r)
		}
		if defined == nil {
			parts = append(parts, markup.Text(strings.TrimPrefix(part, ".")))
			continue
		}
		parts = append(parts, r.link(defined.in, defined.entry))
		if defined != last {
			last = defined
			defined.users = append(defined.users, defined.in.link(r, use.entry))
		}
	}
	use.entry.Reference.Type = markup.Join(parts...)
}

func (index typeIndex) resolve(name, scope string, from *reader) *definition {
	if full := lookUp(name, scope, func(full string) bool { return len(index[full]) > 0 }); full != "" {
		return nearest(index[full], from)
	}
	return nil
}

// lookUp gives a type's full name, or "". It looks from the innermost scope outwards, as protoc does.
func lookUp(name, scope string, isDefined func(full string) bool) string {
	if full, ok := strings.CutPrefix(name, "."); ok {
		name, scope = full, ""
	}
	for !isDefined(qualify(scope, name)) {
		if scope == "" {
			return ""
		}
		scope = scope[:max(strings.LastIndexByte(scope, '.'), 0)]
	}
	return qualify(scope, name)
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
func (r *reader) link(to *reader, entry *model.Entry) markup.Body {
	link := markup.Link{Anchor: entry.Anchor}
	if to != r {
		link.Path, _ = filepath.Rel(filepath.Dir(r.file.RealPath()), to.file.RealPath())
	}
	return markup.Linked(link, entry.Title)
}
