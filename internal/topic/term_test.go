package topic

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"almanac/internal/diag"
	"almanac/internal/markup"
	"almanac/internal/model"
	"almanac/internal/words"
)

// indexOf makes a site with one note for each text.
func indexOf(texts ...string) *index {
	site := new(model.Site)
	var lists [][]words.ID
	var spellings []string
	spellings, lists = words.Cut(texts)
	site.Vocabulary = words.NewVocabulary(spellings)
	for i, text := range texts {
		site.Entries = append(site.Entries, &model.Entry{Kind: model.KindFix, Content: markup.Content{Text: text}, Index: i, Words: lists[i]})
	}
	return newIndex(site)
}

func TestTerms(t *testing.T) {
	for _, test := range []struct{ term, yes, no string }{
		{"rotate", "Rotation; rotated keys; --rotate-keys; RotateKeys; log.rotates", "protate; rot"},
		{"CSR", "csr; two CSRs; the CSRDuration gate", "csrf; CSRss"},
		{"cert*", "cert; Certificates; --cert-dir; TLSCertFile", "concert; cer"},
		{"key file", "key files; --key-file; keyFile; the tls-key (file)", "file key; key in a file; key"},
		{"hostUsers", "spec.hostUsers; HostUsers; hostusers/status; host_user", "host users; hostPort"},
		{"networkpolicy", "NetworkPolicies", "network policy"},
		{"--runtime", "pass --runtime=x; --RUNTIME", "--runtime-endpoint; runtime; --runtimes"},
		{"--runtime*", "--runtime; --runtime-endpoint", "runtime; --container-runtime"},
		{"=phase", "a Phase.", "phases; sub-phase"},
		{"=sub*", "subphase; sub-phase", "my-subphase"},
		{"db_*", "db_size; app_db_size", "db; dbs; db size"},
		{"client|serving cert", "client certs; ServingCert", "peer cert; client"},
		{"=v3.5.7", "to v3.5.7.", "v3.5.70; v3.5.7-0"},
		{"café", "CAFE; cafés", "caf"},
		{"die", "dying", "diet"},
		{"c", "in C; C-style", "cc"},
		{"证书", "更新证书文件; 证书", "证明"},
	} {
		rule := &Rule{Term: test.term}
		if log := new(diag.Log); !rule.compile(log) {
			t.Fatal(log.All())
		}
		for texts, want := range map[string]bool{test.yes: true, test.no: false} {
			for text := range strings.SplitSeq(texts, "; ") {
				if got := indexOf(text).matcher().takes(rule).has(0); got != want {
					t.Errorf("%q in %q: got %v", test.term, text, got)
				}
			}
		}
	}
}

