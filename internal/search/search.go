package search

import (
	"almanac/internal/model"
)

// Write puts the index under search/.
func Write(*model.Site, model.Sink) {}
