// Package assets embeds the built-in style sheets, scripts and images.
package assets

import "embed"

// Files holds the folders css, js and img.
//
//go:embed css/*.css js/*.js img
var Files embed.FS
