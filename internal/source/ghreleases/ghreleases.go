package ghreleases

import "almanac/internal/source"

// Kind is the reader.
var Kind = source.Kind{Name: "github-releases"}
