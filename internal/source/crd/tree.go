package crd

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/lists"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/slug"
	"almanac/internal/source"
	"almanac/internal/source/document"
	"almanac/internal/words"
	"almanac/internal/yamlfile"
)

// tree adds the entries of one kind to its page.
type tree struct {
	file     *source.File
	comments *document.Comments
	page     *model.Document
	kind     string
	anchors  slug.Set
	named    map[string]bool // the paths that notes can link to already

	section string // the versions being added
	prefix  string // of their anchors; "" for the stored version
}

// describeKind fills the page's first entry: what the kind is for, and a table of its versions.
func (t *tree) describeKind(group string, versions []apiVersion) {
	lead, schema := t.page.Entries[0], versions[0].schema
	lead.Reference.Names = []string{t.kind}
	t.comments.Describe(lead, cmp.Or(text(schema, "description"), text(child(child(schema, "properties"), "spec"), "description")))
	t.page.Description = words.Summary(lead.Text)
	rows := []markup.Body{tableRow("th", markup.Text("API version"), "Status", "Subresources", "Printed columns")}
	for _, v := range versions {
		status := strings.Join(v.labels(), ", ")
		if warning := text(v.node, "deprecationWarning"); warning != "" {
			status += ": " + warning
		}
		var subresources, columns []string
		for name := range pairs(child(v.node, "subresources")) {
			subresources = append(subresources, name.Value)
		}
		for _, column := range list(v.node, "additionalPrinterColumns") {
			columns = append(columns, text(column, "name"))
		}
		lead.Text += "\n" + group + "/" + v.name + " " + status
		rows = append(rows, tableRow("td", markup.Code(group+"/"+v.name), status, strings.Join(subresources, ", "), strings.Join(columns, ", ")))
	}
	lead.Text = strings.TrimSpace(lead.Text)
	lead.Body = markup.Join(lead.Body, markup.Element(`table class="api-versions" tabindex="0"`, rows...))
}

func tableRow(tag string, first markup.Body, more ...string) markup.Body {
	cells := []markup.Body{markup.Element(tag, first)}
	for _, text := range more {
		cells = append(cells, markup.Element(tag, markup.Text(text)))
	}
	return markup.Element("tr", cells...)
}

func (v apiVersion) labels() []string {
	labels := []string{"not served"}
	if v.served {
		labels[0] = "served"
	}
	if v.storage {
		labels = append(labels, "storage")
	}
	if isSet(v.node, "deprecated") {
		labels = append(labels, "deprecated")
	}
	return labels
}

// addVersions adds the heading and the fields of versions that share a schema.
func (t *tree) addVersions(versions []apiVersion, isFirst bool) {
	names := lists.Map(versions, func(v apiVersion) string { return v.name })
	first := versions[0]
	if !document.NameFits(first.name, t.file.Pos(first.node.Line), t.file.Log) {
		return
	}
	t.section, t.prefix = strings.Join(names, ", "), first.name+"."
	heading := t.add(t.kind+" "+t.section, first.name, first.node.Line, &model.Reference{Name: t.section})
	if isFirst {
		t.prefix = ""
	} else {
		t.comments.Describe(heading, text(first.schema, "description"))
	}
	switch {
	case first.storage && len(versions) > 1:
		heading.Reference.Labels = append(heading.Reference.Labels, "storage: "+first.name)
	case len(versions) == 1:
		heading.Reference.Labels = append(heading.Reference.Labels, first.labels()...)
	}
	addConstraints(heading, layers(first.schema))
	heading.Body = markup.Join(document.Aliases(names[1:], t.anchors), heading.Body)
	heading.Text = cmp.Or(heading.Text, "The fields of "+heading.Title+".")
	t.addFields(first.schema, "", 1)
}

func (t *tree) add(title, anchor string, line int, reference *model.Reference) *model.Entry {
	entry := &model.Entry{Kind: model.KindReference, Title: title, Section: t.section, Anchor: t.anchors.Unique(slug.Anchor(anchor)),
		Source: t.file.Pos(line), Reference: reference}
	t.page.Entries = append(t.page.Entries, entry)
	return entry
}

func (t *tree) addFields(object *yaml.Node, parent string, depth int) {
	t.expect(child(object, "required"), yaml.SequenceNode, "required", "a list of names")
	t.expect(child(object, "properties"), yaml.MappingNode, "properties", "a mapping of names to schemas")
	required, seen := map[string]bool{}, map[string]bool{}
	for _, name := range texts(object, "required") {
		required[name] = true
	}
	for key, schema := range pairs(child(object, "properties")) {
		name, path := key.Value, parent+key.Value
		if seen[name] || !document.NameFits(path, t.file.Pos(key.Line), t.file.Log) {
			continue
		}
		seen[name] = true
		t.expect(schema, yaml.MappingNode, "the field "+path, "a schema such as {type: string}")
		layers := layers(schema)
		field := &model.Field{Name: name, Type: typeName(layers), Enum: texts(layers[len(layers)-1].schema, "enum"), Required: required[name], Deprecated: isSet(schema, "deprecated")}
		if value := child(schema, "default"); value != nil {
			field.Default = show(value)
		}
		reference := &model.Reference{Form: model.FormField, Depth: depth, Name: name, Type: markup.Text(field.Type), Field: field}
		if required[name] {
			reference.Labels = []string{"required"}
		}
		if !t.named[path] {
			t.named[path], reference.Names = true, []string{name, t.kind + "." + path}
			if parent != "" {
				reference.Names = append(reference.Names, path)
			}
		}
		entry := t.add(t.kind+" "+t.prefix+path, t.prefix+path, key.Line, reference)
		t.comments.Describe(entry, description(layers))
		addConstraints(entry, layers)
		entry.Text = cmp.Or(entry.Text, field.Type)
		t.addFields(layers[len(layers)-1].schema, path+".", depth+1)
	}
}

// expect refuses a value of another shape, which would otherwise be missing from the page in silence.
func (t *tree) expect(node *yaml.Node, kind yaml.Kind, what, shape string) {
	if node != nil && node.Kind != kind && node.ShortTag() != "!!null" {
		t.file.Log.Error(yamlfile.Pos(t.file.Path, node), "crd", what+" has the wrong form", "write "+shape)
	}
}

// description joins what a list or map and its elements say of themselves.
func description(layers []layer) string {
	all := ""
	for _, layer := range layers {
		if own := text(layer.schema, "description"); all == "" {
			all = own
		} else if own != "" && !strings.HasSuffix(all, own) {
			all += "\n\n" + own
		}
	}
	return all
}
