package slug

import "testing"

// Published addresses rest on these values.
func TestFile(t *testing.T) {
	for name, want := range map[string]string{
		"Café Notes": "cafe-notes", "v1.27.0-RC.1": "v1.27.0-rc.1", "../../etc": "etc", "CON": "_con", "aux.v2": "_aux.v2",
		"@acme/cord": "acme-cord", "日志": Hash("日志"), "..": Hash(".."),
	} {
		if got := File(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
	if got := Hash(""); got != "ef46db37" {
		t.Errorf("the hash has changed to %s", got)
	}
}

func TestUnique(t *testing.T) {
	set := Set{}
	if got := set.Unique("a") + set.Unique("a-1") + set.Unique("a"); got != "aa-1a-2" {
		t.Errorf("got %s", got)
	}
}
