package manifest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"almanac/internal/api"
	"almanac/internal/config"
	"almanac/internal/manifest"
	"almanac/internal/model"
	"almanac/internal/testkit"
	"almanac/internal/version"
)

func upgradeOf(site *model.Site, project *model.Project, from, to string) manifest.Upgrade {
	release := func(name string) *model.Release {
		v, _ := version.Parse(name)
		return project.Release(v)
	}
	return manifest.Upgrade{Site: site, From: release(from), To: release(to), Settings: config.Project{Name: project.Name}}
}

const sound = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}, creationTimestamp: null}
spec:
  selector: {matchLabels: {app: web}}
  template:
    spec:
      readinessGates: [{conditionType: example.org/ready}]
      containers:
      - name: web
        ports: [{containerPort: 80, protocol: TCP}]
        resources: {limits: {cpu: 1, memory: 1Gi}}
        livenessProbe: {httpGet: {port: http}}
        lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
`

func TestKubernetes(t *testing.T) {
	testkit.Upstream(t, "api")
	site := testkit.Corpus(t).Site
	check := func(text string, from, to int) []manifest.Finding {
		return manifest.Check([]manifest.File{{Path: "a.yaml", Text: text}}, upgradeOf(site, site.Projects[0], fmt.Sprint("1.", from), fmt.Sprint("1.", to))).Findings
	}
	for minor := 16; minor < 36; minor++ {
		if found := check(sound, minor, minor+1); len(found) > 0 {
			t.Errorf("from 1.%d: %v", minor, found)
		}
	}
	found := check(sound+"      resourceClaims:\n      - name: gpu\n        source: {}\n---\napiVersion: v1\nkind: Service\nspec:\n  topologyKeys: ['*']\n", 21, 36)
	var got []string
	for _, f := range found {
		got = append(got, fmt.Sprintf("%d %s %s %s", f.Line, f.Severity, f.Field, f.Version))
	}
	if strings.Join(got, "; ") != "17 breaks spec.template.spec.resourceClaims.source v1.31.0; 22 breaks spec.topologyKeys v1.22.0" {
		t.Errorf("got %q", got)
	}
}

func TestProgramsMatchInAnyLetterCase(t *testing.T) {
	site := testkit.Load(t, "-- CHANGELOG.md --\n## 2.0\n- Remove `--port`\n## 1.0\n- A\n").Site
	upgrade := upgradeOf(site, site.Projects[0], "1.0", "2.0")
	upgrade.Todo, upgrade.Settings.Programs = upgrade.To.Entries, []string{"Relay*"}
	found := manifest.Check([]manifest.File{{Path: "start.sh", Text: "exec RelayServer --port=1\n"}}, upgrade).Findings
	if len(found) != 1 || found[0].Severity != api.Review || found[0].Field != "--port" {
		t.Errorf("got %+v", found)
	}
}

func FuzzCheck(f *testing.F) {
	site := testkit.Open(testkit.Path("content/site.yaml")).Must(f).Site
	example := site.Projects[slices.IndexFunc(site.Projects, func(p *model.Project) bool { return p.Name == "snapshotter" })]
	for _, seed := range []string{"apiVersion: backup.example.com/v1\nkind: SnapshotSchedule\nspec: {compress: true, destination: [{bucket: {}}]}\n---\n[a", `{"kind": "List", "items": [{}]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		result := manifest.Check([]manifest.File{{Path: "a.yaml", Text: text}}, upgradeOf(site, example, "0.2.0", "0.3.0"))
		for _, finding := range result.Findings {
			if finding.Line < 1 || finding.Message == "" || finding.Severity == api.Breaks && finding.Version == "" {
				t.Errorf("%+v", finding)
			}
		}
	})
}
