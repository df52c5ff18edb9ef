// Package templates embeds the built-in page templates. docs/theming.md says what each is given.
package templates

import "embed"

// Files holds the templates by name.
//
//go:embed *.html parts
var Files embed.FS
