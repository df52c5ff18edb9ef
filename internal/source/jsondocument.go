package source

import (
	"encoding/json"
	"strings"

	"almanac/internal/diag"
)

// EachJSONDocument is EachJSON for files that hold either a list of records or a single one.
func EachJSONDocument[T any](file *File, visit func(value T, pos diag.Pos)) bool {
	if strings.HasPrefix(strings.TrimSpace(file.Text), "[") {
		return EachJSON(file, visit)
	}
	var value T
	err := json.Unmarshal([]byte(file.Text), &value)
	if err == nil {
		visit(value, file.Pos(1))
		return true
	}
	var offset int64
	switch err := err.(type) { //nolint:errorlint // Unmarshal wraps nothing
	case *json.SyntaxError:
		offset = err.Offset
	case *json.UnmarshalTypeError:
		offset = err.Offset
	}
	line := 1 + strings.Count(file.Text[:min(int(offset), len(file.Text))], "\n")
	file.Log.Error(file.Pos(line), "bad-json", "cannot read the file: "+err.Error(), "correct it, or download it again")
	return false
}
