package api

import (
	"cmp"
	"maps"
	"slices"

	"almanac/internal/config"
	"almanac/internal/model"
	"almanac/internal/version"
)

// life follows a field or type through the copies that have it.
type life struct {
	since   version.Version // without Numbers if the oldest copy has it
	listed  version.Version // when it gained a list of values
	last    *model.Field
	lastIn  *model.APICopy
	parent  *life
	changes []*model.APIChange
	ended   version.Version  // the first without it
	gone    map[string]*life // its removed fields, by name

	// Of a removal.
	owner     string
	removedBy *diff
}

// undo ends the changes of one sort, or all for "", that came before a version.
func (l *life) undo(what model.Difference, at version.Version) {
	for _, change := range l.changes {
		if (what == "" || change.Change == what) && !IsSet(change.Until) && !Reached(at, change.Version) {
			change.Until = at
		}
	}
}

// carry hands a node's life on to its form in the newer copy.
func (d *diff) carry(older, newer node, parent *life) *life {
	l := cmp.Or(d.before[older], new(life))
	if IsSet(l.ended) {
		l.resume()
	}
	if l.lastIn != d.newer {
		l.last, l.lastIn, l.parent = newer.field, d.newer, parent
	}
	if d.now[newer] == nil {
		d.now[newer] = l
	}
	return l
}

func (d *diff) add(added node, name string, at place, parent *life) *life {
	if removal := parent.gone[name]; removal != nil {
		removal.undo(model.APIRemoved, d.newer.Version)
		delete(parent.gone, name)
		d.compareAcrossGap(removal, added, at, parent)
		d.now[added].undo(model.APIAdded, d.newer.Version)
	}
	if d.now[added] == nil {
		d.now[added] = &life{since: d.newer.Version, last: added.field, lastIn: d.newer, parent: parent}
	}
	d.report(at, d.now[added], model.APIAdded, false, "").After = parent.since
	return d.now[added]
}

// compareAcrossGap holds what is back against its last form, for those who upgrade over the versions that lacked it.
func (d *diff) compareAcrossGap(removal *life, added node, at place, parent *life) {
	across := *d
	across.older, across.before = removal.removedBy.older, removal.removedBy.before
	across.compared, across.isAcrossGap = map[[2]string]bool{}, true
	across.nodes(node{removal.owner, removal.last}, added, at, parent)
	d.changes = across.changes
}

func (d *diff) remove(removed node, name string, at place, parent *life) *model.APIChange {
	// The field may live on where another type has it, so its removal gets a life of its own.
	l := &life{last: removed.field, parent: parent, owner: removed.owner, removedBy: d}
	if earlier := d.before[removed]; earlier != nil {
		l.since = earlier.since
	}
	if parent.gone == nil {
		parent.gone = map[string]*life{}
	}
	parent.gone[name] = l
	return d.report(at, l, model.APIRemoved, true, "")
}

// fill gives a life to all that the comparison did not reach, which is new with what holds it.
func (d *diff) fill(at node, parent *life, since version.Version, seen map[string]bool) {
	l := d.now[at]
	if l == nil {
		l = &life{since: since, last: at.field, lastIn: d.newer, parent: parent}
		d.now[at] = l
	}
	for _, field := range at.field.Fields {
		d.fill(node{at.owner, field}, l, since, seen)
	}
	for _, name := range append([]string{at.field.Ref}, at.field.Includes...) {
		if t := d.newer.Types[name]; t != nil && t.Role == model.PartType && !seen[name] {
			seen[name] = true
			d.fill(node{name, t.Schema}, l, since, seen)
		}
	}
}

// rootKey is the same for a root in every copy.
func rootKey(t *model.Type) string {
	if t.Role == model.KindType {
		return t.String()
	}
	return t.Name
}

