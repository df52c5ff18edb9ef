package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"almanac/internal/build"
	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/version"
)

func sourcesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "sources [PATH...]",
		Short: "List every file, and what becomes of it",
		Long: `List every file under the sources with its kind, project and version, or with the
reason that it is left out. Then say where each project's name and repository come from.`,
		Example: `  almanac sources
  almanac sources docs | grep "left out"`,
	}
	in := newInput(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		if settings := config.Resolve(in.configFile, paths, &in.log); settings != nil {
			results, files := build.Read(settings, &in.log)
			build.Assemble(settings, results, files, &in.log)
			if _, err := io.WriteString(command.OutOrStdout(), diag.Printable(listSources(results, files))); err != nil {
				return err
			}
		}
		return in.report()
	}
	return command
}

func listSources(results []*source.Result, files []*source.File) string {
	var out strings.Builder
	var projects []string
	versions := map[*source.File]string{}
	for _, result := range results {
		versions[result.File] = describeVersions(result.Releases)
		if result.HasNotes() {
			projects = append(projects, describeIdentity(result.File.Identity))
		}
	}
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, file := range files {
		row := strings.TrimRight(file.Kind+"\t"+cmp.Or(file.Identity.Name, file.Source.Project)+"\t"+versions[file], "\t")
		if file.LeftOut != "" {
			row = "left out: " + string(file.LeftOut)
		}
		fmt.Fprintf(table, "%s\t%s\n", strings.ReplaceAll(file.Path, "\n", " "), row)
	}
	_ = table.Flush() // into memory
	slices.Sort(projects)
	for _, project := range slices.Compact(projects) {
		out.WriteString(project + "\n")
	}
	return out.String()
}

func describeVersions(releases []*model.Release) string {
	if len(releases) == 0 {
		return ""
	}
	byVersion := func(a, b *model.Release) int { return version.Compare(a.Version, b.Version) }
	if len(releases) == 1 {
		return releases[0].Version.Raw
	}
	return fmt.Sprintf("%s to %s", slices.MinFunc(releases, byVersion).Version, slices.MaxFunc(releases, byVersion).Version)
}

func describeIdentity(id source.Identity) string {
	if id.Repository.URL == "" {
		return fmt.Sprintf("Project %s (by %s) has no known repository, so #123 stays text.", id.Name, id.NameFrom)
	}
	return fmt.Sprintf("Project %s (by %s) is at %s (by %s).", id.Name, id.NameFrom, id.Repository.URL, id.RepositoryFrom)
}
