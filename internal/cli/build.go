package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"almanac/internal/build"
	"almanac/internal/config"
	"almanac/internal/model"
	"almanac/internal/output"
	"almanac/internal/words"
)

var errEmptyOutput = wrongCall{errors.New("-o needs a path")}

func buildCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "build [PATH...]",
		Short: "Write the site",
		Long: `Write the site into a folder. Files that Almanac did not write stay as they are,
and so do those whose content is the same. A failed build changes nothing.`,
		Example: `  almanac build CHANGELOG.md
  almanac build -c docs/site.yaml -o _site
  almanac build --base-url https://example.org/notes/`,
	}
	in := newInput(command)
	dir := command.Flags().StringP("output", "o", "public", "the output `DIR`")
	baseURL := command.Flags().String("base-url", "", "the `URL` where the site is hosted, in place of the config's base_url")
	cobra.CheckErr(command.MarkFlagDirname("output"))
	command.RunE = func(command *cobra.Command, paths []string) error {
		if *dir == "" {
			return errEmptyOutput
		}
		base, err := config.BaseURL(*baseURL)
		if err != nil {
			return wrongCall{fmt.Errorf("--base-url: %w", err)}
		}
		site := in.load(paths)
		if site == nil {
			return in.report()
		}
		in.settings.BaseURL = cmp.Or(base, in.settings.BaseURL)
		files, changes := in.publish(site, *dir)
		if err := in.report(); err != nil {
			return err
		}
		for _, guess := range site.Guesses {
			say(command.OutOrStdout(), "%s", guess)
		}
		say(command.OutOrStdout(), "Built %s%s in %s. Open %s",
			summary(site, files), describe(changes, files), duration(time.Since(in.start)), filepath.Join(*dir, model.HomeURL))
		return nil
	}
	return command
}

func (in *input) publish(site *model.Site, dir string) (files int, changes output.Changes) {
	stop := in.progress(func() string { return "Waiting for another build to leave the output folder" })
	folder := output.Open(dir, append(in.settings.Inputs(), site.Inputs...), &in.log)
	stop()
	if folder == nil {
		return 0, changes
	}
	defer folder.Close()
	defer in.progress(func() string { return "Writing " + words.Count(folder.Count(), "file") })()
	build.Write(site, in.settings, folder, &in.log)
	return folder.Count(), folder.Commit()
}

// summary gives "2 projects, 853 releases, 30,112 entries: 3,500 files".
func summary(site *model.Site, files int) string {
	releases := 0
	for _, project := range site.Projects {
		releases += len(project.Releases)
	}
	text := ""
	if len(site.Projects) > 0 {
		text = words.Count(len(site.Projects), "project") + ", " + words.Count(releases, "release") + ", "
	}
	if len(site.Documents) > 0 {
		text += words.Count(len(site.Documents), "document") + ", "
	}
	return text + words.Count(len(site.Entries), "entry") + ": " + words.Count(files, "file")
}

// describe says what a rebuild did to the folder.
func describe(changes output.Changes, files int) string {
	switch {
	case changes.Removed > 0:
		return fmt.Sprintf(" (%d changed, %d removed)", changes.Written, changes.Removed)
	case changes.Written < files:
		return fmt.Sprintf(" (%d changed)", changes.Written)
	}
	return ""
}
