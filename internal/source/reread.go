package source

import (
	"almanac/internal/diag"
	"almanac/internal/textfile"
)

// Reread reads a file again with the reader that took it, but without that reader's Finish. It gives nil if the file now yields nothing.
func (f *File) Reread(log *diag.Log) *Result {
	again := *f
	text, ok := textfile.Read(f.FS, f.Name, f.Path, log)
	if again.Text, again.Log = text, log; !ok || isDraftIn(f.Source, text) {
		return nil
	}
	result := f.kind.Read(&again)
	if result != nil {
		result.File = &again
	}
	return result
}
