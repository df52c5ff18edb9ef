package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// docs builds a Hugo site's pages with the config that "almanac init" writes for them, and previews a save.
func (b *bench) docs() (err error) {
	if b.docsFolder == "" {
		fmt.Println("\nThe docs site is left out: -docs names its content folder.")
		return nil
	}
	project := b.fresh()
	content := filepath.Join(project, "content", "docs")
	if err := cmp.Or(os.CopyFS(content, os.DirFS(b.docsFolder)), os.WriteFile(filepath.Join(project, "hugo.toml"), []byte("title = 'Docs'\n"), 0o666)); err != nil {
		return err
	}
	if _, err := output(b.almanac, "init", project); err != nil {
		return err
	}
	config := filepath.Join(project, "site.yaml")
	var pages []string
	err = filepath.WalkDir(content, func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" && !strings.HasSuffix(name, "index.md") {
			pages = append(pages, name)
		}
		return err
	})
	if err != nil || len(pages) == 0 {
		return cmp.Or(err, fmt.Errorf("there are no pages in %s", b.docsFolder))
	}
	if err := b.withPeers("The docs in "+b.docsFolder, b.hugoDocs, []string{content}, b.build("Almanac", "-c", config)); err != nil {
		return err
	}

	text, err := os.ReadFile(pages[len(pages)/2])
	guide := &preview{file: pages[len(pages)/2], text: string(text)}
	defer func() { err = errors.Join(err, guide.stop()) }()
	if err := cmp.Or(err, guide.start(b.almanac, "-c", config)); err != nil {
		return err
	}
	return b.table("From a save to `serve`'s signal to reload", withoutRatios, row{"One guide of those docs", guide.save})
}
