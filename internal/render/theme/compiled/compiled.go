// Package compiled runs the built-in templates several times as fast as html/template does.
//
// html/template parses a template and decides how each action is escaped. But on every run it
// finds each field, method and function by its name again, which was a tenth of a build.
// New turns its tree into closures that look each name up once.
//
// Only what the built-in templates use is known here, and a test holds the output equal to the
// library's. For any other template New returns nil, and the caller runs it with the library.
package compiled

import (
	"fmt"
	"html/template"
	"io"
	"reflect"
	"slices"
	"text/template/parse"
)

// Template is safe for concurrent use.
type Template struct {
	run       statement
	variables int
}

// frame is the state of one run.
type frame struct {
	out       io.StringWriter
	variables []reflect.Value // the first is $
}

type statement func(f *frame, dot reflect.Value)

// New compiles a template that was parsed with the given functions, or returns nil.
func New(parsed *template.Template, funcs template.FuncMap) *Template {
	_ = parsed.Execute(io.Discard, nil) // only so that html/template adds its escapers to the tree
	if parsed.Tree == nil {
		return nil
	}
	c := compiler{funcs: funcs, scope: []string{"$"}, variables: 1}
	run := c.list(parsed.Tree.Root)
	if c.failed {
		return nil
	}
	return &Template{run, c.variables}
}

// Execute runs the template. Data that does not fit it is an error.
func (t *Template) Execute(out io.StringWriter, data any) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	f := &frame{out, make([]reflect.Value, t.variables)}
	f.variables[0] = reflect.ValueOf(data)
	t.run(f, f.variables[0])
	return nil
}

type compiler struct {
	funcs     template.FuncMap
	scope     []string // the variables that are in force, by their place in the frame
	variables int      // the most that ever were
	failed    bool     // the template has something that is not known here
}

// declare gives a new variable its place.
func (c *compiler) declare(variable *parse.VariableNode) int {
	c.scope = append(c.scope, variable.Ident[0])
	c.variables = max(c.variables, len(c.scope))
	return len(c.scope) - 1
}

func (c *compiler) placeOf(variable *parse.VariableNode) int {
	for place, name := range slices.Backward(c.scope) {
		if name == variable.Ident[0] {
			return place
		}
	}
	c.failed = true
	return 0
}

func (c *compiler) list(list *parse.ListNode) statement {
	var statements []statement
	if outer := c.scope; list != nil {
		for _, node := range list.Nodes {
			statements = append(statements, c.statement(node))
		}
		c.scope = outer
	}
	return func(f *frame, dot reflect.Value) {
		for _, run := range statements {
			run(f, dot)
		}
	}
}

func (c *compiler) statement(node parse.Node) statement {
	switch node := node.(type) {
	case *parse.TextNode:
		text := string(node.Text)
		return func(f *frame, _ reflect.Value) { f.write(text) }
	case *parse.ActionNode:
		if len(node.Pipe.Decl) > 0 {
			return c.assignment(node.Pipe)
		}
		return c.print(node.Pipe)
	case *parse.IfNode:
		return c.branch(&node.BranchNode, false)
	case *parse.WithNode:
		return c.branch(&node.BranchNode, true)
	case *parse.RangeNode:
		return c.loop(node)
	}
	c.failed = true
	return nil
}

func (f *frame) write(html string) { _, _ = f.out.WriteString(html) } // a page takes everything

func (c *compiler) assignment(pipe *parse.PipeNode) statement {
	value, place := c.pipeline(pipe.Cmds), c.declare
	if pipe.IsAssign {
		place = c.placeOf
	}
	at := place(pipe.Decl[0])
	return func(f *frame, dot reflect.Value) { f.variables[at] = value(f, dot) }
}

func (c *compiler) branch(node *parse.BranchNode, setsDot bool) statement {
	c.failed = c.failed || len(node.Pipe.Decl) > 0
	condition, then, otherwise := c.pipeline(node.Pipe.Cmds), c.list(node.List), c.list(node.ElseList)
	return func(f *frame, dot reflect.Value) {
		switch value := condition(f, dot); {
		case !isTrue(value):
			otherwise(f, dot)
		case setsDot:
			then(f, value)
		default:
			then(f, dot)
		}
	}
}

// loop ranges over a slice, with no variables or with one for the index and one for the item.
func (c *compiler) loop(node *parse.RangeNode) statement {
	c.failed = c.failed || len(node.Pipe.Decl) == 1 || node.ElseList != nil
	outer, items := c.scope, c.pipeline(node.Pipe.Cmds)
	var places []int
	for _, variable := range node.Pipe.Decl {
		places = append(places, c.declare(variable))
	}
	body := c.list(node.List)
	c.scope = outer
	return func(f *frame, dot reflect.Value) {
		list := items(f, dot)
		for i := 0; list.IsValid() && i < list.Len(); i++ {
			if len(places) > 0 {
				f.variables[places[0]], f.variables[places[1]] = reflect.ValueOf(i), list.Index(i)
			}
			body(f, list.Index(i))
		}
	}
}
