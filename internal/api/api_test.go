package api_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"almanac/internal/api"
	"almanac/internal/lists"
	"almanac/internal/model"
	. "almanac/internal/source/document/documenttest"
	"almanac/internal/testkit"
	"almanac/internal/version"
)

// load makes a site with one copy for each text, as v1.0.0, v2.0.0 and so on.
func load(t *testing.T, facts, extension string, copies ...string) *model.Site {
	t.Helper()
	archive := "-- site.yaml --\nprojects: [{name: lamp, api: [" + facts + "]}]\nsources: [{path: CHANGELOG.md, project: lamp}, {path: 'api/{version}', project: lamp}]\n" +
		"-- CHANGELOG.md --\n## v2.0.0\n- Drop `oldName` (#7)\n## v1.0.0\n- Add oldName\n"
	files := []string{archive}
	for i, text := range copies {
		files = append(files, fmt.Sprintf("-- api/v%d.0/file%d.%s --\n%s\n", i+1, i, extension, text))
	}
	site := testkit.Load(t, strings.Join(files, "")).Site
	Check(t, site)
	return site
}

func at(name string) version.Version {
	v, _ := version.Parse(name)
	return v
}

func between(site *model.Site, from, to string) string {
	return strings.Join(lists.Map(api.Between(site.Projects[0], at(from), at(to)), func(c *model.APIChange) string {
		return map[bool]string{true: "! "}[c.Breaking] + api.Sentence(c, at(to))
	}), "\n")
}

func crd(versions ...string) string {
	return "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {group: a.io, names: {kind: Bulb, plural: bulbs}, versions: [" + strings.Join(versions, ", ") + "]}"
}

func served(name, schema string) string {
	return "{name: " + name + ", served: true, schema: {openAPIV3Schema: " + schema + "}}"
}

func TestEachSortOfChange(t *testing.T) {
	site := load(t, "", "yaml",
		crd(served("v1", `{properties: {oldName: {description: Was here.}, a: {type: string}, b: {type: integer}, c: {enum: [x, y]}, d: {enum: [x]}, e: {default: 1}, f: {}, g: {},
			same: {description: One, enum: [p, q], default: {a: 1, b: 2}}, status: {properties: {s: {}}}}}`)),
		crd(served("v1", `{required: [f, n], properties: {same: {description: Two, enum: [q, p], default: {b: 2, a: 1}}, n: {properties: {inner: {}}}, a: {type: array, items: {type: string}},
			b: {type: number}, c: {enum: [x]}, d: {enum: [x, z]}, e: {default: 2}, f: {}, g: {description: "Deprecated: use f."}, status: {required: [s], properties: {s: {}}}}}`)))
	Equal(t, strings.ReplaceAll(between(site, "1.0.0", "2.0.0"), "a.io/v1 Bulb ", ""), `! oldName is removed.
! f is now required.
! n is now required.
! a changes its type: from string to []string.
! c changes its values: drops y.
! e changes its default: from 1 to 2.
status.s is now required.
b changes its type: from integer to number.
d changes its values: adds z.
g is deprecated.
n is added.`)
	removed := Entry(t, site, "bulb.a.io.html#oldName")
	Equal(t, removed.Text, "Removed in v2.0. Was here.")
	Equal(t, Entry(t, site, "#n").Reference.Labels[0], "since v2.0")
	first := Entry(t, site, "#history").Reference.History[0]
	Equal(t, first.Entry, removed)
	Equal(t, len(first.Notes), 1)
	Equal(t, first.Notes[0].PRs[0], 7)
}

func TestReplacementsAndFacts(t *testing.T) {
	alpha, beta, stable := served("v1alpha1", "{}"), served("v1beta1", "{}"), served("v1", "{}")
	copies := []string{crd(alpha), crd(alpha, beta), crd(beta), crd(stable, strings.Replace(beta, "true", "false", 1))}
	site := load(t, "", "yaml", copies...)
	Equal(t, between(site, "2.5", "3.1"), "! a.io/v1alpha1 Bulb is removed. Use a.io/v1beta1.")
	Equal(t, between(site, "1", "4"), "! a.io/v1alpha1 Bulb is removed. Use a.io/v1.\na.io/v1 Bulb is added.")
	Equal(t, Entry(t, site, "#v1alpha1").Text, "a.io/v1alpha1 Bulb is removed in v3.0. Use a.io/v1.")

	site = load(t, "{api_version: a.io/v1alpha1, removed: v2.3.0}, {api_version: b.io/v1, removed: v2.1.0, replacement: b.io/v2}", "yaml", copies...)
	Equal(t, between(site, "2.0", "2.3"), "! a.io/v1alpha1 Bulb is removed. Use a.io/v1beta1.\n! b.io/v1 is removed. Use b.io/v2.")
	Equal(t, between(site, "2.3", "3.0"), "")
}

