// Package yamlfile parses YAML within limits and decodes it strictly, with a
// line and column for every problem.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"almanac/internal/diag"
)

// Limits on one document.
const (
	MaxDepth        = 200
	MaxAliasedNodes = 100_000
)

// Parse returns the root node of each document that is not empty, with aliases
// replaced by what they name. It logs what is wrong and reports whether all was well.
func Parse(text, file string, log *diag.Log) ([]*yaml.Node, bool) {
	var roots []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return roots, true
		} else if err != nil {
			logSyntax(err, text, file, log)
			return nil, false
		}
		if len(document.Content) == 0 || IsNull(document.Content[0]) {
			continue
		}
		aliased := 0
		if at, problem := resolve(&document, 0, false, &aliased); at != nil {
			log.Error(Pos(file, at), "limit", problem, "simplify the document")
			return nil, false
		}
		roots = append(roots, document.Content[0])
	}
}

// Pos is the place of a node.
func Pos(file string, node *yaml.Node) diag.Pos {
	return diag.Pos{File: file, Line: node.Line, Col: node.Column}
}

func logSyntax(err error, text, file string, log *diag.Log) {
	pos, message := diag.Pos{File: file}, err.Error()
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		pos.Line, pos.Col, message = load.Mark.Line, load.Mark.Column, load.Message
	}
	remedy := "check the indentation, and quote values that hold \": \" or start with a symbol"
	if strings.Contains(text, "\n\t") {
		remedy = "YAML cannot be indented with tabs; use spaces"
	}
	log.Error(pos, "yaml", "not valid YAML: "+message, remedy)
}

// resolve replaces the aliases below node. It returns the node at which a limit was passed, if any.
func resolve(node *yaml.Node, depth int, inAlias bool, aliased *int) (*yaml.Node, string) {
	if depth > MaxDepth {
		return node, fmt.Sprintf("nesting is deeper than the limit of %d", MaxDepth)
	}
	for i, child := range node.Content {
		isAlias := child.Kind == yaml.AliasNode
		if isAlias {
			node.Content[i] = child.Alias
		}
		if inAlias || isAlias {
			if *aliased++; *aliased > MaxAliasedNodes {
				return child, fmt.Sprintf("aliases expand past the limit of %d nodes", MaxAliasedNodes)
			}
		}
		if at, problem := resolve(node.Content[i], depth+1, inAlias || isAlias, aliased); at != nil {
			return at, problem
		}
	}
	return nil, ""
}

// IsNull reports whether a value is absent or null.
func IsNull(node *yaml.Node) bool {
	return node == nil || node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null"
}
