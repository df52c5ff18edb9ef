package compiled

import (
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"text/template/parse"

	"almanac/internal/lists"
)

// expression gives a value that is never an interface. For nil it is the zero Value.
type expression func(f *frame, dot reflect.Value) reflect.Value

func concrete(value reflect.Value) reflect.Value {
	if value.Kind() == reflect.Interface {
		return value.Elem()
	}
	return value
}

func isTrue(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Invalid:
		return false
	case reflect.Slice, reflect.Map:
		return value.Len() > 0
	}
	return value.Kind() == reflect.Struct || !value.IsZero()
}

// pipeline takes one command: no built-in template has a "|".
func (c *compiler) pipeline(commands []*parse.CommandNode) expression {
	c.failed = c.failed || len(commands) != 1
	words := commands[0].Args
	return c.operand(words[0], lists.Map(words[1:], func(word parse.Node) expression { return c.operand(word, nil) }))
}

func (c *compiler) operand(node parse.Node, arguments []expression) expression {
	constant := func(value any) expression {
		known := reflect.ValueOf(value)
		return func(*frame, reflect.Value) reflect.Value { return known }
	}
	theDot := func(_ *frame, dot reflect.Value) reflect.Value { return concrete(dot) }
	switch node := node.(type) {
	case *parse.DotNode:
		return theDot
	case *parse.FieldNode:
		return members(theDot, node.Ident, arguments)
	case *parse.VariableNode:
		place := c.placeOf(node)
		return members(func(f *frame, _ reflect.Value) reflect.Value { return concrete(f.variables[place]) }, node.Ident[1:], arguments)
	case *parse.IdentifierNode:
		return c.function(node.Ident, arguments)
	case *parse.PipeNode:
		return c.pipeline(node.Cmds)
	case *parse.StringNode:
		return constant(node.Text)
	case *parse.NumberNode:
		c.failed = c.failed || !node.IsInt
		return constant(int(node.Int64))
	case *parse.NilNode:
		return constant(nil)
	}
	c.failed = true
	return nil
}

// members follows ".A.B" from a value. The last name takes the arguments.
func members(owner expression, names []string, arguments []expression) expression {
	for i, name := range names {
		if i < len(names)-1 {
			owner = member(owner, name, nil)
		} else {
			owner = member(owner, name, arguments)
		}
	}
	return owner
}

// binding is what a name means for one type: a method, else a field, else a map's key.
type binding struct {
	owner  reflect.Type
	method reflect.Value
	field  []int
}

func bind(owner reflect.Type, name string) *binding {
	if method, ok := owner.MethodByName(name); ok {
		return &binding{owner: owner, method: method.Func}
	}
	target := owner
	if target.Kind() == reflect.Pointer {
		target = target.Elem()
	}
	if target.Kind() == reflect.Struct {
		if field, ok := target.FieldByName(name); ok && field.IsExported() {
			return &binding{owner: owner, field: field.Index}
		}
	}
	if target.Kind() != reflect.Map {
		panic(fmt.Sprintf("can't evaluate field %s in type %s", name, owner))
	}
	return &binding{owner: owner}
}

func member(owner expression, name string, arguments []expression) expression {
	var last atomic.Pointer[binding]
	key := reflect.ValueOf(name)
	return func(f *frame, dot reflect.Value) reflect.Value {
		value := owner(f, dot)
		if !value.IsValid() {
			panic("there is no data to give " + name)
		}
		bound := last.Load()
		if bound == nil || bound.owner != value.Type() {
			bound = bind(value.Type(), name)
			last.Store(bound)
		}
		switch {
		case bound.method.IsValid():
			return call(bound.method, append(make([]reflect.Value, 0, 4), value), arguments, f, dot)
		case bound.field != nil:
			return concrete(reflect.Indirect(value).FieldByIndex(bound.field))
		}
		return concrete(value.MapIndex(key))
	}
}

// call appends the arguments to those that are given, and calls a function that returns a value and perhaps an error.
func call(function reflect.Value, given []reflect.Value, arguments []expression, f *frame, dot reflect.Value) reflect.Value {
	for _, argument := range arguments {
		value := argument(f, dot)
		if !value.IsValid() {
			value = reflect.Zero(function.Type().In(len(given)))
		}
		given = append(given, value)
	}
	results := function.Call(given)
	if len(results) > 1 && !results[1].IsNil() {
		panic(results[1].Interface())
	}
	return concrete(results[0])
}

// builtIns holds the functions of text/template that take all their arguments.
var builtIns = map[string]func(values []reflect.Value) any{
	"not":   func(v []reflect.Value) any { return !isTrue(v[0]) },
	"len":   func(v []reflect.Value) any { return v[0].Len() },
	"gt":    func(v []reflect.Value) any { return v[0].Int() > v[1].Int() },
	"index": func(v []reflect.Value) any { return v[0].Index(int(v[1].Int())).Interface() },
	"print": func(v []reflect.Value) any { return fmt.Sprint(lists.Map(v, reflect.Value.Interface)...) },
	"eq": func(v []reflect.Value) any {
		return slices.ContainsFunc(v[1:], func(other reflect.Value) bool {
			if other.Kind() == reflect.String && v[0].Kind() == reflect.String {
				return other.String() == v[0].String() // whatever their types are called
			}
			return other.Equal(v[0])
		})
	},
}

func (c *compiler) function(name string, arguments []expression) expression {
	if own, ok := c.funcs[name]; ok {
		function := reflect.ValueOf(own)
		return func(f *frame, dot reflect.Value) reflect.Value {
			return call(function, make([]reflect.Value, 0, 4), arguments, f, dot)
		}
	}
	if name == "and" || name == "or" {
		return func(f *frame, dot reflect.Value) (value reflect.Value) {
			for _, argument := range arguments {
				if value = argument(f, dot); isTrue(value) == (name == "or") {
					break
				}
			}
			return value
		}
	}
	builtIn := builtIns[name]
	c.failed = c.failed || builtIn == nil
	return func(f *frame, dot reflect.Value) reflect.Value {
		return reflect.ValueOf(builtIn(lists.Map(arguments, func(argument expression) reflect.Value { return argument(f, dot) })))
	}
}
