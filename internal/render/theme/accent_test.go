package theme

import (
	"fmt"
	"math"
	"testing"
)

func TestEveryAccentCanBeRead(t *testing.T) {
	if got := contrast(parseColour("#767676"), white); math.Abs(got-4.54) > 0.01 {
		t.Fatalf("the contrast of #767676 on white is %.2f, want 4.54", got)
	}
	for n := range 1 << 12 {
		accent := fmt.Sprintf("#%03x", n)
		for _, background := range []colour{white, night} {
			if shade := readable(accent, background); contrast(parseColour(shade), background) < minContrast-0.1 {
				t.Fatalf("%s becomes %s on %v", accent, shade, background)
			}
		}
	}
}
