package version

import (
	"strings"
	"testing"
)

func parse(t *testing.T, s string) Version {
	t.Helper()
	v, ok := Parse(s)
	if !ok {
		t.Fatalf("%q does not parse", s)
	}
	return v
}

func TestOrder(t *testing.T) {
	rising := strings.Fields(`0.2.1 0.2.1.1 1.0.dev1 1.0a1 1.0-alpha.2 1.0.0-beta.2 1.0.0-beta.11 1.0rc2 v1.0.0-RC10 1.0 1.0.post1
		1.0.1 go1.21rc2 go1.21 1.21.1+k3s2 1.21.1+k3s10 24.1.0 2023-12-01 2024.1.15 2024-03-28`)
	for i, a := range rising {
		for _, b := range rising[i+1:] {
			if Compare(parse(t, a), parse(t, b)) >= 0 || Compare(parse(t, b), parse(t, a)) <= 0 {
				t.Errorf("%s is not before %s", a, b)
			}
		}
		if Compare(parse(t, a), Version{Raw: "Unreleased"}) >= 0 {
			t.Errorf("%s is not before Unreleased", a)
		}
	}
}

func TestSpellingsShareAKey(t *testing.T) {
	for a, b := range map[string]string{"v1.2": "1.2.0", "V1.2.0-RC1": "1.2rc.1", "go1.21": "1.21.0.0", "@acme/core@1.2.3": "@acme/core@v1.2.3"} {
		if parse(t, a).Key() != parse(t, b).Key() {
			t.Errorf("%s and %s differ", a, b)
		}
	}
}

func TestNotVersions(t *testing.T) {
	for _, s := range []string{"", "v", "1.2.x", "lamp", "1.2.", "1.2 beta", "k8s", "99999999999999999999.0", "1.2/../3"} {
		if v, ok := Parse(s); ok {
			t.Errorf("%q parses as %+v", s, v)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("v1.2.3-rc.1+b", "pkg@1.2")
	f.Fuzz(func(t *testing.T, a, b string) {
		x, okX := Parse(a)
		y, okY := Parse(b)
		if okX && okY && (Compare(x, y) != -Compare(y, x) || x.Key() == y.Key() && Compare(x, y) != 0) {
			t.Errorf("%q and %q compare as %d and %d", a, b, Compare(x, y), Compare(y, x))
		}
	})
}
