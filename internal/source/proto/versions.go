package proto

import (
	"cmp"
	"slices"
	"strings"

	ast "github.com/emicklei/proto"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/parallel"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/source/schema"
)

// parsedFile is a file of a source with versions. It gets a page only if no newer copy stands for it.
type parsedFile struct {
	result *source.Result
	tree   *ast.Proto
}

// showVersions compares the copies, and makes the pages of the newest and of the files that are gone. It returns the readers of the newest.
func showVersions(files []parsedFile) (newest []*reader) {
	trees := map[*source.Result]*ast.Proto{}
	for _, file := range files {
		trees[file.result] = file.tree
	}
	copies := lists.Runs(files, func(f parsedFile) [2]string { return [2]string{f.result.File.Source.Path, f.result.File.Version.Raw} })
	definitions := make([][]*schema.Definition, len(copies))
	parallel.For(len(copies), func(_, i int) { definitions[i] = defineAll(copies[i]) })
	for _, history := range schema.Trace(slices.Concat(definitions...)) {
		pages := map[string]*model.Document{}
		for _, page := range history.Pages() {
			for _, same := range lists.Runs(page.Definitions, func(d *schema.Definition) *source.Result { return d.Result }) {
				result := same[0].Result
				r := newReader(result.File, trees[result])
				r.page.Key, r.page.Facts = document.Stem(r.page.URL), append(r.page.Facts, document.AsOf(page.In.Version))
				result.Documents = []*model.Document{r.page}
				pages[same[0].URL] = r.page
				r.show(history, same)
				if page.Next == nil {
					newest = append(newest, r)
					continue
				}
				r.page.Group, r.page.Facts = r.page.Group+": removed", append(r.page.Facts, document.RemovedIn(page.Next.Version))
				linkTypes([]*reader{r})
			}
		}
		history.Annotate(pages)
	}
	return newest
}

// show tells the history which entries stand for the file's types and fields.
func (r *reader) show(history *schema.History, definitions []*schema.Definition) {
	entries := map[string]*model.Entry{}
	for _, entry := range slices.Backward(r.page.Entries) {
		entries[entry.Title] = entry
	}
	for _, d := range definitions {
		for _, field := range append([]*model.Field{d.Schema}, d.Schema.Fields...) {
			if entry := entries[strings.TrimSuffix(d.Kind+"."+field.Name, ".")]; entry != nil {
				entry.Reference.Field = field
				history.Show(field, schema.Place{Page: r.page, Entry: entry, Title: entry.Title + ".", Anchor: entry.Anchor + "."})
			}
		}
	}
}

// definer gives the types of one copy. A field's type holds all that the wire and JSON forms depend on, with names in full.
type definer struct {
	known map[string]bool // the full names of messages and enums
	pkg   string
}

func defineAll(files []parsedFile) (definitions []*schema.Definition) {
	d := definer{known: map[string]bool{}}
	for _, file := range files {
		pkg := packageOf(file.tree)
		for _, t := range typesIn(file.tree.Elements, "") {
			d.known[qualify(pkg, t.name)] = t.sort != "service"
		}
	}
	for _, file := range files {
		d.pkg = packageOf(file.tree)
		_, url := pageOf(file.result.File, d.pkg)
		for _, t := range typesIn(file.tree.Elements, "") {
			root := newField("", t.sort, optionsIn(t.body), t.comment)
			d.members(root, t.body, qualify(d.pkg, t.name), "")
			definitions = append(definitions, &schema.Definition{Result: file.result, Line: t.line, URL: url,
				Type: &model.Type{KindName: model.KindName{APIVersion: d.pkg, Kind: t.name}, Name: qualify(d.pkg, t.name), Role: model.NamedType, Schema: root}})
		}
	}
	return definitions
}

func packageOf(tree *ast.Proto) string {
	for _, element := range tree.Elements {
		if declared, ok := element.(*ast.Package); ok {
			return declared.Name
		}
	}
	return ""
}

// declaration is a message, enum or service. Its name is relative to the package.
type declaration struct {
	sort, name string
	line       int
	comment    *ast.Comment
	body       []ast.Visitee
}

