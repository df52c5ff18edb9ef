package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"almanac/internal/version"
)

// manifest has a kind that is deprecated, and one that is not. One that breaks would fail the command.
const manifest = `apiVersion: batch/v1beta1
kind: CronJob
metadata: {name: job-%[1]d}
spec: {schedule: "0 * * * *", jobTemplate: {spec: {template: {spec: {containers: [{name: main, image: "job:%[1]d"}]}}}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: server-%[1]d}
spec:
  selector: {matchLabels: {app: server}}
  template: {spec: {containers: [{name: main, image: "server:%[1]d", args: ["--port=80"]}]}}
`

// apis builds the corpus's API versions, and checks manifests against them.
func (b *bench) apis() error {
	var rows []row
	for _, api := range []string{"gateway-api/crd", "api/kubernetes"} {
		folder, _ := filepath.Abs(filepath.Join(b.corpus, api))
		versions := versionsIn(folder)
		if len(versions) == 0 {
			continue
		}
		config, err := b.writeConfig(fmt.Sprintf("sources: [{path: %q, project: api}]\n", filepath.Join(folder, "{version}")))
		if err != nil {
			return err
		}
		rows = append(rows, b.build(fmt.Sprintf("`build` of `%s`, %d versions", api, len(versions)), "-c", config))
	}
	for _, count := range []int{10, 5000} {
		folder := b.fresh()
		err := os.Mkdir(folder, 0o777)
		for i := range count {
			err = cmp.Or(err, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".yaml")), fmt.Appendf(nil, manifest, i), 0o666))
		}
		if err != nil {
			return err
		}
		rows = append(rows, b.command(fmt.Sprintf("`upgrade --files` with %d files, on the full site", count),
			"upgrade", "-c", b.config, "--project", "kubernetes", "--from", "1.22.0", "--to", "1.24.0", "--files", folder))
	}
	return b.table("API versions", withoutRatios, rows...)
}

func versionsIn(folder string) []os.DirEntry {
	entries, _ := os.ReadDir(folder) // without the folder there are none
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		_, isVersion := version.Parse(entry.Name())
		return !isVersion
	})
}
