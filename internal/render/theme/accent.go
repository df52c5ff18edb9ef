package theme

import (
	"fmt"
	"math"
	"strconv"
)

// builtInAccent is the colour of the built-in logo.
const builtInAccent = "#2456c9"

// minContrast is WCAG's 4.5, with room for the tinted backgrounds that links also stand on.
const minContrast = 5.6

// colour is red, green and blue, each from 0 to 255.
type colour [3]float64

// The backgrounds of tokens.css.
var white, night = colour{0xff, 0xff, 0xff}, colour{0x12, 0x15, 0x1b}

func accentRule(accent string) string {
	return fmt.Sprintf(":root{--accent:light-dark(%s,%s)}", readable(accent, white), readable(accent, night))
}

// readable darkens or lightens "#rgb" or "#rrggbb" just enough to be read on the background.
func readable(hex string, background colour) string {
	shade, limit := parseColour(hex), white
	if background == white {
		limit = colour{}
	}
	for contrast(shade, background) < minContrast {
		for i := range shade {
			shade[i] += (limit[i] - shade[i]) / 50
		}
	}
	return fmt.Sprintf("#%02x%02x%02x", int(math.Round(shade[0])), int(math.Round(shade[1])), int(math.Round(shade[2])))
}

func parseColour(hex string) colour {
	if len(hex) == len("#rgb") {
		hex = string([]byte{'#', hex[1], hex[1], hex[2], hex[2], hex[3], hex[3]})
	}
	n, _ := strconv.ParseUint(hex[1:], 16, 24) // config has checked it
	return colour{float64(n >> 16), float64(n >> 8 & 0xff), float64(n & 0xff)}
}

// contrast is the ratio that WCAG 2 defines, from 1 to 21.
func contrast(a, b colour) float64 {
	x, y := a.luminance()+0.05, b.luminance()+0.05
	return max(x, y) / min(x, y)
}

func (c colour) luminance() float64 {
	sum := 0.0
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		if value := c[i] / 255; value <= 0.04045 {
			sum += weight * value / 12.92
		} else {
			sum += weight * math.Pow((value+0.055)/1.055, 2.4)
		}
	}
	return sum
}
