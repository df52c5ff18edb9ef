package cli

import (
	"time"

	"github.com/spf13/cobra"

	"almanac/internal/build"
	"almanac/internal/output"
	"almanac/internal/words"
)

func bundleCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bundle [PATH...]",
		Short: "Write the site as a zip for offline use",
		Long: `Write the site as one zip file. Unpacked anywhere, it works with no server and no
network. The same sources always give the same bytes.`,
		Example: `  almanac bundle -o release-notes.zip
  almanac bundle -o notes.zip CHANGELOG.md`,
	}
	in := newInput(command)
	file := command.Flags().StringP("output", "o", "site.zip", "the zip `FILE`")
	cobra.CheckErr(command.MarkFlagFilename("output", "zip"))
	command.RunE = func(command *cobra.Command, paths []string) error {
		if *file == "" {
			return errEmptyOutput
		}
		site, archive := in.load(paths), output.NewArchive(&in.log)
		if site != nil {
			stop := in.progress(func() string { return "Packing " + words.Count(archive.Count(), "file") })
			build.Write(site, in.settings, archive, &in.log)
			archive.Save(*file)
			stop()
		}
		if err := in.report(); err != nil {
			return err
		}
		say(command.OutOrStdout(), "Packed %s in %s. Unpack %s and open index.html", summary(site, archive.Count()), duration(time.Since(in.start)), *file)
		return nil
	}
	return command
}
