package ancestry

import (
	"almanac/internal/config"
	"almanac/internal/model"
)

// Trace sets each release's Parent and each project's Branched.
func Trace(*model.Site, *config.Site) {}
