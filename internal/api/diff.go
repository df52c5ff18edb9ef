package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/words"
)

// node is a field within the type that has it. The API versions of a kind may share their fields.
type node struct {
	owner string
	field *model.Field
}

// place is how a change names a node.
type place struct {
	holder   *model.Type
	path     string
	isOutput bool
}

func (p place) below(field *model.Field) place {
	return place{p.holder, strings.TrimPrefix(p.path+"."+field.Name, "."), p.isOutput || field.IsOutput}
}

// diff holds one copy against the one before. It follows both from each kind, so a type's name does not matter.
type diff struct {
	older, newer *model.APICopy
	usage        *Usage // of newer
	before, now  map[node]*life
	compared     map[[2]string]bool // pairs of types
	isAcrossGap  bool               // shared types are compared with the copy before, so not here
	usedIn       map[*model.Type][]string
	subjects     map[*model.APIChange]*life
	hadLists     bool               // a field of the older copy lists its values
	firstLists   []*model.APIChange // of fields that now do
	changes      []*model.APIChange
}

func newDiff(older, newer *model.APICopy, usage *Usage, before map[node]*life) *diff {
	return &diff{older: older, newer: newer, usage: usage, before: before, now: make(map[node]*life, len(before)),
		usedIn: map[*model.Type][]string{}, compared: map[[2]string]bool{}, subjects: map[*model.APIChange]*life{}}
}

// Differences compares two types of one copy, such as two API versions of a kind.
func Differences(in *model.APICopy, a, b *model.Type) []*model.APIChange {
	// Without a usage, no type stands alone, so every path starts at the kind.
	d := newDiff(in, in, &Usage{in: new(model.APICopy)}, nil)
	d.types(a, b, nil)
	changes := slices.DeleteFunc(d.changes, func(c *model.APIChange) bool { return c.Field == "" && c.Change == model.APIDeprecated })
	slices.SortStableFunc(changes, func(a, b *model.APIChange) int { return cmp.Compare(a.Field, b.Field) })
	return changes
}

func (d *diff) report(at place, subject *life, what model.Difference, breaking bool, detail string) *model.APIChange {
	change := &model.APIChange{KindName: at.holder.KindName, Field: at.path, Change: what, Version: d.newer.Version, Breaking: breaking, Detail: detail, After: subject.since}
	if at.holder.Role != model.KindType && d.newer.Types[at.holder.Name] == at.holder && (at.path != "" || what != model.APIAdded) {
		if _, isKnown := d.usedIn[at.holder]; !isKnown {
			d.usedIn[at.holder] = lists.Map(d.usage.Holders(at.holder.Name), func(t *model.Type) string { return t.Kind })
		}
		change.UsedIn = d.usedIn[at.holder]
	}
	subject.changes = append(subject.changes, change)
	d.changes = append(d.changes, change)
	d.subjects[change] = subject
	return change
}

// isFirstTime marks a pair of types as compared, and reports whether it was not before.
func (d *diff) isFirstTime(older, newer string) bool {
	pair := [2]string{older, newer}
	isFirst := !d.compared[pair]
	d.compared[pair] = true
	return isFirst
}

func (d *diff) types(older, newer *model.Type, parent *life) {
	if !d.isAcrossGap && d.isFirstTime(older.Name, newer.Name) {
		d.nodes(node{older.Name, older.Schema}, node{newer.Name, newer.Schema}, place{holder: newer}, parent)
	}
}

func (d *diff) nodes(older, newer node, at place, parent *life) {
	subject, a, b := d.carry(older, newer, parent), older.field, newer.field
	switch {
	case b.Required && !a.Required:
		d.required(at, subject, b)
	case !b.Required:
		subject.undo(model.APIRequired, d.newer.Version)
	}
	// The parts of a deprecated kind say so too, which is no further news.
	if b.Deprecated && !a.Deprecated && (at.path != "" || at.holder.Role != model.PartType) {
		d.report(at, subject, model.APIDeprecated, false, "")
	} else if !b.Deprecated {
		subject.undo(model.APIDeprecated, d.newer.Version)
	}
	if d.isSameType(a, b) {
		d.values(a, b, at, subject)
		d.types(d.older.Types[a.Ref], d.newer.Types[b.Ref], subject)
		return
	}
	x, y := follow(d.older, a), follow(d.newer, b)
	var common []string // included on both sides, and so compared by themselves
	for _, name := range y.Includes {
		if slices.Contains(x.Includes, name) && d.usage.StandsAlone(name) && d.older.Types[name] != nil {
			common = append(common, name)
			d.types(d.older.Types[name], d.newer.Types[name], subject)
		}
	}
	x.include(d.older, common)
	y.include(d.newer, common)
	d.values(&x.Field, &y.Field, at, subject)
	older.owner, newer.owner = cmp.Or(x.Owner, older.owner), cmp.Or(y.Owner, newer.owner)
	isRetyped := x.Type != y.Type && (len(x.Fields) == 0 || len(y.Fields) == 0)
	if isRetyped || x.Owner != "" && y.Owner != "" && !d.isFirstTime(x.Owner, y.Owner) {
		return
	}
	if x.Owner != "" {
		// The type lives on, whether it is shared, used once or written out in place.
		if y.Owner != "" {
			newer.field = d.newer.Types[y.Owner].Schema
		}
		subject = d.carry(node{x.Owner, d.older.Types[x.Owner].Schema}, newer, subject)
	}
	d.fields(&x, &y, older.owner, newer.owner, at, subject)
}

