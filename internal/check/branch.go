package check

import (
	"fmt"
	"slices"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/git"
	"almanac/internal/lists"
	"almanac/internal/model"
	"almanac/internal/source"
	"almanac/internal/source/changelog"
	"almanac/internal/words"
)

// BranchAddsNote logs an error unless the work tree has a note that it lacked when it left a branch.
// Commits count as notes only where the site has no others.
func BranchAddsNote(results []*source.Result, branch string, config diag.Pos, log *diag.Log) {
	results = slices.DeleteFunc(slices.Clone(results), func(r *source.Result) bool { return !r.HasNotes() })
	isHistory := func(r *source.Result) bool { return r.File.Kind == source.GitKind }
	remedy := "write a commit that is no chore"
	if lists.Count(results, isHistory) < len(results) {
		results = slices.DeleteFunc(results, isHistory)
		remedy = "add a note to the changelog, or a note file"
	}
	byTop := map[string]*changes{}
	for _, result := range results {
		top, _ := result.File.InRepository()
		if top == "" {
			continue
		}
		if byTop[top] == nil {
			c, err := changesSince(top, branch)
			if err != nil {
				log.Error(config, "git", fmt.Sprintf("cannot compare with %s: %v", branch, err), "fetch that branch with its history")
				return
			}
			byTop[top] = c
		}
		if byTop[top].addsNote(result) {
			return
		}
	}
	if len(byTop) == 0 && len(results) > 0 {
		log.Error(config, "git", "cannot compare with "+branch+": the notes lie in no git repository", "run this in a clone")
		return
	}
	log.Error(config, "missing-note", "no note was added since "+branch, remedy)
}

// changes is how a work tree differs from the commit at which it left a branch.
type changes struct {
	top, base      string
	files, commits []string
}

func changesSince(top, branch string) (c *changes, err error) {
	c = &changes{top: top}
	if c.base, err = git.MergeBase(top, branch); err != nil {
		return nil, err
	}
	if c.files, err = git.ChangedSince(top, c.base); err != nil {
		return nil, err
	}
	commits, err := git.Run(top, nil, "rev-list", c.base+"..HEAD", "--")
	c.commits = strings.Fields(string(commits))
	return c, err
}

func (c *changes) addsNote(result *source.Result) bool {
	file := result.File
	if file.Kind == source.GitKind {
		isNew := func(e *model.Entry) bool {
			return e.Role != model.RoleChore && slices.Contains(c.commits, e.ChangeKeys[0])
		}
		return slices.ContainsFunc(result.Releases, func(r *model.Release) bool { return slices.ContainsFunc(r.Entries, isNew) })
	}
	_, name := file.InRepository()
	if !slices.Contains(c.files, name) {
		return false
	}
	before := git.FileAt(c.top, c.base, name)
	if file.Kind == changelog.Kind.Name {
		// Counting tells a new note from a corrected one.
		return changelog.CountNotes(file, []byte(file.Text)) > changelog.CountNotes(file, before)
	}
	return len(textLine().FindAllStringIndex(file.Text, -1)) > len(textLine().FindAllIndex(before, -1))
}

var textLine = words.Pattern(`\S.*`)