func TestSharedTypesChangeOnce(t *testing.T) {
	const text = `{"definitions": {
		"x.v1.Job": {"x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Job"}], "properties": {"pod": {"$ref": "#/definitions/x.v1.Spec"}, "own": {"$ref": "#/definitions/x.v1.OWN"}}},
		"x.v1.Pod": {"x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Pod"}], "properties": {"spec": {"$ref": "#/definitions/x.v1.Spec"}}},
		"x.v1.OWN": {"properties": {"keep": {}, "NAME": {}}},
		"x.v1.Spec": {"properties": {"NAME": {}, "again": {"$ref": "#/definitions/x.v1.Spec"}}}}}`
	site := load(t, "", "json", strings.NewReplacer("NAME", "a", "OWN", "Before").Replace(text), strings.NewReplacer("NAME", "b", "OWN", "After").Replace(text))
	Equal(t, between(site, "1", "2"), "! v1 Job own.a is removed.\n! v1 Spec a is removed (used in Job, Pod).\nv1 Job own.b is added.\nv1 Spec b is added (used in Job, Pod).")
	Contains(t, Entry(t, site, "job.html#pod").Reference.Type.String(), "types/x.v1.spec.html")
	Equal(t, Entry(t, site, "job.html#own.a").Title, "Job own.a")
}

func TestAGroupWithinAOneofIsCompared(t *testing.T) {
	const text = `package p; message A { oneof o { group G = 1 { optional int32 n = 2; } } }`
	site := load(t, "", "proto", text, strings.Replace(text, "int32", "string", 1))
	Equal(t, between(site, "1", "2"), "! p A.G n changes its type: from optional int32 = 2 to optional string = 2.")
}

func TestProtobuf(t *testing.T) {
	site := load(t, "", "proto",
		`syntax = "proto3"; package p; message A { string x = 1; B b = 2; int32 n = 3; int32 m = 4; } message B {} message Gone {} enum E { Z = 0; Y = 1; } service S { rpc Get(A) returns (B); }`,
		`syntax = "proto3"; package p; message B {} message A { .p.B b = 2; int64 n = 3; int32 m = 5; } enum E { Z = 0; } service S { rpc Get(A) returns (stream B); }`)
	Equal(t, between(site, "1", "2"), `! p Gone is removed.
! p A x is removed (used in S).
! p E Y is removed.
! p A m changes its type: from int32 = 4 to int32 = 5 (used in S).
! p A n changes its type: from int32 = 3 to int64 = 3 (used in S).
! p S Get changes its type: from (A) returns (B) to (A) returns (stream B).`)
	Equal(t, len(site.Documents), 1)
	Equal(t, site.Redirects[0], model.Redirect{From: "reference/proto/p.file0.html", To: "reference/proto/p.file1.html"})
	Contains(t, Entry(t, site, "#A.x").Text+Entry(t, site, "#Gone").Text, "Removed in v2.0.Removed in v2.0.")
}

// Whatever lies between two copies, a report has every path that the first has and the second lacks, and no path that the second has.
func TestRemovalsAgreeWithTheEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tree func(paths map[string]bool, prefix string) string
	tree = func(paths map[string]bool, prefix string) string {
		var fields []string
		for _, name := range []string{"a", "b", "c"} {
			if len(prefix) < 6 && random.IntN(4) > 0 {
				paths[prefix+name], fields = true, append(fields, name+": "+tree(paths, prefix+name+"."))
			}
		}
		return "{type: object, properties: {" + strings.Join(fields, ", ") + "}}"
	}
	for range 30 {
		var copies []string
		paths := make([]map[string]bool, 5)
		for i := range paths {
			paths[i] = map[string]bool{}
			copies = append(copies, crd(served("v1", tree(paths[i], ""))))
		}
		project := load(t, "", "yaml", copies...).Projects[0]
		for from := range paths {
			for to := from + 1; to < len(paths); to++ {
				missing := maps.Clone(paths[from])
				maps.DeleteFunc(missing, func(path string, _ bool) bool { return paths[to][path] })
				for _, c := range api.Between(project, at(fmt.Sprint(from+1)), at(fmt.Sprint(to+1))) {
					if c.Change != model.APIRemoved {
						continue
					}
					if paths[to][c.Field] {
						t.Fatalf("%d to %d: %s is not removed in %q", from, to, c.Field, copies)
					}
					maps.DeleteFunc(missing, func(path string, _ bool) bool { return strings.HasPrefix(path, c.Field) })
				}
				if len(missing) > 0 {
					t.Fatalf("%d to %d: missed %v in %q", from, to, missing, copies)
				}
			}
		}
	}
}

func TestKubernetesRemovals(t *testing.T) {
	data, err := os.ReadFile(testkit.Shared(t, "expected/api-removals.json"))
	var removals []struct {
		APIVersion    string `json:"api_version"`
		Kind, Removed string
	}
	if err != nil || json.Unmarshal(data, &removals) != nil {
		t.Fatal(err)
	}
	testkit.Upstream(t, "api")
	project := testkit.Corpus(t).Projects[0]
	verdicts := api.Verdicts(project)
	for _, want := range removals {
		if got, _ := api.VerdictAt(verdicts, model.KindName{APIVersion: want.APIVersion, Kind: want.Kind}, at(want.Removed)); got.Severity != api.Breaks || got.Version.Raw != want.Removed || got.URL == "" {
			t.Errorf("%v: got %q at %q", want, got.Message, got.URL)
		}
	}
	if slices.ContainsFunc(project.APIs[0].Changes, func(c *model.APIChange) bool { return c.Change == model.APIEnum && c.Breaking }) {
		t.Error("the lists of values that only 1.23 states count as breaking")
	}
}
