package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/api"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/version"
	"almanac/internal/yamlfile"
)

// checker holds objects against the descriptions.
type checker struct {
	Upgrade
	verdicts  map[model.KindName][]api.Verdict
	elsewhere map[model.KindName]*model.Project // the kinds of the site's other projects
	changes   map[*model.Field]*model.APIChange // by the last form of their subject
	restricts map[*model.APICopy]bool           // the copies in which a list of values is a breaking change
}

func newChecker(upgrade Upgrade) *checker {
	c := &checker{Upgrade: upgrade, verdicts: api.Verdicts(upgrade.To.Project), elsewhere: map[model.KindName]*model.Project{}, changes: map[*model.Field]*model.APIChange{},
		restricts: map[*model.APICopy]bool{}}
	for _, project := range upgrade.Site.Projects {
		for _, described := range project.APIs {
			for _, span := range described.Kinds {
				c.elsewhere[span.KindName] = project
			}
			for _, change := range described.Changes {
				if len(change.Lineage) > 0 {
					c.changes[change.Lineage[0]] = change
				}
				if change.Change == model.APIEnum && change.Breaking {
					c.restricts[described.Copies[api.CopyAt(described, change.Version)]] = true
				}
			}
		}
	}
	return c
}

func (c *checker) checkKind(p *piece, object *yaml.Node, kind model.KindName) {
	line := cmp.Or(yamlfile.Child(object, "apiVersion"), object).Line
	verdict, isKnown := api.VerdictAt(c.verdicts, kind, c.To.Version)
	switch other := c.elsewhere[kind]; {
	case !isKnown && other != nil:
		p.add(line, api.Unchecked, fmt.Sprintf("%s belongs to %s. Check it against an upgrade of that project.", kind, other.Title))
		return
	case !isKnown:
		p.add(line, api.Unchecked, fmt.Sprintf("No versioned source of %s describes %s.", c.To.Project.Title, kind))
		return
	case verdict.Severity != "":
		p.addVerdict(line, verdict, "")
	}
	if verdict.Severity != api.Unchecked {
		p.objects++
	}
	if verdict.Severity == "" || verdict.Severity == api.Deprecated {
		to := api.CopyAt(verdict.API, api.Target(verdict.API, c.To.Version))
		w := walker{piece: p, checker: c, kind: kind, copies: verdict.API.Copies[:to+1], later: verdict.API.Copies[to+1:], from: max(api.CopyAt(verdict.API, c.From.Version), 0), url: verdict.URL}
		w.value(object, line, *w.at(w.copies[to], nil))
	}
}

func (p *piece) addVerdict(line int, verdict api.Verdict, preface string) *Finding {
	finding := p.add(line, verdict.Severity, preface+verdict.Message)
	finding.Version, finding.Replacement, finding.URL = verdict.Version.Raw, verdict.Replacement, verdict.URL
	return finding
}

// lastApplied is the annotation in which kubectl keeps the manifest that an object came from.
const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// checkApplied finds the API version that someone applies. A server gives every object in its own preferred one.
func (c *checker) checkApplied(p *piece, annotation *yaml.Node, served model.KindName) {
	if annotation == nil {
		return
	}
	roots, _ := yamlfile.ParseJSON(annotation.Value, diag.Pos{}, func(keys []string) bool { return len(keys) > 0 }, new(diag.Log))
	applied := model.KindName{APIVersion: nameIn(cmp.Or(roots...), "apiVersion"), Kind: served.Kind}
	if verdict, _ := api.VerdictAt(c.verdicts, applied, c.To.Version); applied != served && (verdict.Severity == api.Breaks || verdict.Severity == api.Deprecated) {
		p.addVerdict(annotation.Line, verdict, "The object was last applied with another API version. ").APIVersion = applied.APIVersion
	}
}

