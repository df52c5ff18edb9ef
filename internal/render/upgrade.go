package render

// writeUpgrade writes the upgrade page, if hasUpgrade.
func writeUpgrade(*renderer) {}
