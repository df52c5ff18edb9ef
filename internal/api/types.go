package api

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"almanac/internal/model"
)

// maxHops ends a chain of references that leads in a circle.
const maxHops = 16

// Value is a field with its references followed.
type Value struct {
	model.Field
	Owner string // the Name of the last type on the way, which has the fields; "" if the field has its own
}

// Resolve follows a field's references, and adds the fields that it includes. A missing type allows anything.
func Resolve(in *model.APICopy, field *model.Field) Value {
	value := follow(in, field)
	value.include(in, nil)
	return value
}

func follow(in *model.APICopy, field *model.Field) Value {
	value := Value{Field: *field}
	for hop := 0; value.Type == "" && value.Ref != "" && hop < maxHops; hop++ {
		target := in.Types[value.Ref]
		if target == nil {
			value.Type, value.IsOpen = value.Ref, true
			break
		}
		inner := target.Schema
		value.Owner, value.Ref, value.Wrappers = value.Ref, inner.Ref, value.Wrappers+inner.Wrappers
		value.Type, value.Format, value.Fields, value.Includes, value.IsOpen = inner.Type, inner.Format, inner.Fields, inner.Includes, inner.IsOpen
		value.Default = cmp.Or(value.Default, inner.Default)
		if value.Enum == nil {
			value.Enum = inner.Enum
		}
	}
	return value
}

// include adds the fields of the included types, but for those named in except.
func (v *Value) include(in *model.APICopy, except []string) {
	names := slices.Clone(v.Includes) // grows by what those include
	for i := 0; i < len(names) && i < maxHops; i++ {
		if slices.Contains(except, names[i]) {
			continue
		}
		base := follow(in, &model.Field{Ref: names[i]})
		names = append(names, base.Includes...)
		v.IsOpen = v.IsOpen || base.IsOpen
		for _, field := range base.Fields {
			if v.Child(field.Name) == nil {
				v.Fields = append(slices.Clip(v.Fields), field)
			}
		}
	}
}

// Child finds one of the value's fields, or gives nil.
func (v *Value) Child(name string) *model.Field {
	for _, field := range v.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// Prefix writes lists and maps as Go would: "[]map[string]".
func Prefix(wrappers string) string { return strings.ReplaceAll(wrappers, "{}", "map[string]") }

// TypeName is the whole type: "[]integer (int32)".
func TypeName(field *model.Field) string {
	name := Prefix(field.Wrappers) + cmp.Or(field.Type, "any")
	if field.Format != "" {
		name += " (" + field.Format + ")"
	}
	return name
}

// Usage knows which types of a copy use which.
type Usage struct {
	in    *model.APICopy
	users map[string][]*model.Type // once for each use
	depth map[string]int           // of a part, below the nearest type that is found by name
}

// NewUsage follows the references from every kind and named type.
func NewUsage(in *model.APICopy) *Usage {
	u := &Usage{in, map[string][]*model.Type{}, map[string]int{}}
	queue := roots(in)
	var visit func(user *model.Type, field *model.Field)
	use := func(user *model.Type, name string) {
		if used := in.Types[name]; used != nil {
			if u.users[name] == nil && used.Role == model.PartType {
				queue = append(queue, used)
				u.depth[name] = u.depth[user.Name] + 1
			}
			u.users[name] = append(u.users[name], user)
		}
	}
	visit = func(user *model.Type, field *model.Field) {
		use(user, field.Ref)
		// These cannot be shown in place, so each counts twice, which makes it shared.
		for _, name := range slices.Concat(field.Includes, field.Includes, field.Mentions, field.Mentions) {
			use(user, name)
		}
		for _, child := range field.Fields {
			visit(user, child)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		visit(queue[0], queue[0].Schema)
	}
	return u
}

// roots lists the types that are found by name, sorted. A kind that is not served is none.
func roots(in *model.APICopy) []*model.Type {
	var found []*model.Type
	for _, t := range in.Types {
		if t.Role == model.NamedType || t.Role == model.KindType && in.Kinds[t.KindName] == t {
			found = append(found, t)
		}
	}
	slices.SortFunc(found, func(a, b *model.Type) int { return cmp.Compare(a.Name, b.Name) })
	return found
}

// maxInline cuts a long chain of parts, whose paths would grow without end.
const maxInline = 16

// StandsAlone reports whether a type has a page and changes of its own. Any other is part of the one field that uses it.
func (u *Usage) StandsAlone(name string) bool {
	t := u.in.Types[name]
	return t != nil && (t.Role != model.PartType || len(u.users[name]) > 1 || u.depth[name]%maxInline == maxInline-1)
}

// Holders lists the kinds and named types that hold a type at any depth, sorted by name.
func (u *Usage) Holders(name string) []*model.Type {
	seen, holders := map[string]bool{name: true}, map[string]*model.Type{}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		for _, user := range u.users[queue[0]] {
			switch {
			case seen[user.Name]:
			case user.Role == model.PartType:
				queue = append(queue, user.Name)
			case holders[user.Kind] == nil || ByMaturity(user.APIVersion, holders[user.Kind].APIVersion) < 0:
				holders[user.Kind] = user
			}
			seen[user.Name] = true
		}
	}
	return slices.SortedFunc(maps.Values(holders), func(a, b *model.Type) int { return cmp.Compare(a.Kind, b.Kind) })
}
