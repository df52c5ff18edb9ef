package topic_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/testkit"
	"almanac/internal/topic"
)

func starter(t *testing.T, paths ...string) testkit.Site {
	t.Helper()
	return testkit.Open(testkit.Path("content/site.yaml"), paths...).Must(t)
}

func inTopic(entry *model.Entry, slug string) bool {
	return slices.ContainsFunc(entry.Topics, func(topic *model.Topic) bool { return topic.Slug == slug })
}

func TestStarterFillsEveryTopic(t *testing.T) {
	site := starter(t)
	for _, topic := range site.Topics {
		if len(topic.Changes) == 0 && len(topic.Intro.Embeds) == 0 || topic.Description == "" || topic.Intro.Text == "" {
			t.Errorf("%s lacks changes, a description or an introduction", topic.Slug)
		}
	}
	if len(site.Topics) == 0 {
		t.Error("there are no topics")
	}
}

func TestDigestAgreesWithUpstream(t *testing.T) {
	corpus, compared := testkit.Corpus(t), 0
	for _, entry := range starter(t).Entries {
		if entry.Release == nil || !strings.Contains(entry.Source.File, "digest") {
			continue
		}
		project := corpus.Projects[slices.IndexFunc(corpus.Projects, func(p *model.Project) bool { return p.Name == entry.Project.Name })]
		release := project.Release(entry.Release.Version)
		if compared++; release == nil || release.Date != entry.Release.Date {
			t.Fatalf("%s: upstream has no such release on that date", entry.Source)
		}
		if !slices.ContainsFunc(release.Entries, func(real *model.Entry) bool { return sameFacts(entry, real) }) {
			t.Errorf("%s: upstream's %s has nothing like it", entry.Source, release.Version.Raw)
		}
	}
	if compared < 150 {
		t.Errorf("only %d entries were compared", compared)
	}
}

func sameFacts(ours, real *model.Entry) bool {
	switch {
	case ours.Dependency != nil:
		return real.Dependency != nil && *real.Dependency == *ours.Dependency
	case ours.Role == model.RoleAdvisory:
		cve, _, _ := strings.Cut(ours.Title, ":")
		return strings.HasPrefix(real.Title, cve+":")
	}
	return len(ours.PRs) == 1 && slices.Contains(real.PRs, ours.PRs[0]) && slices.Equal(ours.Authors, real.Authors) &&
		(ours.Action != model.ActionMarked || real.Change.Action == model.ActionMarked)
}

func TestShippedTopicsAgreeWithLabels(t *testing.T) {
	var labels []struct {
		PR       int
		Topic    string
		Relevant bool
	}
	data, err := os.ReadFile(testkit.Shared(t, "expected/topics.json"))
	if err == nil {
		err = json.Unmarshal(data, &labels)
	}
	if err != nil {
		t.Fatal(err)
	}
	corpus := testkit.Corpus(t)
	for _, slug := range []string{"etcd", "kubelet-certs", "kubeadm-phases"} {
		taken := map[int]bool{}
		for _, entry := range corpus.Entries {
			for _, pr := range entry.PRs {
				taken[pr] = taken[pr] || entry.Project.Name == "kubernetes" && inTopic(entry, slug)
			}
		}
		counts := map[[2]bool]float64{}
		for _, label := range labels {
			if label.Topic == slug {
				counts[[2]bool{taken[label.PR], label.Relevant}]++
			}
		}
		right, wrong, missed := counts[[2]bool{true, true}], counts[[2]bool{true, false}], counts[[2]bool{false, true}]
		if right == 0 || right/(right+max(wrong, missed)) < 0.9 {
			t.Errorf("%s: %v right, %v wrongly in, %v missed", slug, right, wrong, missed)
		}
	}
}

func TestTopicsOfLooseFragments(t *testing.T) {
	site := starter(t, testkit.Shared(t, "excerpts"))
	for _, test := range []struct {
		pr          int
		text, topic string
		want        bool
	}{
		{58930, "", "kubelet-certs", true},
		{110072, "", "etcd", true},
		{118192, "", "etcd", true},
		{118192, "", "kubeadm-phases", true},
		{0, "[PHASE 1]", "kubeadm-phases", false},
		{0, "BAMUM", "kubeadm-phases", false},
		{0, "WasmPlugin", "kubeadm-phases", false},
	} {
		at := slices.IndexFunc(site.Entries, func(e *model.Entry) bool {
			return strings.Contains(e.Source.File, "excerpts") && strings.Contains(e.Text, test.text) && (test.pr == 0 || slices.Contains(e.PRs, test.pr))
		})
		if at < 0 || inTopic(site.Entries[at], test.topic) != test.want {
			t.Errorf("%+v does not hold", test)
		}
	}
}

func BenchmarkAssign(b *testing.B) {
	testkit.Upstream(b, "kubernetes")
	site := testkit.Open(testkit.Path("content/upstream.yaml")).Must(b)
	for b.Loop() {
		site.Topics = nil
		for _, entry := range site.Entries {
			entry.Topics = nil
		}
		topic.Assign(site.Site, site.Settings, new(diag.Log))
	}
}
