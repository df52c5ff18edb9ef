package search_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/search"
	"almanac/internal/testkit"
	"almanac/internal/words"
)

// index reads the files as docs/search-index.md describes them.
type index struct {
	sync.Mutex
	files map[string][]byte

	Shards  string
	Shelves []struct {
		PerBlock int
		Lists    string
	}
}

func (x *index) Put(url string, pieces ...[]byte) {
	data := bytes.Join(pieces, nil)
	x.Lock()
	defer x.Unlock()
	x.files[url] = bytes.Clone(data)
}

func write(t *testing.T, site *model.Site) *index {
	t.Helper()
	x := &index{files: map[string][]byte{}}
	search.Write(site, x)
	x.read(t, "search/index.js", x)
	return x
}

func (x *index) read(t *testing.T, url string, into any) {
	t.Helper()
	content := bytes.TrimSuffix(bytes.TrimPrefix(x.files[url], []byte("almanac.searchFile(")), []byte(")"))
	if err := json.Unmarshal(content, into); err != nil {
		t.Fatalf("%s: %v", url, err)
	}
}

func (x *index) part(t *testing.T, name string, into any) {
	t.Helper()
	x.read(t, "search/parts/"+name+".js", into)
}

// fileFor picks from bounds and names by turns.
func fileFor(files, key string) (name string) {
	for pair := range slices.Chunk(strings.Split(files, " "), 2) {
		if pair[0] <= key {
			name = pair[1]
		}
	}
	return name
}

// family returns the results of a key and its inflections, loading one shard as the browser does.
func (x *index) family(t *testing.T, key string) map[string][]int {
	t.Helper()
	var list string
	var lines []string
	x.part(t, fileFor(x.Shards, key), &list)
	x.part(t, fileFor(list, key), &lines)
	for _, line := range lines {
		family := map[string][]int{}
		for pair := range slices.Chunk(strings.Fields(line), 2) {
			family[pair[0]] = decodePostings(pair[len(pair)-1])
		}
		if _, ok := family[key]; ok {
			return family
		}
	}
	return nil
}

func decodePostings(postings string) (results []int) {
	result, gap := -1, 0
	for _, c := range postings {
		if c >= ']' {
			gap = gap*32 + int(c-']')
		} else {
			result, gap = result+gap+1, 0
			results = append(results, result)
		}
	}
	return results
}

// urls gives the address of every result, by number.
func (x *index) urls(t *testing.T) map[int]string {
	t.Helper()
	urls, first := map[int]string{}, 0
	for _, shelf := range x.Shelves {
		for name := range strings.FieldsSeq(shelf.Lists) {
			var list string
			x.part(t, name, &list)
			for b, block := range strings.Fields(list) {
				var rows [][]any
				if x.part(t, block, &rows); len(rows) > shelf.PerBlock || b >= 48 {
					t.Fatalf("block %d has %d results", b, len(rows))
				}
				for i, row := range rows {
					urls[first+b*shelf.PerBlock+i] = row[0].(string)
				}
			}
			first += 48 * shelf.PerBlock
		}
	}
	return urls
}

// newSince counts the files that an older index lacks, and their share of all bytes.
func (x *index) newSince(t *testing.T, old *index) (files int, share float64) {
	t.Helper()
	size, total := 0, 0
	for url, data := range x.files {
		total += len(data)
		if before, ok := old.files[url]; !ok {
			files, size = files+1, size+len(data)
		} else if url != "search/index.js" && !bytes.Equal(before, data) {
			t.Errorf("%s has other content under the same name", url)
		}
	}
	return files, float64(size) / float64(total)
}

func randomChangelog(notes int) string {
	random := rand.New(rand.NewPCG(1, 2))
	syllables := []string{"ka", "ro", "mi", "stu", "pen", "dar", "lo", "é", "-x", "Net"}
	endings := []string{"", "s", "ed", "ing"}
	var out strings.Builder
	out.WriteString("-- CHANGELOG.md --\n")
	for note := range notes {
		if note%50 == 0 {
			fmt.Fprintf(&out, "\n## 1.%d.0\n\n", notes-note)
		}
		out.WriteString(`- Say "\\"`)
		for range 8 {
			out.WriteString(" t")
			for range 1 + random.IntN(3) {
				out.WriteString(syllables[random.IntN(len(syllables))])
			}
			out.WriteString(endings[random.IntN(len(endings))])
		}
		fmt.Fprintf(&out, " (#%d)\n", note+1)
	}
	return out.String()
}

