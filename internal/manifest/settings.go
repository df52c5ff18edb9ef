package manifest

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/words"
	"almanac/internal/yamlfile"
)

// setting is a flag, feature gate, variable or config key that a file has.
type setting struct {
	name   string
	line   int
	object Finding
}

var (
	flag     = words.Pattern(`(?:^|[\s"'=\[,])(--[a-zA-Z][\w.-]*\w|--[a-z])`)
	gate     = words.Pattern(`\b([A-Z][A-Za-z0-9]*[a-z][A-Za-z0-9]*)"?\s*[=:]\s*"?(?i:true|false)\b`)
	variable = words.Pattern(`(?:^|[\s"'])([A-Z][A-Z0-9]*_[A-Z0-9_]+)=`)
	key      = words.Pattern(`^[\s"-]*([a-z][\w-]*)"?\s*[:=]`)
	comment  = words.Pattern(`(?:^\s*;|(?:^|\s)#).*`)
)

// containers only hold other settings, so a note that names one says nothing of this file.
var containers = strings.Fields("--feature-gates feature-gates featureGates apiVersion extraArgs")

func (p *piece) addSetting(name string, line int) {
	if !slices.Contains(containers, name) && plainName().MatchString(strings.TrimPrefix(name, "--")) {
		p.settings = append(p.settings, setting{name, line, p.object})
	}
}

// addKey leaves out a key of one word, such as "enabled", which any note may use.
func (p *piece) addKey(name string, line int) {
	if len(words.Parts(name)) > 1 {
		p.addSetting(name, line)
	}
}

func (p *piece) scanText(text string, line int, hasKeys bool) {
	for content := range strings.Lines(text) {
		if hasKeys {
			content = comment().ReplaceAllString(content, "")
			if match := key().FindStringSubmatch(content); match != nil {
				p.addKey(match[1], line)
			}
		}
		if hasKeys || strings.Contains(content, "--") || strings.Contains(content, "=") {
			for _, pattern := range []*regexp.Regexp{flag(), gate(), variable()} {
				for _, match := range pattern.FindAllStringSubmatch(content, -1) {
					p.addSetting(match[1], line)
				}
			}
		}
		line++
	}
}

// unscanned are the parts of an object that hold prose or what the server wrote.
var unscanned = strings.Fields("status managedFields annotations description")

// scanNode finds the settings in a document: in arguments, variables, and files within ConfigMaps.
func (p *piece) scanNode(node *yaml.Node, keysAreSettings bool) {
	switch {
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			p.scanNode(item, keysAreSettings)
		}
	case node.Style&yaml.LiteralStyle != 0:
		p.scanText(node.Value, node.Line+1, true)
	case strings.Contains(node.Value, "\n"):
		// The text's lines are not the file's.
		for content := range strings.Lines(node.Value) {
			p.scanText(content, node.Line, true)
		}
	case node.Style&yaml.FoldedStyle != 0 || node.Kind == yaml.ScalarNode:
		p.scanText(node.Value, node.Line, false)
	}
	for key, value := range yamlfile.Pairs(node) {
		isVariable := strings.Contains(value.Value, "_") && value.Value == strings.ToUpper(value.Value)
		switch {
		case slices.Contains(unscanned, key.Value):
			continue
		case key.Value == "name" && (isVariable || keysAreSettings && yamlfile.Child(node, "value") != nil):
			p.addKey(value.Value, value.Line)
		case keysAreSettings && key.Value != "" && words.IsUpper(key.Value[0]):
			p.addSetting(key.Value, key.Line)
		case keysAreSettings:
			p.addKey(key.Value, key.Line)
		}
		p.scanNode(value, keysAreSettings || key.Value == "featureGates" || key.Value == "extraArgs")
	}
}
