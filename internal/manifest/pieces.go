package manifest

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/api"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/words"
	"almanac/internal/yamlfile"
)

// piece is one YAML document, or any other file whole. So a malformed document hides no other, and a stream is checked on all cores.
type piece struct {
	File
	offset int // lines of the file above it

	object   Finding // what all findings about the current object share
	findings []Finding
	settings []setting
	objects  int
}

func cut(file File) []*piece {
	if file.Problem != "" {
		return []*piece{{File: file}}
	}
	var pieces []*piece
	start, offset, end, lines := 0, 0, 0, 0
	for line := range strings.Lines(file.Text) {
		if rest, ok := strings.CutPrefix(line, "---"); ok && end > start && (rest == "" || strings.ContainsAny(rest[:1], " \t\n")) {
			pieces = append(pieces, &piece{File: File{Path: file.Path, Text: file.Text[start:end]}, offset: offset})
			start, offset = end, lines
		}
		end, lines = end+len(line), lines+1
	}
	return append(pieces, &piece{File: File{Path: file.Path, Text: file.Text[start:]}, offset: offset})
}

// add records a finding about the current object. It is valid until the next.
func (p *piece) add(line int, severity api.Severity, message string) *Finding {
	finding := p.object
	finding.File, finding.Line, finding.Severity, finding.Message = p.Path, p.offset+line, severity, message
	p.findings = append(p.findings, finding)
	return &p.findings[len(p.findings)-1]
}

func (p *piece) check(c *checker) {
	if p.Problem != "" {
		p.add(1, api.Unchecked, p.Problem)
		return
	}
	var log diag.Log
	roots, isValid := yamlfile.ParseAny(p.Text, p.Path, &log)
	isData := slices.Contains(dataExtensions, extension(p.Path)) || strings.Contains(p.Text, "apiVersion")
	if isValid && (isData || len(roots) > 0 && roots[0].Kind == yaml.MappingNode) {
		for _, root := range roots {
			p.checkObject(c, root, model.KindName{})
		}
		return
	}
	// The parser's own message could quote the file.
	switch {
	case isValid || !isData && p.Path != Stdin && slices.Contains(settingsExtensions, extension(p.Path)):
	case strings.Contains(p.Text, "{{"):
		p.add(max(log.All()[0].Line, 1), api.Unchecked, templateMessage)
		return
	default:
		p.add(max(log.All()[0].Line, 1), api.Unchecked, "This is not valid YAML or JSON, so only its flags and keys are held against the notes.")
	}
	p.scanText(p.Text, 1, true)
}

const templateMessage = "This is a template. Render it, as helm template does, and check the output."

// plainName matches what may be printed as the name of a kind, an object or a field.
var plainName = words.Pattern(`^[\w$][\w.:/$-]{0,252}$`)

func nameIn(node *yaml.Node, key string) string {
	if name := yamlfile.Text(node, key); plainName().MatchString(name) {
		return name
	}
	return ""
}

// checkObject takes lists too. The items of a typed list need not repeat their kind.
func (p *piece) checkObject(c *checker, node *yaml.Node, implied model.KindName) {
	kind := model.KindName{APIVersion: cmp.Or(nameIn(node, "apiVersion"), implied.APIVersion), Kind: cmp.Or(nameIn(node, "kind"), implied.Kind)}
	items := yamlfile.Child(node, "items")
	if node.Kind == yaml.SequenceNode && len(node.Content) > 0 && yamlfile.Child(node.Content[0], "kind") != nil {
		items = node
	}
	if itemKind, isList := strings.CutSuffix(kind.Kind, "List"); items != nil && (isList || items == node) && items.Kind != yaml.MappingNode {
		for _, item := range items.Content {
			p.checkObject(c, item, model.KindName{APIVersion: kind.APIVersion, Kind: itemKind})
		}
		return
	}
	metadata := yamlfile.Child(node, "metadata")
	p.object = Finding{APIVersion: kind.APIVersion, Kind: kind.Kind, Name: nameIn(metadata, "name")}
	// The keys of an object are its fields. Those of a file such as a KubeletConfiguration are settings.
	p.scanNode(node, metadata == nil)
	if kind.APIVersion == "" || kind.Kind == "" {
		p.add(node.Line, api.Unchecked, "This has no plain apiVersion and kind, so only its flags and keys are held against the notes.")
		return
	}
	c.checkKind(p, node, kind)
	c.checkApplied(p, yamlfile.Child(yamlfile.Child(metadata, "annotations"), lastApplied), kind)
}
