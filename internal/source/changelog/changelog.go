package changelog

import "almanac/internal/source"

// Kind is the reader.
var Kind = source.Kind{Name: "changelog"}

// Fragments reads notes that belong to no release.
var Fragments = source.Kind{Name: "fragments"}
