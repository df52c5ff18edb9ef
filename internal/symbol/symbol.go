package symbol

import (
	"almanac/internal/model"
)

// Find lists the symbols that notes mention.
func Find(*model.Site) {}
