package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"almanac/internal/diag"
	"almanac/internal/manifest"
	"almanac/internal/model"
	"almanac/internal/upgrade"
	"almanac/internal/upgrade/report"
)

// maxTextWidth keeps lines readable in a wide terminal.
const maxTextWidth = 110

const maxPasted = 4 << 20

var upgradeFormats = []string{"text", "markdown", "json", "github"}

type upgradeFlags struct {
	project, from, to, format string
	names                     []string
	groups                    map[string]*[]string // by facet
	brief, all, strict        bool
	filePaths                 []string
	files                     []manifest.File // by prepare
}

func upgradeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "upgrade --from A --to B [PATH...]",
		Short: "Report what an upgrade brings, needs and loses",
		Long: `Report what changes between the version that you run and the one that you want:
notes that need action, security fixes, fixes that you would lose, what is new,
and what you already have through backports.`,
		Example: `  almanac upgrade --from 1.4.2 --to 2.1.0 CHANGELOG.md
  almanac upgrade --from 1.4.2 --format markdown --brief > ticket.md
  almanac upgrade --from 1.4.2 --topic storage --component server
  almanac upgrade --from 1.4.2 --names "server --cache-dir=/tmp --feature-gates=FastSync=true"
  almanac upgrade --from 1.4.2 --names - < server.yaml
  almanac upgrade --from 1.4.2 --files deploy/ --files /etc/default/server
  helm template ./chart | almanac upgrade --from 1.4.2 --files - --strict`,
	}
	in := newInput(command)
	f := upgradeFlags{groups: map[string]*[]string{}}
	flags := command.Flags()
	flags.StringVar(&f.from, "from", "", "the `VERSION` that you run")
	flags.StringVar(&f.to, "to", upgrade.Latest, "the `VERSION` that you want")
	flags.StringVar(&f.project, "project", "", "the project's `NAME`, if the versions do not tell")
	flags.StringVar(&f.format, "format", "text", "the `FORMAT`: text, markdown or json; with --files also github")
	for _, facet := range model.GroupFacets {
		f.groups[facet.Name] = flags.StringSlice(facet.Name, nil, "only notes of one of these `"+strings.ToUpper(facet.Plural)+"`")
	}
	flags.StringArrayVar(&f.names, "names", nil, "only notes that name a flag or feature gate in this `TEXT`; - reads standard input")
	flags.BoolVar(&f.brief, "brief", false, "list only the things to do, and count the rest")
	flags.BoolVar(&f.all, "all", false, "unfold every section")
	flags.StringArrayVar(&f.filePaths, "files", nil, "check the manifests and settings in this file or folder (`PATH`); - reads standard input")
	flags.BoolVar(&f.strict, "strict", false, "with --files, also fail if something needs review")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(upgradeFormats, cobra.ShellCompDirectiveNoFileComp))

	command.RunE = func(command *cobra.Command, paths []string) error {
		if err := f.prepare(command.InOrStdin()); err != nil {
			return wrongCall{err}
		}
		site := in.load(paths)
		if err := in.report(); err != nil {
			return err
		}
		from, to, err := upgrade.Choose(site, f.project, f.from, f.to)
		if err != nil {
			return wrongCall{err}
		}
		for _, reading := range []string{upgrade.Reading(f.from, from), upgrade.Reading(f.to, to)} {
			if reading != "" {
				command.PrintErrln(diag.Printable(reading))
			}
		}
		asked := map[string][]string{}
		for facet, values := range f.groups {
			asked[facet] = *values
		}
		filter, err := upgrade.NewFilter(site, asked, strings.Join(f.names, "\n"))
		if err != nil {
			return wrongCall{err}
		}
		r := &report.Report{Report: upgrade.New(site, from, to, filter), Disclaimer: in.settings.Notice}
		if len(f.filePaths) > 0 {
			return f.checkFiles(command.OutOrStdout(), site, r, in.settings)
		}
		return f.print(command.OutOrStdout(), r, in.settings.BaseURL)
	}
	return command
}

// prepare checks the flags, and reads what they name. It comes before the sources are read, so that a wrong call is refused at once.
func (f *upgradeFlags) prepare(stdin io.Reader) (err error) {
	at := slices.Index(f.names, manifest.Stdin)
	switch {
	case len(f.filePaths) == 0 && (f.strict || f.format == "github"):
		return errors.New("--strict and --format github are about your files; name them with --files")
	case at >= 0 && slices.Contains(f.filePaths, manifest.Stdin):
		return errors.New("only one of --files and --names can read standard input")
	case f.from == "":
		return errors.New("name the version that you run with --from")
	case !slices.Contains(upgradeFormats, f.format):
		return fmt.Errorf("there is no format %q; choose from %s", f.format, strings.Join(upgradeFormats, ", "))
	case f.brief && f.all:
		return errors.New("give --brief or --all, not both")
	}
	if f.files, err = manifest.Read(f.filePaths, stdin); err != nil || at < 0 {
		return err
	}
	pasted, err := io.ReadAll(io.LimitReader(stdin, maxPasted+1))
	if len(pasted) > maxPasted {
		return errors.New("standard input has more than 4 MiB; paste only the command line or configuration")
	}
	f.names[at] = string(pasted)
	return err
}

func (f *upgradeFlags) print(out io.Writer, r *report.Report, baseURL string) error {
	detail := report.Normal
	if f.brief {
		detail = report.Brief
	} else if f.all {
		detail = report.Everything
	}
	var text string
	switch f.format {
	case "json":
		encoded, err := r.JSON()
		if err != nil {
			return err
		}
		text = string(encoded) + "\n"
	case "markdown":
		text = r.Markdown(detail, baseURL)
	default:
		text = r.Text(detail, textWidth(out))
	}
	_, err := io.WriteString(out, diag.Printable(text))
	return err
}

// textWidth is 0 unless out is a terminal: in a pipe, grep wants a note on one line.
func textWidth(out io.Writer) int {
	if file, ok := out.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return min(width, maxTextWidth)
		}
	}
	return 0
}
