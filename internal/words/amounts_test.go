package words

import "testing"

func TestCount(t *testing.T) {
	for want, n := range map[string]int{"0 entries": 0, "1 entry": 1, "999 entries": 999, "1,000 entries": 1000, "1,234,567 entries": 1234567} {
		if got := Count(n, "entry"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAVowelKeepsTheY(t *testing.T) {
	if got := Count(2, "key"); got != "2 keys" {
		t.Errorf("got %q", got)
	}
}
