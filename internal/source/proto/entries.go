package proto

import (
	"cmp"
	"strconv"
	"strings"
	"text/scanner"

	ast "github.com/emicklei/proto"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source/document"
	"almanac/internal/words"
)

// add makes the entry of name within parent. Both are relative to the package.
func (r *reader) add(parent, name string, pos scanner.Position, reference model.Reference, comments ...*ast.Comment) *model.Entry {
	title := qualify(parent, name)
	if !document.NameFits(qualify(r.pkg, title), r.file.Pos(pos.Line), r.file.Log) {
		title = words.Shorten(name, document.MaxName)
	}
	reference.Name, reference.Names = name, []string{name}
	if parent != "" {
		reference.Names = append(reference.Names, title)
	}
	if reference.Form == model.FormSection {
		reference.Name = title
	}
	entry := &model.Entry{Kind: model.KindReference, Title: title, Section: cmp.Or(parent, name), Anchor: r.anchors.Unique(slug.Anchor(title)),
		Source: r.file.Pos(pos.Line), Reference: &reference}
	r.comments.Describe(entry, commentText(comments...))
	r.page.Entries = append(r.page.Entries, entry)
	return entry
}

func qualify(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

// heading adds a service, message or enum. Comments that stand loose in its body join its own.
func (r *reader) heading(sort, parent, name string, pos scanner.Position, comment *ast.Comment, body []ast.Visitee) *model.Entry {
	r.counts[sort]++
	labels := optionLabels(optionsIn(body))
	for _, element := range body {
		switch element := element.(type) {
		case *ast.Reserved:
			labels = append(labels, "reserved "+strings.Join(append(lists.Map(element.Ranges, ast.Range.SourceRepresentation), element.FieldNames...), ", "))
		case *ast.Extensions:
			labels = append(labels, "extensions "+strings.Join(lists.Map(element.Ranges, ast.Range.SourceRepresentation), ", "))
		}
	}
	entry := r.add(parent, name, pos, model.Reference{Type: markup.Text(sort), Labels: labels}, append([]*ast.Comment{comment}, looseComments(body)...)...)
	entry.Text = cmp.Or(entry.Text, sort+" "+entry.Title)
	return entry
}

// member adds a field, method or enum value. Its signature is text, then a type, then text, and so on.
func (r *reader) member(owner *model.Entry, depth int, field *ast.Field, signature ...string) {
	reference := model.Reference{Form: model.FormField, Depth: depth, Labels: optionLabels(field.Options)}
	for i, part := range signature {
		signature[i] = strings.Replace(part, rootMark, ".", 1)
	}
	entry := r.add(owner.Title, field.Name, field.Position, reference, field.Comment, field.InlineComment)
	entry.Text = cmp.Or(entry.Text, strings.Join(signature, ""))
	r.uses = append(r.uses, use{entry: entry, scope: qualify(r.pkg, owner.Title), signature: signature})
}

func (r *reader) service(service *ast.Service) {
	owner := r.heading("service", "", service.Name, service.Position, service.Comment, service.Elements)
	stream := map[bool]string{true: "stream "}
	for _, element := range service.Elements {
		if rpc, ok := element.(*ast.RPC); ok {
			field := &ast.Field{Name: rpc.Name, Position: rpc.Position, Comment: rpc.Comment, InlineComment: rpc.InlineComment, Options: optionsIn(rpc.Elements)}
			r.member(owner, 1, field, "("+stream[rpc.StreamsRequest], rpc.RequestType, ") returns ("+stream[rpc.StreamsReturns], rpc.ReturnsType, ")")
		}
	}
}

// definitions adds the messages and enums among the elements, each followed by those nested in it.
func (r *reader) definitions(elements []ast.Visitee, parent string) {
	for _, element := range elements {
		switch element := element.(type) {
		case *ast.Message:
			r.message(element, parent)
		case *ast.Group:
			r.message(&ast.Message{Name: element.Name, Position: element.Position, Elements: element.Elements}, parent)
		case *ast.Oneof:
			r.definitions(element.Elements, parent)
		case *ast.Enum:
			r.enum(element, parent)
		}
	}
}

func (r *reader) message(message *ast.Message, parent string) {
	sort := "message"
	if message.IsExtend {
		sort = "extension"
	}
	owner := r.heading(sort, parent, message.Name, message.Position, message.Comment, message.Elements)
	if message.IsExtend {
		owner.Reference.Names = nil // they are those of the message that it extends
	} else {
		r.define(owner)
	}
	r.fields(owner, message.Elements, 1)
	r.definitions(message.Elements, owner.Title)
}

func (r *reader) fields(owner *model.Entry, elements []ast.Visitee, depth int) {
	for _, element := range elements {
		switch field := element.(type) {
		case *ast.NormalField:
			r.member(owner, depth, field.Field, cardinality(field.Repeated, field.Required, field.Optional), field.Type, number(field.Sequence))
		case *ast.OneOfField:
			r.member(owner, depth, field.Field, "", field.Type, number(field.Sequence))
		case *ast.MapField:
			r.member(owner, depth, field.Field, "map<"+field.KeyType+", ", field.Type, ">"+number(field.Sequence))
		case *ast.Group:
			named := &ast.Field{Name: strings.ToLower(field.Name), Position: field.Position, Comment: field.Comment}
			r.member(owner, depth, named, cardinality(field.Repeated, field.Required, field.Optional)+"group ", field.Name, number(field.Sequence))
		case *ast.Oneof:
			r.member(owner, depth, &ast.Field{Name: field.Name, Position: field.Position, Comment: field.Comment}, "oneof")
			r.fields(owner, field.Elements, depth+1)
		}
	}
}

func looseComments(body []ast.Visitee) []*ast.Comment {
	var comments []*ast.Comment
	for _, element := range body {
		switch element := element.(type) {
		case *ast.Comment:
			comments = append(comments, element)
		case *ast.Option:
			comments = append(comments, element.Comment, element.InlineComment)
		case *ast.Reserved:
			comments = append(comments, element.Comment, element.InlineComment)
		case *ast.Extensions:
			comments = append(comments, element.Comment, element.InlineComment)
		case *ast.Oneof:
			comments = append(comments, looseComments(element.Elements)...)
		}
	}
	return comments
}

func cardinality(repeated, required, optional bool) string {
	switch {
	case repeated:
		return "repeated "
	case required:
		return "required "
	case optional:
		return "optional "
	}
	return ""
}

func number(n int) string { return " = " + strconv.Itoa(n) }

func (r *reader) enum(enum *ast.Enum, parent string) {
	owner := r.heading("enum", parent, enum.Name, enum.Position, enum.Comment, enum.Elements)
	r.define(owner)
	for _, element := range enum.Elements {
		if value, ok := element.(*ast.EnumField); ok {
			field := &ast.Field{Name: value.Name, Position: value.Position, Comment: value.Comment, InlineComment: value.InlineComment, Options: optionsIn(value.Elements)}
			r.member(owner, 1, field, strings.TrimSpace(number(value.Integer)))
		}
	}
}

func optionsIn(elements []ast.Visitee) []*ast.Option {
	var options []*ast.Option
	for _, element := range elements {
		if option, ok := element.(*ast.Option); ok {
			options = append(options, option)
		}
	}
	return options
}

// optionLabels gives "deprecated", "default=5" and, for a method that is also served over HTTP, "POST /v1/books".
func optionLabels(options []*ast.Option) []string {
	var labels []string
	for _, option := range options {
		value := literalText(&option.Constant)
		switch {
		case option.Name == "(google.api.http)" && len(routes(option.Constant.OrderedMap)) > 0:
			labels = append(labels, routes(option.Constant.OrderedMap)...)
		case value == "true":
			labels = append(labels, option.Name)
		default:
			labels = append(labels, option.Name+"="+value)
		}
	}
	return labels
}

func routes(rule ast.LiteralMap) []string {
	var found []string
	for _, part := range rule {
		switch part.Name {
		case "get", "put", "post", "delete", "patch":
			found = append(found, strings.ToUpper(part.Name)+" "+part.Source)
		case "additional_bindings":
			found = append(found, routes(part.OrderedMap)...)
		}
	}
	return found
}

func literalText(literal *ast.Literal) string {
	var parts []string
	for _, item := range literal.Array {
		if item.Comment == nil {
			parts = append(parts, literalText(item))
		}
	}
	if literal.Array != nil {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	for _, field := range literal.OrderedMap {
		parts = append(parts, field.Name+": "+literalText(field.Literal))
	}
	if len(parts) > 0 {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return literal.SourceRepresentation()
}
