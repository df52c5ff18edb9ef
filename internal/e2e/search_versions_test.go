package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/internal/testkit"
)

func TestSearchShowsASectionOnce(t *testing.T) {
	roots := publish(t, testkit.Load(t, `-- site.yaml --
sources: [{path: "docs/{version}", kind: guide, latest: v3}]
-- docs/v1/care.md --
# Care
## Oiling
Oil the winch with tallow.
## Ropes
Coil them beside the winch.
-- docs/v2/care.md --
# Care
## Oiling
Oil the winch daily.
-- docs/v3/upkeep.md --
# Care
## Oiling
Oil the winch daily.
-- docs/v4/upkeep.md --
# Care
## Oiling
Oil the winch hourly.
`))
	b := newTab(t)
	for _, c := range [][3]string{
		{"search.html", "winch", "Oiling v3 [v3 v2], Ropes v1 [v1]"},
		{"search.html", "tallow", "Oiling v1 [v1]"},
		{"search.html?reading=v4", "oil", "Oiling v4 [v4]"},
		{"guides/v2/care.html", "oil", "Oiling v2 [v3 v2]"},
		{"guides/v1/care.html", "how do I oil a winch", "Oiling v1 [v1]"},
	} {
		b.open(roots["disk"] + c[0])
		var got []string
		for _, result := range searchFor(b, c[1], 10, 0).Results {
			got = append(got, fmt.Sprint(result.Title, " ", result.Version, " ", result.Versions))
			if result.Version != "v3" && !strings.Contains(result.URL, "/"+result.Version+"/") {
				t.Errorf("%s of %s opens %s", result.Title, result.Version, result.URL)
			}
		}
		if strings.Join(got, ", ") != c[2] {
			t.Errorf("on %s, %s gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestSearchSaysWhenAKindWent(t *testing.T) {
	crd := func(version, field string) string {
		return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lanterns.example.com}
spec:
  group: example.com
  names: {kind: Lantern, plural: lanterns, shortNames: [ltn]}
  versions:
    - {name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {` + field + `: {type: string}}}}}
    - {name: ` + version + `, served: true, schema: {openAPIV3Schema: {type: object}}}
`
	}
	roots := publish(t, testkit.Load(t, `-- site.yaml --
sources: [{path: CHANGELOG.md, project: light}, {path: "api/{version}", project: light}]
-- CHANGELOG.md --
## v2.0.0
- Lanterns burn longer. (#3)
## v1.0.0
- Added Lantern in example.com/v1beta1. (#1)
- Added wickLength. (#2)
-- api/v1.0.0/crd.yaml --
`+crd("v1beta1", "wickLength")+"-- api/v2.0.0/crd.yaml --\n"+crd("v2", "bulb")))
	b := newTab(t)
	b.open(roots["disk"] + "index.html")
	for query, want := range map[string]string{
		"example.com/v1beta1 Lantern":                                    "removed in v2.0.0",
		`no matches for kind "Lantern" in version "example.com/v1beta1"`: "removed in v2.0.0",
		`strict decoding error: unknown field "wickLength"`:              "removed in v2.0.0",
		"ltn": "lantern",
	} {
		reply := searchFor(b, query, 1, 0)
		if len(reply.Results) == 0 || !strings.Contains(strings.ToLower(reply.Results[0].Title+reply.Results[0].Text), want) {
			t.Errorf("%s gives %+v", query, reply.Results)
		}
	}
}
