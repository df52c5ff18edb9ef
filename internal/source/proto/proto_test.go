package proto_test

import (
	"strings"
	"testing"

	. "almanac/internal/source/document/documenttest"
	"almanac/internal/source/proto"
	"almanac/internal/testkit"
)

const shop = `// Copyright of the example.

syntax = "proto2";

// Sells tea.
package shop.v1;
import "missing.proto";

// An order.
//
// It holds:
//   - tea
//   - cups
message Order {
  // What was ordered, in /items/*/name.
  // +optional
  // +listType=map
  repeated Item items = 1;
  /**
   * By cup.
   */
  map<string, .shop.v1.Order.Item> extras = 2;
  optional missing.Money price = 3 [default = 5, deprecated = true]; // In cents.
  oneof payment {
    // Paid by card.
    string card = 4;
  }
  optional group Note = 5 { required string text = 1; }
  reserved 6, 8 to 9;
  message Item { optional Size size = 1; }
}

enum Size { SMALL = 0; /* Two cups. */
  LARGE = 1 [deprecated = true];
}

service Till {
  // Rings up.
  rpc Ring(stream Order) returns (Order) { option (google.api.http) = { post: "/v1/ring" body: "*" }; }
}
`

func TestMembers(t *testing.T) {
	site, _ := Read(t, proto.Kind, "shop.proto", shop)
	const page = `<a href="../reference/proto/shop.v1.shop.html#`
	for anchor, want := range map[string]string{
		"top":             " |  | Sells tea.",
		"Order":           "message | reserved 6, 8 to 9 | An order.\nIt holds:\ntea\ncups",
		"Order.items":     "repeated " + page + `Order.Item">Order.Item</a> = 1 | optional,listType=map | What was ordered, in /items/*/name.`,
		"Order.extras":    "map&lt;string, " + page + `Order.Item">Order.Item</a>&gt; = 2 |  | By cup.`,
		"Order.price":     "optional missing.Money = 3 | default=5,deprecated | In cents.",
		"Order.card":      "string = 4 |  | Paid by card.",
		"Order.Note.text": "required string = 1 |  | required string = 1",
		"Size.SMALL":      "= 0 |  | Two cups.",
		"Size.LARGE":      "= 1 | deprecated | = 1",
		"Till.Ring":       "(stream " + page + `Order">Order</a>) returns (` + page + `Order">Order</a>) | POST /v1/ring | Rings up.`,
	} {
		entry := Entry(t, site, "#"+anchor)
		Equal(t, entry.Reference.Type.String()+" | "+strings.Join(entry.Reference.Labels, ",")+" | "+entry.Text, want)
	}
	Contains(t, Entry(t, site, "#Order").Body.String(), "<ul><li>tea</li><li>cups</li></ul>", "Used by "+page+`Till.Ring">Till.Ring</a></p>`)
	Contains(t, Entry(t, site, "#top").Body.String(), "Copyright of the example.")
	Equal(t, Entry(t, site, "#Order.payment").Reference.Subsections[0].Title, "Order.card")
	Equal(t, strings.Join(Entry(t, site, "#Order.items").Reference.Names, " "), "items Order.items")
}

func TestTypesLinkAcrossFiles(t *testing.T) {
	site := testkit.Load(t, `-- a/generated.proto --
package api.a;
message Pot { optional b.Lid lid = 1; }
-- b/generated.proto --
package api.b;
message Lid {}
-- c/Generated.proto --
package api.b;
message Lid {}
message Jar { optional Lid lid = 1; }
`)
	Check(t, site.Site)
	Contains(t, Entry(t, site.Site, "#Pot.lid").Reference.Type.String(), `"../reference/proto/api.b.generated.html#Lid"`)
	Contains(t, Entry(t, site.Site, "#Jar.lid").Reference.Type.String(), `"../reference/proto/api.b.generated-1.html#Lid"`)
}

func TestFullNamesStayApartFromWhatPrecedesThem(t *testing.T) {
	site, _ := Read(t, proto.Kind, "a.proto", `package p;
message Cup { oneof fill {
  // Hot.
  .p.Cup tea = 1;
  .other.Milk milk = 2;
} }
service Bar { rpc Pour(stream .p.Cup) returns (stream.Drop); }`)
	const cup = `<a href="../reference/proto/p.a.html#Cup">Cup</a>`
	Equal(t, Entry(t, site, "#Cup.tea").Text+Entry(t, site, "#Cup.tea").Reference.Type.String(), "Hot."+cup+" = 1")
	Equal(t, Entry(t, site, "#Cup.milk").Reference.Type.String(), "other.Milk = 2")
	Equal(t, Entry(t, site, "#Bar.Pour").Reference.Type.String(), "(stream "+cup+") returns (stream.Drop)")
}

func TestErrors(t *testing.T) {
	Refuses(t, proto.Kind, "syntax = \"proto3\";\nmessage A {\n  string a 1;\n}\n", 3, "not valid protobuf")
	Refuses(t, proto.Kind, "package a;\nmessage A {\n  string a = 1;\n", 2, "never closed")
	Refuses(t, proto.Kind, "package a;\n\n}", 3, "closes nothing")
	Refuses(t, proto.Kind, "message A {\n  extensions to 5;\n}\n", 2, "malformed")
	Refuses(t, proto.Kind, "service A { rpc B(C) returns (D) {\noption a = } option b = }\n", 2, "ends within")
	Refuses(t, proto.Kind, "\noption a = 'b;\n", 2, "quote")
	Refuses(t, proto.Kind, "enum A { B = "+strings.Repeat("-", 100_000)+"1; }", 1, "limit")
	Refuses(t, proto.Kind, strings.Repeat("message A {", 100_000), 1, "limit")
}

func TestEtcd(t *testing.T) {
	site := testkit.Open("", testkit.Upstream(t, "proto/etcd")).Must(t)
	Check(t, site.Site)
	Contains(t, Entry(t, site.Site, "#Lease.LeaseGrant").Reference.Type.String(), "#LeaseGrantRequest")
	Contains(t, Entry(t, site.Site, "#RangeResponse.kvs").Reference.Type.String(), "mvccpb.kv.html#KeyValue")
}

func FuzzRead(f *testing.F) {
	Fuzz(f, proto.Kind, shop, `edition = "2023"; extend A { int32 b = 1 [(c) = {d: [1, 'e']}]; } message B { extensions 1 to max; }`)
}
