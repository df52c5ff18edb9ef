package upgrade_test

import (
	"testing"

	"almanac/internal/testkit"
	"almanac/internal/upgrade"
)

func TestProseCanBeASecurityFix(t *testing.T) {
	for text, want := range map[string]string{
		"This release has a fix for a vulnerability in the login.":    "action; security This",
		"This release fixes a vulnerability.\n\nYou are affected if:": "action; security This",
		"This release fixes the following vulnerabilities:":           "action; prose This",
	} {
		site := testkit.Load(t, "-- CHANGELOG.md --\n## 1.1.0\n\n"+text+"\n\n## 1.0.0\n\n- Start\n")
		if got := outline(reportOf(t, site, "1.0.0", "1.1.0", upgrade.Filter{})); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestInfer(t *testing.T) {
	const removal, deprecation, neither = "inferred-removals", "inferred-deprecations", "other"
	const changedDefault, behaviour = "defaults", "behaviour"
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
		{removal, "Support for the old rule syntax dropped"},
		{neither, "Remove the unused `parseAll`"},
		{removal, "Remove the unused `--dir` flag"},
		{removal, "The logging flags of the old client are removed"},
		{changedDefault, "Raise the default timeout to 30 s"},
		{changedDefault, "The `--dir` flag now defaults to /var"},
		{changedDefault, "FastSync is beta, and enabled by default"},
		{neither, "FastSync is beta, but not yet enabled by default"},
		{neither, "Add a `--trace` flag, which is off by default"},
		{behaviour, "The server now exits if its config has unknown keys"},
		{behaviour, "The client no longer follows redirects"},
		{behaviour, "Stop creating tokens for new accounts"},
		{behaviour, "Header names are now compared without regard to case"},
		{behaviour, "Paths will be normalized before lookup"},
		{behaviour, "Make `parse` throw on an empty string"},
		{behaviour, "A store must implement `Close`"},
		{neither, "Fix a typo, so that dates are now parsed"},
		{neither, "The client no longer crashes on redirects"},
		{neither, "A token is no longer required"},
		{neither, "It is faster now. Requests that fail are counted"},
		{"developers", "Plugin authors must now pass a context"},
		{"security", "Fix a path traversal in archives"},
		{"security", "Update zip for GHSA-aaaa-bbbb-cccc"},
		{neither, "Document allow privilege escalation"},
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
