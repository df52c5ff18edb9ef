package render

import (
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
)

// Write puts the pages and assets.
func Write(*model.Site, *config.Site, model.Sink, *diag.Log) {}
