package crd_test

import (
	"strings"
	"testing"

	"almanac/internal/source/crd"
	. "almanac/internal/source/document/documenttest"
	"almanac/internal/testkit"
)

const head = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Kettle, plural: kettles}
`

const kettle = "kind: Namespace\n---\n" + head + `  versions:
  - {name: v1beta1, served: true, storage: false, schema: &schema {openAPIV3Schema: {properties: {spec: {
      type: object, required: [mode], properties: {
        mode: {type: string, enum: [Boil, Warm, ""], default: Boil, description: "Above.\n---\nBelow: a*b*c\\.d <x>"},
        cups: {type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: object, description: A cup., properties: {ml: {type: integer, format: int32}}}},
        tags: {type: object, additionalProperties: {type: string, maxLength: 9}},
        port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}},
      oneOf: [{not: {anyOf: [{required: [cups]}, {required: [tags]}]}}, {required: [cups]}, {required: [tags]}],
      x-kubernetes-validations: [{rule: self.port < 9, message: too high}]}}}}}
  - {name: v1, served: true, storage: true, schema: *schema}
  - name: v1alpha1
    served: false
    schema:
      openAPIV3Schema:
        description: |
          First.
          ---
          Second.
        properties:
          spec: {properties: {mode: {<<: {type: boolean}}, lid: {}}}
`

func TestFields(t *testing.T) {
	site, _ := Read(t, crd.Kind, "kettle.yaml", kettle)
	Equal(t, len(site.Documents), 1)
	Equal(t, site.Documents[0].URL, "reference/crd/kettle.example.com.html")
	for anchor, want := range map[string]string{
		"top":                "Kettle |  |  | example.com/v1 served, storage\nexample.com/v1beta1 served\nexample.com/v1alpha1 not served",
		"v1":                 "Kettle v1, v1beta1 |  | storage: v1 | The fields of Kettle v1, v1beta1.",
		"spec":               "Kettle spec | object |  | At most one of: cups tags\nRule: too high self.port < 9",
		"spec.mode":          "Kettle spec.mode | string | required | Above.\nBelow: a*b*c\\.d <x>\nValues: Boil Warm \"\"\nDefault: Boil",
		"spec.cups":          "Kettle spec.cups | []object | x-kubernetes-list-type=set | A cup.\nMax items: 4",
		"spec.cups.ml":       "Kettle spec.cups.ml | integer (int32) |  | integer (int32)",
		"spec.tags":          "Kettle spec.tags | map[string]string |  | Max length (each value): 9",
		"spec.port":          "Kettle spec.port | integer or string | x-kubernetes-int-or-string | integer or string",
		"v1alpha1":           "Kettle v1alpha1 |  | not served | First.\nSecond.",
		"v1alpha1.spec.mode": "Kettle v1alpha1.spec.mode | boolean |  | boolean",
	} {
		entry := Entry(t, site, "#"+anchor)
		Equal(t, strings.Join([]string{entry.Title, entry.Reference.Type.String(), strings.Join(entry.Reference.Labels, ","), entry.Text}, " | "), want)
	}
}

func TestEachPathIsNamedOnce(t *testing.T) {
	site, _ := Read(t, crd.Kind, "kettle.yaml", kettle)
	names := func(anchor string) string { return strings.Join(Entry(t, site, anchor).Reference.Names, " ") }
	Equal(t, names("#spec.mode"), "mode Kettle.spec.mode spec.mode")
	Equal(t, names("#v1alpha1.spec.mode"), "")
	Equal(t, names("#v1alpha1.spec.lid"), "lid Kettle.spec.lid spec.lid")
}

func TestOtherForms(t *testing.T) {
	site := testkit.Load(t, "-- old.yml --\n"+head+`  version: v1
  validation: {openAPIV3Schema: {properties: {lid: {type: string}}}}
-- list.json --
{"kind": "List", "items": [{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
  "spec": {"group": "a.io", "names": {"kind": "Pot", "plural": "pots"}, "versions": [{"name": "v2"}]}}]}
-- patch.yaml --
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {conversion: {}}}
-- other.yaml --
kind: Deployment
`)
	Equal(t, len(site.Documents), 2)
	Equal(t, Entry(t, site.Site, "kettle.example.com.html#lid").Reference.Type.String(), "string")
	Equal(t, Entry(t, site.Site, "pot.a.io.html#v2").Title, "Pot v2")
}

func TestErrors(t *testing.T) {
	const start = "kind: CustomResourceDefinition\nspec:\n  {group: a, names: {kind: B}, version: v1, validation: {openAPIV3Schema:\n    "
	for _, schema := range []string{"{required: a}", "{properties: [a]}", "{properties: {a: string}}"} {
		Refuses(t, crd.Kind, start+schema+"}}\n", 4, "wrong form")
	}
	Refuses(t, crd.Kind, head+"  versions: []\n   x: y\n", 7, "not valid YAML")
	Refuses(t, crd.Kind, "---\n"+head, 2, "lacks spec.versions")
	deep := strings.Repeat("{properties: {"+strings.Repeat("n", 100)+": ", 11) + "{}" + strings.Repeat("}}", 11)
	Refuses(t, crd.Kind, head+"  versions: [{name: v1, schema: {openAPIV3Schema: "+deep+"}}]\n", 6, "limit")
}

func TestIstio(t *testing.T) {
	site := testkit.Open("", testkit.Upstream(t, "crd/istio.yaml")).Must(t)
	Check(t, site.Site)
	Equal(t, len(site.Documents), 15)
	Contains(t, Entry(t, site.Site, "wasmplugin.extensions.istio.io.html#spec.phase").Text, "Values: UNSPECIFIED_PHASE AUTHN AUTHZ STATS")
}

func FuzzRead(f *testing.F) { Fuzz(f, crd.Kind, kettle) }
