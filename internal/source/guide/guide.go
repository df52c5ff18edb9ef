package guide

import "almanac/internal/source"

// Kind is the reader.
var Kind = source.Kind{Name: "guide"}
