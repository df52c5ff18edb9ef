package upgrade_test

import (
	"testing"

	"almanac/internal/testkit"
	"almanac/internal/upgrade"
)

func TestInfer(t *testing.T) {
	const removal, deprecation, neither = "inferred-removals", "inferred-deprecations", "other"
	notes := []struct{ want, text string }{
		{removal, "Removed the `--cache-dir` flag."},
		{removal, "Server: remove the deprecated jobs_total metric"},
		{removal, "The FastSync feature gate has now been removed."},
		{removal, "Drop support for Python 3.8"},
		{removal, "Remove `Client.Close`"},
		{removal, "The v1beta1 API is no longer served."},
		{removal, "The `--old` flag can no longer be set."},
		{removal, "Rename the `--dir` option to `--path`"},
		{removal, "The flags dir and path are also removed"},
		{removal, "This PR removes the following metrics"},
		{neither, "Fixed #12: a job can change prior to its gates being removed"},
		{neither, "Add a flag to show the metrics that are deprecated"},
		{deprecation, "Deprecate `--dir`"},
		{deprecation, "The `--dir` flag is deprecated and will be removed in v3."},
		{neither, "The `--dir` flag will be removed in v3."},
		{neither, "The deprecated `--dir` flag may be removed later."},
		{neither, "The `--dir` flag will be deprecated next year."},
		{neither, "Removed the `--debug-only` flag. No action required."},
		{neither, "Removed an internal field; no user action is needed."},
		{neither, "The `--dir` flag was not removed after all."},
		{neither, "Removed a noisy warning about the `--dir` flag"},
		{neither, "Send an event when a label is removed"},
		{neither, "Avoid a crash after the field was removed"},
		{neither, "test: remove the outdated flag"},
		{neither, "Replies are no longer slow"},
		{neither, "Replace the deprecated logger"},
	}
	for _, note := range notes {
		site := testkit.Load(t, "-- CHANGELOG.md --\n## 1.1.0\n\n### Changed\n\n- "+note.text+"\n\n## 1.0.0\n")
		sections := reportOf(t, site, "1.0.0", "1.1.0", upgrade.Filter{}).Sections()
		if got := sections[len(sections)-1].Key; got != note.want {
			t.Errorf("%q is under %s, want %s", note.text, got, note.want)
		}
	}
}
