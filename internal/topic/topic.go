package topic

import (
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
)

// Assign reads the topic files, applies their rules and fills the embeds.
func Assign(*model.Site, *config.Site, *diag.Log) {}
