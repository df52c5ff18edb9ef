package source

import "testing"

func TestDrafts(t *testing.T) {
	for text, want := range map[string]bool{
		"---\ntitle: A\ndraft: true\n---\n":                         true,
		"\ufeff---\r\n  title: [\r\n  Draft: 'yes'\r\n---\r\n":      true,
		"---\n{title: A, draft: true}\n---\n":                       true,
		"+++\ntitle = 'A'\n  draft = true\n[params]\n+++\n":         true,
		"{\n  \"title\": \"A\",\n  \"draft\": true\n}\nText":        true,
		"<!-- Licence -->\n# Title\n\n---\npublished: false\n---\n": true,
		"---\ncascade:\n- draft: true\n---\n":                       true,
		"+++\n[cascade]\ndraft = true\n+++\n":                       true,

		"---\ndraft: false\n---\ndraft: true\n":              false,
		"---\nparams:\n  draft: true\n---\n":                 false,
		"---\ndescription: |\n  draft: true hides it\n---\n": false,
		"---\ndescription: To hide it, draft: true\n---\n":   false,
		"+++\n[params]\ndraft = true\n+++\n":                 false,
		"---\nWrite:\n```yaml\ndraft: true\n```\n---\n":      false,
		"{\n  \"example\": {\n    \"draft\": true\n  }\n}\n": false,
	} {
		if IsDraft(text) != want {
			t.Errorf("IsDraft(%q) is %v", text, !want)
		}
	}
}