// walker follows one object and the target's description of it.
type walker struct {
	*piece
	*checker
	kind   model.KindName
	url    string           // of the kind
	copies []*model.APICopy // up to the target's
	later  []*model.APICopy
	from   int      // among the copies
	path   []string // of the current value
}

// at gives what a copy says of a path, or nil.
func (w *walker) at(in *model.APICopy, path []string) *api.Value {
	kind := in.Kinds[w.kind]
	if kind == nil {
		return nil
	}
	value := api.Resolve(in, kind.Schema)
	for _, name := range path {
		field := value.Child(name)
		if field == nil {
			return nil
		}
		value = api.Resolve(in, field)
	}
	return &value
}

// since gives the oldest copy from which a test holds for the current path, up to the target.
func (w *walker) since(holds func(*api.Value) bool) int {
	i := len(w.copies) - 1
	for i > 0 && holds(w.at(w.copies[i-1], w.path)) {
		i--
	}
	return i
}

func (w *walker) report(line int, severity api.Severity, at version.Version, predicate string) *Finding {
	field := strings.Join(w.path, ".")
	finding := w.add(line, severity, fmt.Sprintf("%s %s %s.", w.kind, field, predicate))
	finding.Field, finding.Version, finding.URL = field, at.Raw, w.url
	return finding
}

// breaksIf reports a fault that the upgrade brings. One that the start has too is not for an upgrade to judge.
func (w *walker) breaksIf(isFault func(*api.Value) bool, line int, predicate string) {
	first := w.since(func(v *api.Value) bool { return v != nil && isFault(v) })
	// A field that is new can be at fault only by its absence, and only if what holds it is not new.
	if first > w.from && w.at(w.copies[first-1], w.path[:len(w.path)-1]) != nil {
		w.report(line, api.Breaks, w.copies[first].Version, predicate+" as of "+w.copies[first].Version.Raw)
	}
}

func (w *walker) value(node *yaml.Node, line int, described api.Value) {
	if len(w.path) > 0 && !fits(node, described.Wrappers, &described, false) {
		w.breaksIf(func(v *api.Value) bool { return !fits(node, v.Wrappers, v, false) }, line, "must be of the type "+api.TypeName(&described.Field))
	} else if len(described.Enum) > 0 && !fits(node, described.Wrappers, &described, true) {
		isUnlisted := func(v *api.Value) bool { return v != nil && !fits(node, v.Wrappers, v, true) }
		if w.restricts[w.copies[w.since(isUnlisted)]] {
			w.breaksIf(isUnlisted, line, "must be one of "+strings.Join(described.Enum, ", "))
		}
	}
	if len(described.Fields) > 0 {
		w.objectsIn(node, line, described.Wrappers, &described)
	}
}

// objectsIn goes through lists and maps to the objects that have the fields.
func (w *walker) objectsIn(node *yaml.Node, line int, wrappers string, described *api.Value) {
	switch {
	case wrappers != "":
		for _, item := range elements(node) {
			w.objectsIn(item, item.Line, wrappers[2:], described)
		}
	case node.Kind == yaml.MappingNode:
		w.object(node, line, described)
	}
}

func (w *walker) object(node *yaml.Node, line int, described *api.Value) {
	target, isTop := w.copies[len(w.copies)-1], len(w.path) == 0
	for key, value := range yamlfile.Pairs(node) {
		field := described.Child(key.Value)
		w.path = append(w.path, key.Value)
		switch {
		case key.Kind != yaml.ScalarNode:
			w.add(key.Line, api.Unchecked, templateMessage)
		case yamlfile.IsNull(value) || isTop && key.Value == "status" || field != nil && field.IsOutput:
		case field != nil:
			if field.Deprecated {
				w.deprecated(key.Line, field)
			}
			w.value(value, key.Line, api.Resolve(target, field))
		case !described.IsOpen && (!isTop || !slices.Contains([]string{"apiVersion", "kind", "metadata"}, key.Value)):
			w.undescribed(key.Line)
		}
		w.path = w.path[:len(w.path)-1]
	}
	isDemanded := func(f *model.Field) bool { return f.Required && f.Default == "" && !f.IsOutput }
	for _, field := range described.Fields {
		if isDemanded(field) && yamlfile.IsNull(yamlfile.Child(node, field.Name)) {
			w.path = append(w.path, field.Name)
			w.breaksIf(func(v *api.Value) bool { return isDemanded(&v.Field) }, line, "is missing, and is required")
			w.path = w.path[:len(w.path)-1]
		}
	}
}

