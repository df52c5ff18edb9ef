package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"almanac/internal/diag"
)

// EachJSON decodes the values of the file's top-level arrays or objects one by one, each with its place.
// It reports whether the file was well-formed, and logs where it was not.
func EachJSON[T any](file *File, visit func(value T, pos diag.Pos)) bool {
	decoder := json.NewDecoder(strings.NewReader(file.Text))
	line, counted := 1, 0
	here := func() diag.Pos {
		rest := strings.TrimLeft(file.Text[decoder.InputOffset():], " \t\n,:")
		offset := len(file.Text) - len(rest)
		line, counted = line+strings.Count(file.Text[counted:offset], "\n"), offset
		return file.Pos(line)
	}
	fail := func(pos diag.Pos, err error) bool {
		if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%q cannot be a %s", wrongType.Field, wrongType.Value)
		}
		file.Log.Error(pos, "bad-json", fmt.Sprintf("cannot read the record that starts here: %v", err), "correct it, or download the file again")
		return false
	}
	// Tools that follow an API's pages print one array after another.
	for {
		opening, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return true
		}
		for err == nil && decoder.More() {
			pos := here()
			if opening == json.Delim('{') {
				_, err = decoder.Token()
			}
			// "gh --slurp" puts the arrays into another.
			values := make([]T, 1)
			if err == nil && opening == json.Delim('[') && strings.HasPrefix(file.Text[counted:], "[") {
				err = decoder.Decode(&values)
			} else if err == nil {
				err = decoder.Decode(&values[0])
			}
			if err != nil {
				return fail(pos, err)
			}
			for _, value := range values {
				visit(value, pos)
			}
		}
		if err == nil {
			_, err = decoder.Token()
		}
		if err != nil {
			return fail(here(), err)
		}
	}
}

// CountObjects is a Kind's Count for JSON whose records may carry Markdown.
func CountObjects(text string) int { return strings.Count(text, "{") + strings.Count(text, `\n`) }