func (d *diff) compareRoots(top *life) {
	left := map[string]*model.Type{}
	for _, t := range roots(d.older) {
		left[rootKey(t)] = t
	}
	for _, t := range roots(d.newer) {
		if earlier := left[rootKey(t)]; earlier != nil {
			delete(left, rootKey(t))
			d.types(earlier, t, top)
		} else {
			d.add(node{t.Name, t.Schema}, rootKey(t), place{holder: t}, top)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(left)) {
		d.remove(node{left[name].Name, left[name].Schema}, name, place{holder: left[name]}, top)
	}
}

// Trace compares each copy with the one before. The facts overrule the copies.
func Trace(title string, copies []*model.APICopy, facts []config.APIFact) *model.API {
	described := &model.API{Title: title, Copies: applyFacts(copies, facts)}
	top, subjects := new(life), map[*model.APIChange]*life{}
	var before map[node]*life
	for i, newer := range described.Copies {
		d := newDiff(described.Copies[max(i-1, 0)], newer, NewUsage(newer), before)
		var since version.Version
		if i > 0 {
			since = newer.Version
			d.compareRoots(top)
			d.excuseFirstLists()
		}
		seen := map[string]bool{}
		for _, t := range roots(newer) {
			d.fill(node{t.Name, t.Schema}, top, since, seen)
		}
		for _, l := range before {
			if l.lastIn != newer && !IsSet(l.ended) {
				l.end(newer.Version)
			}
		}
		maps.Copy(subjects, d.subjects)
		slices.SortStableFunc(d.changes, Compare)
		described.Changes = append(described.Changes, d.changes...)
		before = d.now
	}
	for change, subject := range subjects {
		for l := subject; l != top; l = l.parent {
			change.Lineage = append(change.Lineage, l.last)
		}
	}
	traceKinds(described, facts)
	return described
}

// end makes all that happened to a field moot from a version on, the removal of its own fields too.
func (l *life) end(at version.Version) {
	l.ended = at
	l.undo("", at)
	for _, field := range l.gone {
		field.undo("", at)
	}
}

// resume takes back what end did.
func (l *life) resume() {
	for _, subject := range append(slices.Collect(maps.Values(l.gone)), l) {
		for _, change := range subject.changes {
			if change.Until.Raw == l.ended.Raw {
				change.Until = version.Version{}
			}
		}
	}
	l.ended = version.Version{}
}

// traceKinds records when each kind is served, and what replaces it.
func traceKinds(described *model.API, facts []config.APIFact) {
	open := map[model.KindName]*model.KindSpan{}
	for i, in := range described.Copies {
		for name, t := range in.Kinds {
			span := open[name]
			if span == nil {
				span = &model.KindSpan{KindName: name}
				if i > 0 {
					span.Since = in.Version
				}
				open[name] = span
				described.Kinds = append(described.Kinds, span)
			}
			span.Last = t
			if !t.Schema.Deprecated {
				span.Deprecated = version.Version{}
			} else if !IsSet(span.Deprecated) {
				span.Deprecated = in.Version
			}
		}
		for name, span := range open {
			if in.Kinds[name] == nil {
				span.Removed = in.Version
				delete(open, name)
			}
		}
	}
	slices.SortStableFunc(described.Kinds, func(a, b *model.KindSpan) int { return cmp.Compare(a.String(), b.String()) })
	replacements := map[model.KindName][]model.Replacement{}
	for _, span := range described.Kinds {
		for _, in := range described.Copies {
			if !Reached(span.Deprecated, in.Version) && !Reached(span.Removed, in.Version) {
				continue
			}
			next := model.Replacement{From: in.Version, APIVersion: replacement(span.KindName, in)}
			if fact := factOf(facts, span.KindName); fact != nil && fact.Replacement != "" {
				next.APIVersion = fact.Replacement
			}
			if n := len(span.Replacements); n == 0 || span.Replacements[n-1].APIVersion != next.APIVersion {
				span.Replacements = append(span.Replacements, next)
			}
		}
		replacements[span.KindName] = append(replacements[span.KindName], span.Replacements...)
	}
	for _, change := range described.Changes {
		if change.Field == "" && (change.Change == model.APIRemoved || change.Change == model.APIDeprecated) {
			change.Replacements = replacements[change.KindName]
		}
	}
}
