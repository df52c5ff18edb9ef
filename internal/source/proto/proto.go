package proto

import "almanac/internal/source"

// Kind is the reader.
var Kind = source.Kind{Name: "proto"}
