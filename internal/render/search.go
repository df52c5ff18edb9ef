package render

// writeSearch writes the page of search results.
func writeSearch(*renderer) {}
