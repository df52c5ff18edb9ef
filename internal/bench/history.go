package main

import (
	"fmt"
	"os/exec"
	"strings"
)

// history builds notes from repositories whose commits say what the corpus's notes do.
func (b *bench) history() error {
	corpus, err := b.readCorpus()
	if err != nil {
		return err
	}
	var subjects []string
	for _, name := range corpus.names() {
		for line := range strings.Lines(corpus[name]) {
			if bullet.MatchString(line) && !strings.Contains(line, "](#") {
				subjects = append(subjects, strings.TrimSpace(bullet.ReplaceAllString(line, "")))
			}
		}
	}
	var rows []row
	for _, count := range []int{200, 2000, 20_000} {
		repository := b.fresh()
		if err := newRepository(repository, subjects[:min(count, len(subjects))]); err != nil {
			return err
		}
		config, err := b.writeConfig(fmt.Sprintf("sources: [{path: %q, kind: git, project: history}]\n", repository))
		if err != nil {
			return err
		}
		rows = append(rows, b.build(fmt.Sprintf("`build` of %d commits", count), "-c", config), b.command("`notes latest`", "notes", "latest", "-c", config))
	}
	return b.table(fmt.Sprintf("Git history, with a tag every %d commits", commitsPerTag), withoutRatios, rows...)
}

const commitsPerTag = 50

func newRepository(dir string, subjects []string) error {
	if _, err := output("git", "init", "--quiet", "--initial-branch=main", dir); err != nil {
		return err
	}
	var stream strings.Builder
	for i, subject := range subjects {
		message := []string{"fix: ", "feat: "}[i%2] + subject
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Bench <bench@example.org> %d +0000\ndata %d\n%s\n", 1_600_000_000+i*3600, len(message), message)
		if tag := (i + 1) / commitsPerTag; (i+1)%commitsPerTag == 0 {
			fmt.Fprintf(&stream, "reset refs/tags/v1.%d.%d\nfrom refs/heads/main\n", tag/5, tag%5)
		}
	}
	command := exec.Command("git", "-C", dir, "fast-import", "--quiet")
	command.Stdin = strings.NewReader(stream.String())
	return command.Run()
}
