package check

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"almanac/internal/ancestry"
	"almanac/internal/diag"
	"almanac/internal/model"
)

func duplicates(release *model.Release, log *diag.Log) {
	for _, pos := range release.Repeats {
		log.Warn(pos, "duplicate-release", fmt.Sprintf("%s already has a heading at %s", release.Name(), release.Source), "join the two, or correct the version")
	}
	repeated := func(first *model.Entry, pos diag.Pos) {
		log.Warn(pos, "duplicate-note", fmt.Sprintf("%s already lists this note at %s", release.Name(), first.Source), "remove one of them")
	}
	// Equal words about different pull requests, commits or components are different notes.
	type wording struct{ title, html, context string }
	seen := make(map[wording]*model.Entry, len(release.Entries))
	for _, entry := range release.Entries {
		for _, pos := range entry.Repeats {
			repeated(entry, pos)
		}
		if len(entry.PRs) > 0 || entry.Kind == model.KindProse || entry.Role == model.RoleContributor {
			continue
		}
		key := wording{entry.Title, entry.Body.String(), fmt.Sprint(entry.Refs, entry.Components)}
		if first := seen[key]; first != nil {
			repeated(first, entry.Source)
		} else {
			seen[key] = entry
		}
	}
}

// gaps leaves alone the step from line to line, where projects skip numbers on purpose.
func gaps(release *model.Release, log *diag.Log) {
	if missing := ancestry.Skipped(release); len(missing) > 0 && !release.Version.OpensLine() {
		log.Warn(release.Source, "missing-release", fmt.Sprintf("the notes lack %s before %s", strings.Join(missing, ", "), release.Name()),
			"add them, or ignore this code if nothing was released")
	}
}

func dateOrder(line *model.Line, log *diag.Log) {
	var older *model.Release
	for _, release := range slices.Backward(line.Releases) {
		if release.Date == "" {
			continue
		}
		if older != nil && ancestry.Later(older, release) {
			log.Warn(release.Source, "date-order", fmt.Sprintf("%s is dated %s, before %s of %s", release.Name(), release.Date, older.Name(), older.Date), "correct one of the dates")
		}
		older = release
	}
}

func futureDate(release *model.Release, now time.Time, log *diag.Log) {
	// It is already tomorrow somewhere.
	latest := now.UTC().AddDate(0, 0, 1).Format(time.DateOnly)
	if release.Status != model.Unreleased && release.Date > latest {
		log.Warn(release.Source, "future-date", fmt.Sprintf("%s is dated %s, which is in the future", release.Name(), release.Date), "correct the date, or mark the release as unreleased")
	}
}
