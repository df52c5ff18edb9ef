package render

// writeDocuments writes reference pages, guides and their indexes.
func writeDocuments(*renderer) {}
