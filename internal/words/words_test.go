package words

import (
	"reflect"
	"runtime"
	"strings"
	"testing"
)

func TestNext(t *testing.T) {
	const text = "Set --cert-dir=/a/b, spec.hostUsers (k8s.io/api v1.27.4). CVE-2023-2728: a--b 修复bug"
	var got []string
	for start, end := Next(text, 0); start < end; start, end = Next(text, end) {
		got = append(got, text[start:end])
	}
	if want := "Set --cert-dir a/b spec.hostUsers k8s.io/api v1.27.4 CVE-2023-2728 a b 修复 bug"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestPartsAndFold(t *testing.T) {
	for word, want := range map[string]string{"spec.hostIPCMode": "spec host ipc mode", "--cert-dir": "cert dir", "CSRs": "csrs", "İstanbul_ΟΔΟΣ": "istanbul οδοσ"} {
		if got := Fold(strings.Join(Parts(word), " ")); got != want {
			t.Errorf("%q gives %q, want %q", word, got, want)
		}
	}
}

func TestOneWorkerAndManyNumberAlike(t *testing.T) {
	texts := strings.Split(strings.Repeat("rotated certs|Certs rotate on kubelet-start||new fooBar|", 9), "|")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, aloneLists := index(texts)
	runtime.GOMAXPROCS(5)
	together, togetherLists := index(texts)
	if !reflect.DeepEqual(alone, together) || !reflect.DeepEqual(aloneLists, togetherLists) {
		t.Error("the numbers differ")
	}
}

func index(texts []string) (*Vocabulary, [][]ID) {
	spellings, lists := Cut(texts)
	return NewVocabulary(spellings), lists
}
