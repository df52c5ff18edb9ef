package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"almanac/internal/diag"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/render"
	"almanac/internal/upgrade"
	"almanac/internal/version"
)

func notesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "notes VERSION [PATH...]",
		Short: "Print one release's notes as Markdown",
		Long: `Print one release's notes as Markdown, for a GitHub release or another site.
VERSION is a version, a tag such as cord@1.2.0, "latest" or "unreleased".`,
		Example: `  almanac notes 1.2.0 CHANGELOG.md
  almanac notes v1.2.0 | gh release create v1.2.0 --notes-file -`,
		Args: cobra.MinimumNArgs(1),
	}
	in := newInput(command)
	project := command.Flags().String("project", "", "the project's `NAME`, if the version does not tell")
	command.RunE = func(command *cobra.Command, args []string) error {
		site := in.load(args[1:])
		if err := in.report(); err != nil {
			return err
		}
		release, err := releaseWithNotes(site, *project, args[0])
		if err != nil {
			return err
		}
		_, err = io.WriteString(command.OutOrStdout(), diag.Printable(render.Markdown(release, in.settings.BaseURL)))
		return err
	}
	return command
}

// releaseWithNotes finds the release that a version or tag names. One with nothing to print is an error.
func releaseWithNotes(site *model.Site, project, name string) (*model.Release, error) {
	name = strings.TrimPrefix(name, "refs/tags/")
	if v, _ := version.Parse(name); v.Package != "" {
		at := slices.IndexFunc(site.Projects, func(p *model.Project) bool { return p.Name == v.Package || strings.HasSuffix(v.Package, "/"+p.Name) })
		if at >= 0 && project == "" {
			project = site.Projects[at].Name
		}
		if project != "" || len(site.Projects) == 1 {
			name = v.WithoutPackage().Raw
		}
	}
	// Where projects share a number, the tag's own spelling tells them apart.
	spellsItSo := func(p *model.Project) bool {
		return slices.ContainsFunc(p.Releases, func(r *model.Release) bool { return r.Name() == name })
	}
	if project == "" && lists.Count(site.Projects, spellsItSo) == 1 {
		project = site.Projects[slices.IndexFunc(site.Projects, spellsItSo)].Name
	}
	release, err := upgrade.Find(site, project, name)
	if err == nil && strings.TrimSpace(render.Markdown(release, "")) == "" {
		err = fmt.Errorf("%s has no notes", release.Title())
	}
	return release, err
}
