package search

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"almanac/internal/version"
	"almanac/internal/words"
)

// TestVectors has a twin in package e2e, which gives the same file to the browser.
func TestVectors(t *testing.T) {
	var vectors struct {
		Words []struct {
			Text         string
			Terms, Parts []string
		}
		Versions []struct{ Text, Key string }
		Order    []string
	}
	data, err := os.ReadFile("testdata/words.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &vectors); err != nil {
		t.Fatal(err)
	}
	for _, want := range vectors.Words {
		var terms, parts []string
		for word := range words.All(want.Text) {
			terms, parts = append(terms, termOf(word)), append(parts, partsOf(word)...)
		}
		if !slices.Equal(terms, want.Terms) || !slices.Equal(parts, want.Parts) {
			t.Errorf("%q has terms %q and parts %q", want.Text, terms, parts)
		}
	}
	previous := ""
	for _, want := range vectors.Versions {
		v, _ := version.Parse(want.Text)
		key := sortableVersion(v)
		if key != want.Key+"." || key <= previous {
			t.Errorf("%s is %q, after %q", want.Text, key, previous)
		}
		previous = key
	}
	if !slices.IsSortedFunc(vectors.Order, compareKeys) {
		t.Error("keys are not ordered as in JavaScript")
	}
}

func TestInnerNames(t *testing.T) {
	for word, want := range map[string]string{
		"plain":                   "",
		"--cert-dir":              "cert-dir",
		"CVE-2031-44":             "2031-44",
		"JobWithFinalizers":       "withfinalizers",
		"spec.hostUsers.max":      "hostusers.max users.max spec hostusers max",
		"v1.2.3-rc.1":             "",
		"a_b_c_d_e_f_g_h_i_j_k_l": "h_i_j_k_l i_j_k_l j_k_l k_l",
	} {
		if got := strings.Join(innerNames(nil, word), " "); got != want {
			t.Errorf("%s gives %q, want %q", word, got, want)
		}
	}
}