func TestEveryWordLeadsToItsNoteThroughOneShard(t *testing.T) {
	site := testkit.Load(t, randomChangelog(1300))
	x := write(t, site.Site)
	if len(strings.Fields(x.Shards)) < 3 {
		t.Fatal("only one list of shards")
	}
	urls := x.urls(t)
	families := map[string]map[string][]int{}
	for _, entry := range site.Entries {
		for _, id := range entry.Words {
			term := site.Vocabulary.Terms[site.Vocabulary.Words[id].Whole].Text
			if families[term] == nil {
				families[term] = x.family(t, term)
			}
			if !slices.ContainsFunc(families[term][term], func(n int) bool { return urls[n] == entry.Change.Lead.URL }) {
				t.Fatalf("%q does not lead to %s", term, entry.URL)
			}
		}
	}
	for term := range families {
		for _, ending := range []string{"s", "ed", "ing"} {
			form := term + ending
			if families[form] != nil && words.Stem(form) == words.Stem(term) && families[term][form] == nil {
				t.Errorf("the shard of %q lacks %q", term, form)
			}
		}
	}
}

func TestWorkersAgree(t *testing.T) {
	changelog := randomChangelog(200)
	site := testkit.Load(t, changelog).Site
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := write(t, site)
	runtime.GOMAXPROCS(4)
	if !maps.EqualFunc(alone.files, write(t, site).files, bytes.Equal) {
		t.Error("one worker and many write different files")
	}
}

func TestAnEditReplacesFewFiles(t *testing.T) {
	changelog := randomChangelog(3000)
	before := write(t, testkit.Load(t, changelog).Site)
	for _, note := range []string{" (#7)", " (#1500)", " (#2999)"} {
		edited := write(t, testkit.Load(t, strings.Replace(changelog, note, " lantern"+note, 1)).Site)
		if files, _ := edited.newSince(t, before); files == 0 || files > 25 {
			t.Errorf("a word in%s makes %d of %d files new", note, files, len(edited.files))
		}
	}
	for _, line := range []string{"3000", "1500"} {
		heading := "## 1." + line + "."
		patched := strings.Replace(changelog, heading, heading+"1\n\n- A lantern. (#9001)\n- A torch. (#9002)\n\n"+heading, 1)
		if _, share := write(t, testkit.Load(t, patched).Site).newSince(t, before); share > 0.5 {
			t.Errorf("a patch of 1.%s makes %.0f%% of the index new", line, 100*share)
		}
	}
}

func TestSynonyms(t *testing.T) {
	site := testkit.Load(t, `-- site.yaml --
sources: [CHANGELOG.md]
-- synonyms.yaml --
LB: [load balancer, spreader]
-- CHANGELOG.md --
## 1.0.0

- Load balancers drain. (#1)
- LoadBalancerPool is new, as is Cargo Lift and Drop (CLD). (#2)
- Each load has a balancer, in a cargo lift (XY). (#3)
- The loadbalancer's --cargo-lift-and-drop. (#4)
`)
	x := write(t, site.Site)
	urls := x.urls(t)
	for key, want := range map[string]string{"lb=load+balancer": "4 2 1", "cld=cargo+lift+and+drop": "4 2", "lb=spreader": "", "xy=cargo+lift": ""} {
		got := lists.Map(x.family(t, key)[key], func(n int) string { return urls[n][len(urls[n])-1:] })
		if strings.Join(got, " ") != want {
			t.Errorf("%s finds %v, want %s", key, got, want)
		}
	}
}

func TestASynonymIsOneWord(t *testing.T) {
	site := testkit.Try(t, "-- site.yaml --\nsources: [CHANGELOG.md]\n-- synonyms.yaml --\na: b\nload balancer: lb\n-- CHANGELOG.md --\n## 1.0.0\n- A.\n")
	if !site.Log.Failed() || !strings.Contains(fmt.Sprint(site.Log.All()), "synonyms.yaml:2") {
		t.Errorf("got %v", site.Log.All())
	}
}

func TestCorpusNeedsFewFiles(t *testing.T) {
	x := write(t, testkit.Corpus(t).Site)
	if len(x.files) > 1800 || len(x.files["search/index.js"]) > 1500 {
		t.Errorf("%d files, and index.js has %d bytes", len(x.files), len(x.files["search/index.js"]))
	}
	for number, url := range x.urls(t) {
		if url == "" {
			t.Errorf("result %d has no address", number)
		}
	}
}

type discard struct{}

func (discard) Put(string, ...[]byte) {}

func BenchmarkWrite(b *testing.B) {
	site := testkit.Corpus(b)
	b.ReportAllocs()
	for b.Loop() {
		search.Write(site.Site, discard{})
	}
}