func TestBadTerms(t *testing.T) {
	for _, text := range []string{" ", "*", "a*", "*cert", "ce*rt", "a||b", "a | b", "c++", "key=value", "=", "--", "system:nodes"} {
		if _, err := parseTerm(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

var (
	sampleWords = strings.Fields("key keys file Files keyFile --key-file key-file.pem keyfiles node nodes NodeKey rotate rotation dying die a _ PV PVs 证书")
	sampleTerms = strings.Split("key,file,key file,keyFile,=keys,--key-file,--key*,ke*,node|rotate key|file,die,a,PV,key-*,证,node key file", ",")
)

func randomRule(r *rand.Rand, depth int) *Rule {
	terms := func(n int) (values []*scalar) {
		for range n {
			values = append(values, &scalar{Text: sampleTerms[r.IntN(len(sampleTerms))]})
		}
		return values
	}
	if depth == 0 || r.IntN(3) == 0 {
		return &Rule{Term: terms(1)[0].Text}
	}
	rule := &Rule{Ignore: terms(r.IntN(2))}
	for range 1 + r.IntN(3) {
		list := []*[]*Rule{&rule.Any, &rule.All, &rule.None}[r.IntN(3)]
		*list = append(*list, randomRule(r, depth-1))
	}
	if r.IntN(4) == 0 {
		rule.Near, rule.Within = terms(2+r.IntN(2)), 1+r.IntN(3)
	}
	return rule
}

func plainlyFind(t *term, v *words.Vocabulary, text []words.ID) (places []span) {
	for i, id := range text {
		if id == blank {
			continue
		}
		if place, ok := t.spanAt(v, text, i); ok {
			places = append(places, place)
		}
	}
	return places
}

// plainlyHolds states what a rule means, with no index and no sets.
func plainlyHolds(r *Rule, v *words.Vocabulary, text []words.ID, ignored []*term) bool {
	ignored = slices.Concat(ignored, r.ignore)
	blanked := slices.Clone(text)
	for _, t := range ignored {
		for _, place := range plainlyFind(t, v, text) {
			copy(blanked[place.start:], slices.Repeat([]words.ID{blank}, place.end-place.start))
		}
	}
	find := func(t *term) []span { return plainlyFind(t, v, blanked) }
	holds := func(child *Rule) bool { return plainlyHolds(child, v, text, ignored) }
	if r.term != nil {
		return len(find(r.term)) > 0
	}
	hasAllNear := func(first span) bool {
		return !slices.ContainsFunc(r.near[1:], func(t *term) bool {
			return !slices.ContainsFunc(find(t), func(other span) bool { return max(other.start-first.end, first.start-other.end) <= r.Within })
		})
	}
	return (len(r.near) == 0 || slices.ContainsFunc(find(r.near[0]), hasAllNear)) &&
		(len(r.Any) == 0 || slices.ContainsFunc(r.Any, holds)) &&
		!slices.ContainsFunc(r.All, func(child *Rule) bool { return !holds(child) }) &&
		!slices.ContainsFunc(r.None, holds)
}

func TestIndexAndSetsAgreeWithPlainReading(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, 150)
	for i := range texts {
		for range r.IntN(12) {
			texts[i] += sampleWords[r.IntN(len(sampleWords))] + " "
		}
	}
	x, taken := indexOf(texts...), 0
	for round := range 500 {
		rule := randomRule(r, 3)
		if log := new(diag.Log); !rule.compile(log) {
			t.Fatal(log.All())
		}
		got := x.matcher().takes(rule)
		for i, text := range x.texts {
			if want := plainlyHolds(rule, x.site.Vocabulary, text, nil); got.has(i) != want {
				t.Fatalf("rule %d on %q: want %v", round, texts[i], want)
			} else if want {
				taken++
			}
		}
	}
	if taken < 5000 {
		t.Errorf("only %d matches were compared", taken)
	}
}

func FuzzTerm(f *testing.F) {
	f.Add("client|serving cert*", "a ServingCertificate")
	f.Add("--key-*", "--key-file")
	f.Add("key_", "key")
	f.Add("keyFile", "keyfiles/x _")
	f.Fuzz(func(t *testing.T, text, note string) {
		parsed, err := parseTerm(text)
		if err != nil {
			return
		}
		x := indexOf(note)
		if occurs := len(plainlyFind(parsed, x.site.Vocabulary, x.texts[0])) > 0; occurs != x.matcher().matchTerm(parsed, x.all).has(0) {
			t.Errorf("the index is wrong about %q in %q", text, note)
		}
	})
}

func FuzzFile(f *testing.F) {
	f.Add("---\ntitle: Keys\nany: [key, {near: [a, file], within: 2}]\nignore: key file\nnone: {kind: fix}\npin: 1\n---\n# Keys\n[a](b.md)\n```almanac\nany: x\n```\n")
	f.Add("---\nall:\n- &a {any: x}\n- *a\n- ''\n---")
	x := indexOf(strings.Join(sampleWords, " "))
	f.Fuzz(func(t *testing.T, text string) {
		log := new(diag.Log)
		d := parseFile(text, "keys.md", log)
		if d == nil {
			if !log.Failed() {
				t.Error("the file was refused without an error")
			}
			return
		}
		d.writeIntro(log)
		for _, list := range readEmbeds(x.site, []*model.Entry{d.topic.Intro}, log) {
			list.fillList(x, log)
		}
		d.choose(x, log)
		(&explainer{matcher: x.matcher(), definition: d}).verdict(x.site.Entries[0], false)
		if slots := len(slices.Collect(d.topic.Intro.Body.Embeds())); slots != len(d.topic.Intro.Embeds) {
			t.Errorf("%d slots for %d embeds", slots, len(d.topic.Intro.Embeds))
		}
	})
}