func (w *walker) deprecated(line int, field *model.Field) {
	at := w.copies[w.since(func(v *api.Value) bool { return v != nil && v.Deprecated })].Version
	w.linkTo(field, w.report(line, api.Deprecated, at, "is deprecated as of "+at.Raw))
}

func (w *walker) linkTo(field *model.Field, finding *Finding) {
	if change := w.changes[field]; change != nil {
		finding.URL = cmp.Or(change.URL(), finding.URL)
	}
}

// undescribed reports a field that the target lacks.
func (w *walker) undescribed(line int) {
	last := len(w.path) - 1
	if first := w.since(func(v *api.Value) bool { return v == nil }); first > 0 {
		finding := w.report(line, api.Breaks, w.copies[first].Version, "is removed in "+w.copies[first].Version.Raw)
		w.linkTo(w.at(w.copies[first-1], w.path[:last]).Child(w.path[last]), finding)
	} else if next := slices.IndexFunc(w.later, func(in *model.APICopy) bool { return w.at(in, w.path) != nil }); next >= 0 {
		w.report(line, api.Unchecked, w.later[next].Version, "is not described before "+w.later[next].Version.Raw)
	} else {
		if !plainName().MatchString(w.path[last]) {
			w.path[last] = "(a key)"
		}
		w.report(line, api.Unchecked, version.Version{}, "is in no description")
	}
}

// elements gives the items of a list or the values of a map.
func elements(node *yaml.Node) (all []*yaml.Node) {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	for _, value := range yamlfile.Pairs(node) {
		all = append(all, value)
	}
	return all
}

// typesOf names the schema types that take a YAML value, by its tag.
var typesOf = map[string][]string{
	"!!str": {"string"}, "!!timestamp": {"string"}, "!!binary": {"string"}, "!!int": {"integer", "number"}, "!!float": {"number"},
	"!!bool": {"boolean"}, "!!map": {"object"}, "!!seq": {"array"},
}

// fits reports whether a value has the described type or, with byEnum, is among the described values.
func fits(node *yaml.Node, wrappers string, described *api.Value, byEnum bool) bool {
	switch {
	case yamlfile.IsNull(node) || isPlaceholder(node):
		return true
	case wrappers != "":
		isShaped := node.Kind == yaml.SequenceNode && wrappers[0] == '[' || node.Kind == yaml.MappingNode && wrappers[0] == '{'
		return isShaped && !slices.ContainsFunc(elements(node), func(item *yaml.Node) bool { return !fits(item, wrappers[2:], described, byEnum) })
	case byEnum:
		// Servers take an empty string for a field that is not set.
		return len(described.Enum) == 0 || node.Value == "" || slices.Contains(described.Enum, yamlfile.Show(node))
	case described.Type == "" || described.Ref != "" || len(described.Mentions) > 0:
		return true
	}
	return slices.ContainsFunc(typesOf[node.ShortTag()], func(name string) bool { return strings.Contains(described.Type, name) })
}

// isPlaceholder tells ${NAME} and {{ .Name }}, which a tool replaces before the file is used.
func isPlaceholder(node *yaml.Node) bool {
	return strings.Contains(node.Value, "${") || strings.Contains(node.Value, "{{") || node.Kind == yaml.MappingNode && len(node.Content) > 0 && node.Content[0].Kind == yaml.MappingNode
}
