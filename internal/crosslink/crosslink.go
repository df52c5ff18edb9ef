package crosslink

import (
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
)

// Link turns the names in notes into links.
func Link(*model.Site, *config.Site, *diag.Log) {}
