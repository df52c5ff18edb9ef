package fetch

import (
	"net/http"
	"os"
	"testing"

	"almanac/internal/config"
	"almanac/internal/diag"
)

func TestFoldersOfVersions(t *testing.T) {
	u := start(t, `{path: "a/{version}", urls: "URL/{version}/api.json", versions: [v1.0, "1.10"]}, {path: "b-{version}.yaml", urls: "URL/v2/v3.1.0/crd.yaml"}`,
		func(_ *upstream, _ int, w http.ResponseWriter, r *http.Request) { _, _ = w.Write([]byte(r.URL.Path)) })
	run := func() *diag.Log {
		log := new(diag.Log)
		New(false, "test").Run(t.Context(), config.Resolve("site.yaml", nil, log), log)
		return log
	}
	log := run()
	for name, want := range map[string]string{"a/v1.0/api.json": "/v1.0/api.json", "a/1.10/api.json": "/1.10/api.json", "b-v3.1.0.yaml": "/v2/v3.1.0/crd.yaml"} {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s has %q; %v", name, got, log.All())
		}
	}
	for _, wrong := range []string{`urls: "URL/api.json"`, `urls: "URL/{version}/api.json"`, `urls: "URL/{version}/api.json", versions: [../v1.0]`} {
		if u.configure(`{path: "a/{version}", ` + wrong + `}`); !run().Failed() {
			t.Errorf("%s is taken", wrong)
		}
	}
}