// typesIn lists the declarations among the elements, each followed by those nested in it.
func typesIn(elements []ast.Visitee, parent string) (all []declaration) {
	add := func(sort, name string, line int, comment *ast.Comment, body []ast.Visitee) {
		all = append(all, declaration{sort, qualify(parent, name), line, comment, body})
		all = append(all, typesIn(body, qualify(parent, name))...)
	}
	for _, element := range elements {
		switch element := element.(type) {
		case *ast.Message:
			if !element.IsExtend {
				add("message", element.Name, element.Position.Line, element.Comment, element.Elements)
			}
		case *ast.Group:
			add("message", element.Name, element.Position.Line, element.Comment, element.Elements)
		case *ast.Enum:
			add("enum", element.Name, element.Position.Line, element.Comment, element.Elements)
		case *ast.Service:
			add("service", element.Name, element.Position.Line, element.Comment, element.Elements)
		case *ast.Oneof:
			all = append(all, typesIn(element.Elements, parent)...)
		}
	}
	return all
}

// members adds the fields, values or methods of a type. The suffix names the oneof that they are in.
// Each "%" in a format stands for the next of the types.
func (d *definer) members(owner *model.Field, elements []ast.Visitee, scope, suffix string) {
	add := func(field *ast.Field, format string, types ...string) *model.Field {
		var mentions []string
		for _, name := range types {
			full := d.resolve(name, scope)
			format = strings.Replace(format, "%", strings.TrimPrefix(full, d.pkg+"."), 1)
			mentions = append(mentions, full)
		}
		added := newField(field.Name, format+suffix, field.Options, field.Comment)
		added.Mentions = mentions
		owner.Fields = append(owner.Fields, added)
		return added
	}
	stream := map[bool]string{true: "stream "}
	for _, element := range elements {
		switch member := element.(type) {
		case *ast.NormalField:
			add(member.Field, cardinality(member.Repeated, member.Required, member.Optional)+"%"+number(member.Sequence), member.Type).Required = member.Required
		case *ast.OneOfField:
			add(member.Field, "%"+number(member.Sequence), member.Type)
		case *ast.MapField:
			add(member.Field, "map<"+member.KeyType+", %>"+number(member.Sequence), member.Type)
		case *ast.Group:
			add(&ast.Field{Name: strings.ToLower(member.Name)}, cardinality(member.Repeated, member.Required, member.Optional)+"group"+number(member.Sequence))
		case *ast.Oneof:
			d.members(owner, member.Elements, scope, " in oneof "+member.Name)
		case *ast.EnumField:
			add(&ast.Field{Name: member.Name, Comment: member.Comment, Options: optionsIn(member.Elements)}, "value"+number(member.Integer))
		case *ast.RPC:
			add(&ast.Field{Name: member.Name, Comment: member.Comment, Options: optionsIn(member.Elements)},
				"("+stream[member.StreamsRequest]+"%) returns ("+stream[member.StreamsReturns]+"%)", member.RequestType, member.ReturnsType)
		}
	}
}

func newField(name, signature string, options []*ast.Option, comment *ast.Comment) *model.Field {
	field := &model.Field{Name: name, Type: signature, Description: commentText(comment)}
	field.Deprecated = schema.SaysDeprecated(field.Description)
	for _, option := range options {
		switch value := option.Constant.Source; option.Name {
		case "deprecated":
			field.Deprecated = value == "true"
		case "default":
			field.Default = value
		case "json_name":
			if value != jsonName(name) {
				field.Type += " named " + value + " in JSON"
			}
		}
	}
	return field
}

// jsonName is "watchId" for watch_id.
func jsonName(name string) string {
	parts := strings.Split(name, "_")
	for i, part := range parts[1:] {
		first := min(len(part), 1)
		parts[i+1] = strings.ToUpper(part[:first]) + part[first:]
	}
	return strings.Join(parts, "")
}

// resolve gives a type's full name. One that the copy lacks stays as written.
func (d *definer) resolve(name, scope string) string {
	name = strings.Replace(name, rootMark, ".", 1)
	return cmp.Or(lookUp(name, scope, func(full string) bool { return d.known[full] }), strings.TrimPrefix(name, "."))
}
