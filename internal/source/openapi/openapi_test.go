package openapi_test

import (
	"strings"
	"testing"

	"almanac/internal/api"
	"almanac/internal/lists"
	"almanac/internal/model"
	. "almanac/internal/source/document/documenttest"
	"almanac/internal/source/openapi"
	"almanac/internal/testkit"
)

const shop = `openapi: 3.1.0
info: {title: Shop}
tags: [{name: pets, description: All about pets.}]
paths:
  /pets/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    put:
      tags: [pets]
      summary: Replace a pet.
      requestBody: {required: true, content: {text/xml: {schema: {type: string}}, application/json: {schema: {$ref: "#/components/schemas/Dog"}}}}
      responses: {"204": {description: Done.}}
components:
  parameters:
    id: {name: id, in: path, required: true, schema: {type: integer, format: int64}}
  schemas:
    Pet: {required: [name], properties: {name: {type: [string, "null"]}, young: {type: array, items: {$ref: "#/components/schemas/Pet"}}}}
    Dog: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {friend: {oneOf: [{$ref: "#/components/schemas/Pet"}, {type: string}]}}}]}
`

const swagger = `{"swagger": "2.0", "info": {"title": "Old"}, "paths": {"/a": {"get": {
  "parameters": [{"name": "n", "in": "query", "required": true, "type": "array", "items": {"type": "string"}}],
  "responses": {"200": {"schema": {"$ref": "#/definitions/A"}}}}}},
  "definitions": {"A": {"properties": {
    "port": {"type": "string", "format": "int-or-string", "description": "A \"port\" \u00e9."}}}}}`

func TestOpenAPI3(t *testing.T) {
	site, log := Read(t, openapi.Kind, "shop.yaml", shop)
	Equal(t, len(log.All()), 0)
	Equal(t, strings.Join(lists.Map(site.Documents, func(d *model.Document) string { return d.URL }), " "),
		"reference/api/shop/types/pet.html reference/api/shop/types/dog.html reference/api/shop/operations/pets.html")
	for ending, want := range map[string]string{
		"pet.html#name": "string", "pet.html#young": "pet.html", "dog.html#friend": "Pet</a> or string",
		".path.id": "integer (int64)", ".body": "dog.html", ".responses.204": "no content",
	} {
		Contains(t, Entry(t, site, ending).Reference.Type.String(), want)
	}
	Contains(t, Entry(t, site, "dog.html#top").Body.String(), "Has the fields of", "Used in")
}

func TestSwagger(t *testing.T) {
	site, _ := Read(t, openapi.Kind, "old.json", swagger)
	port := Entry(t, site, "#port")
	Equal(t, port.Reference.Type.String()+" "+port.Text, `integer or string A "port" é.`)
	Equal(t, port.Source.Line, 5)
	Equal(t, Entry(t, site, ".query.n").Reference.Type.String(), "[]string")
}

func TestAnIncludedTypeChangesOnce(t *testing.T) {
	next := strings.NewReplacer("young:", "old:", "requestBody:", "parameters: [{name: force, in: query, required: true}]\n      requestBody:", "title: Shop", "title: Store").Replace(shop)
	site := testkit.Load(t, "-- site.yaml --\nsources: [CHANGELOG.md, 'api-{version}.yaml']\n-- CHANGELOG.md --\n## 2.0\n- B\n## 1.0\n- A\n-- api-1.0.yaml --\n"+shop+"-- api-2.0.yaml --\n"+next)
	Equal(t, strings.Join(lists.Map(site.Projects[0].APIs[0].Changes, func(c *model.APIChange) string { return api.Sentence(c, c.Version) }), "\n"),
		"Pet young is removed (used in Dog).\nPUT /pets/{id} query.force is now required.\nPUT /pets/{id} query.force is added.\nPet old is added (used in Dog).")
}

func TestReferencesToOtherFiles(t *testing.T) {
	site := testkit.Load(t, `-- site.yaml --
sources: [api]
-- api/main.yaml --
openapi: 3.0.0
components: {schemas: {A: {properties: {b: {$ref: parts/B.yaml}, secret: {$ref: ../site.yaml}, far: {$ref: "https://example.org/c.json"}}}}}
-- api/parts/B.yaml --
properties: {c: {$ref: "more.json#/C"}}
-- api/parts/more.json --
{"C": {"type": "string", "description": "Deep."}}
`)
	Check(t, site.Site)
	Equal(t, len(site.Documents), 3)
	Equal(t, Entry(t, site.Site, "c.html#top").Text, "Deep.")
	Contains(t, site.Log.All()[0].Message, `"../site.yaml" and 1 more references lead to nothing`)
}

func TestAPathsParametersAreFoundFromItsOwnFile(t *testing.T) {
	site := testkit.Load(t, `-- site.yaml --
sources: [api/main.yaml]
-- api/main.yaml --
openapi: 3.0.0
paths: {/a: {parameters: [{$ref: "#/components/parameters/id"}], get: {$ref: parts/get.yaml}}}
components: {parameters: {id: {name: id, in: query, schema: {type: integer}}}}
-- api/parts/get.yaml --
summary: Get it.
`)
	Equal(t, Entry(t, site.Site, ".query.id").Reference.Type.String(), "integer")
}

func TestErrors(t *testing.T) {
	Refuses(t, openapi.Kind, strings.Replace(swagger, `"A": {`, `"A": {,`, 1), 4, "not valid JSON")
	Refuses(t, openapi.Kind, swagger[:len(swagger)-3], 5, "not valid JSON")
	Refuses(t, openapi.Kind, "swagger: '2.0'\ndefinitions:\n  A: string\n", 3, "wrong form")
}

func FuzzRead(f *testing.F) { Fuzz(f, openapi.Kind, shop, swagger) }