// isSameType reports whether two fields lead to one type that stands alone, under its old name or a new one.
func (d *diff) isSameType(a, b *model.Field) bool {
	if a.Type != "" || b.Type != "" || a.Wrappers != b.Wrappers || d.older.Types[a.Ref] == nil || !d.usage.StandsAlone(b.Ref) {
		return false
	}
	return a.Ref == b.Ref || d.older.Types[b.Ref] == nil && d.newer.Types[b.Ref].Role == model.PartType
}

func (d *diff) required(at place, subject *life, field *model.Field) *model.APIChange {
	return d.report(at, subject, model.APIRequired, field.Default == "" && !at.isOutput, "")
}

func (d *diff) fields(x, y *Value, olderOwner, newerOwner string, at place, parent *life) {
	isFreeForm := y.IsOpen || y.Owner != "" && len(y.Fields) == 0
	left := make(map[string]*model.Field, len(x.Fields))
	for _, field := range x.Fields {
		left[field.Name] = field
	}
	for _, field := range y.Fields {
		if earlier := left[field.Name]; earlier != nil {
			delete(left, field.Name)
			d.nodes(node{olderOwner, earlier}, node{newerOwner, field}, at.below(field), parent)
			continue
		}
		subject := d.add(node{newerOwner, field}, field.Name, at.below(field), parent)
		if field.Required {
			d.required(at.below(field), subject, field).After = parent.since
		}
	}
	for _, field := range x.Fields {
		if left[field.Name] != nil {
			d.remove(node{olderOwner, field}, field.Name, at.below(field), parent).Breaking = !isFreeForm
		}
	}
}

// values compares what two fields allow.
func (d *diff) values(a, b *model.Field, at place, subject *life) {
	if a.Wrappers != b.Wrappers || a.Type != b.Type || a.Format != b.Format {
		d.report(at, subject, model.APIType, !widens(a, b), fmt.Sprintf("from %s to %s", TypeName(a), TypeName(b)))
	}
	if a.Default != b.Default {
		d.report(at, subject, model.APIDefault, a.Default != "" && !at.isOutput, fmt.Sprintf("from %s to %s", shown(a.Default), shown(b.Default)))
	}
	gone, added := without(a.Enum, b.Enum), without(b.Enum, a.Enum)
	d.hadLists = d.hadLists || len(a.Enum) > 0
	switch {
	case len(gone)+len(added) == 0:
	case len(b.Enum) == 0:
		change := d.report(at, subject, model.APIEnum, false, "no longer a fixed list")
		subject.undo(model.APIEnum, d.newer.Version)
		if IsSet(subject.listed) {
			change.After = subject.listed
		}
	case len(a.Enum) == 0:
		subject.listed = d.newer.Version
		d.firstLists = append(d.firstLists, d.report(at, subject, model.APIEnum, !at.isOutput, "now only "+shown(added...)))
	case len(gone) == 0:
		d.report(at, subject, model.APIEnum, false, "adds "+shown(added...))
	case len(added) == 0:
		d.report(at, subject, model.APIEnum, !at.isOutput, "drops "+shown(gone...))
	default:
		d.report(at, subject, model.APIEnum, !at.isOutput, "drops "+shown(gone...)+"; adds "+shown(added...))
	}
}

// manyLists is the number of fields that cannot all have been restricted in one release by chance.
const manyLists = 20

// excuseFirstLists handles a description that had no list of values, and now has many. Its generator has changed, not the API.
func (d *diff) excuseFirstLists() {
	if d.hadLists || len(d.firstLists) < manyLists {
		return
	}
	for _, change := range d.firstLists {
		change.Breaking, change.Detail = false, strings.Replace(change.Detail, "now only", "the description now lists", 1)
	}
}

func shown(values ...string) string {
	return words.Shorten(cmp.Or(strings.Join(values, ", "), "none"), words.SummaryLength)
}

func without(values, others []string) []string {
	if slices.Equal(values, others) {
		return nil
	}
	sorted := slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		_, found := slices.BinarySearch(sorted, value)
		return found
	})
}

// widerFormats holds, for a format, the one that takes all its values.
var widerFormats = map[string]string{"int32": "int64", "float": "double"}

// widens reports whether the new type takes every value of the old. A format that is only now stated is taken to have held before.
func widens(a, b *model.Field) bool {
	if b.Type == "" && strings.HasPrefix(a.Wrappers, b.Wrappers) {
		return true
	}
	allowed := strings.Split(b.Type, " or ")
	if slices.Contains(allowed, "number") {
		allowed = append(allowed, "integer")
	}
	return a.Wrappers == b.Wrappers && len(without(strings.Split(a.Type, " or "), allowed)) == 0 &&
		(a.Type != b.Type || a.Format == "" || b.Format == "" || widerFormats[a.Format] == b.Format)
}
