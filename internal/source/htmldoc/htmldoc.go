package htmldoc

import "almanac/internal/source"

// Kind is the reader.
var Kind = source.Kind{Name: "html"}
