package upgrade

import (
	"almanac/internal/model"
)

// Infer marks the notes that read like removals or deprecations.
func Infer(*model.Site) {}

// Write puts the data of the upgrade page under upgrade/.
func Write(*model.Site, model.Sink) {}
