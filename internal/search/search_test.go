package search_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"sort"
	"strings"
	"sync"
	"testing"

	"almanac/internal/model"
	"almanac/internal/search"
	"almanac/internal/testkit"
	"almanac/internal/words"
)

// index reads the files as docs/search.md describes them.
type index struct {
	sync.Mutex
	files map[string][]byte

	Folder  string
	Bounds  string
	Shelves []struct{ Count, PerBlock int }
}

func (x *index) Put(url string, data []byte) {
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

// family returns the results of a key and its inflections, loading one shard as the browser does.
func (x *index) family(t *testing.T, key string) map[string][]int {
	t.Helper()
	starts := []string{""}
	for bound := range strings.FieldsSeq(x.Bounds) {
		starts = append(starts, starts[len(starts)-1][:bound[0]-'0']+bound[1:])
	}
	var lines []string
	shard := sort.Search(len(starts), func(i int) bool { return starts[i] > key }) - 1
	x.read(t, fmt.Sprintf("search/%s/t%d.js", x.Folder, shard), &lines)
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

// urls lists the address of every result, by number.
func (x *index) urls(t *testing.T) (urls []string) {
	t.Helper()
	block := 0
	for _, shelf := range x.Shelves {
		for left := shelf.Count; left > 0; left, block = left-shelf.PerBlock, block+1 {
			var rows [][]any
			x.read(t, fmt.Sprintf("search/%s/r%d.js", x.Folder, block), &rows)
			if len(rows) != min(left, shelf.PerBlock) {
				t.Fatalf("block %d has %d results", block, len(rows))
			}
			for _, row := range rows {
				urls = append(urls, row[0].(string))
			}
		}
	}
	return urls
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
	site := testkit.Load(t, randomChangelog(600))
	x := write(t, site.Site)
	if shards := len(strings.Fields(x.Bounds)); shards < 10 {
		t.Fatalf("only %d shards", shards)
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

func TestFolderNamesItsContent(t *testing.T) {
	changelog := randomChangelog(200)
	site := testkit.Load(t, changelog).Site
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := write(t, site)
	runtime.GOMAXPROCS(4)
	if !maps.EqualFunc(alone.files, write(t, site).files, bytes.Equal) {
		t.Error("one worker and many write different files")
	}
	if edited := write(t, testkit.Load(t, strings.Replace(changelog, "Say", "Say,", 1)).Site); edited.Folder == alone.Folder {
		t.Error("an edited note leaves the folder's name as it was")
	}
}

func TestCorpusNeedsFewFiles(t *testing.T) {
	x := write(t, testkit.Corpus(t).Site)
	if len(x.files) > 1500 || len(x.files["search/index.js"]) > 4000 {
		t.Errorf("%d files, and index.js has %d bytes", len(x.files), len(x.files["search/index.js"]))
	}
	urls := x.urls(t)
	if i := slices.Index(urls, ""); i >= 0 {
		t.Errorf("result %d has no address", i)
	}
}

type discard struct{}

func (discard) Put(string, []byte) {}

func BenchmarkWrite(b *testing.B) {
	site := testkit.Corpus(b)
	b.ReportAllocs()
	for b.Loop() {
		search.Write(site.Site, discard{})
	}
}
