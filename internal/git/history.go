package git

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// Tag is a tag that leads to a commit.
type Tag struct {
	Name, Commit, Tree string
	Date               string // of the tag, or of its commit if it has none: "2024-03-28"
}

// DatedTags lists all tags, or those that match a pattern. A shallow clone gives the few that it has.
func DatedTags(top, pattern string) (tags []Tag, err error) {
	const format = "--format=%(refname:strip=2) %(creatordate:short) %(if)%(*objectname)%(then)%(*objectname) %(*tree)%(else)%(objectname) %(tree)%(end)"
	out, err := Run(top, nil, "tag", "--list", "--no-column", "--sort=refname", format, "--", cmp.Or(pattern, "*"))
	for line := range strings.Lines(string(out)) {
		if fields := strings.Fields(line); len(fields) == 4 {
			tags = append(tags, Tag{Name: fields[0], Date: fields[1], Commit: fields[2], Tree: fields[3]})
		}
	}
	return tags, err
}

// ErrShallow is the error for a clone that lacks history.
var ErrShallow = errors.New(`the clone is shallow: run "git fetch --unshallow --tags", or check out with fetch-depth: 0`)

// Head gives the commit that is checked out, or "" before the first. In a shallow clone it gives ErrShallow.
func Head(top string) (string, error) {
	out, err := Run(top, nil, "rev-parse", "--is-shallow-repository", "--verify", "--quiet", "HEAD")
	shallow, head, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	switch {
	case shallow == "true":
		return "", ErrShallow
	case errors.Is(err, errNo):
		return "", nil
	}
	return head, err
}

// Commit is one commit. Mail is for telling who wrote it, and must never be published.
type Commit struct {
	ID                    string
	Parents               []string
	Author, Mail, Message string
}

// Log gives all commits that lead up to the tips, newest first. Without messages, it gives only IDs and parents.
func Log(top string, tips []string, withMessages bool) ([]Commit, error) {
	format := "--format=%H %P"
	if withMessages {
		format += "%n%an%n%ae%n%B"
	}
	out, err := log(top, tips, format)
	commits := make([]Commit, 0, strings.Count(out, "\x00"))
	for record := range strings.SplitSeq(out, "\x00") {
		var c Commit
		line, rest, _ := strings.Cut(record, "\n")
		c.Author, rest, _ = strings.Cut(rest, "\n")
		c.Mail, c.Message, _ = strings.Cut(rest, "\n")
		if ids := strings.Fields(line); len(ids) > 0 {
			c.ID, c.Parents = ids[0], ids[1:]
			commits = append(commits, c)
		}
	}
	return commits, err
}

// log overrides the user's settings that would change what is printed.
func log(top string, tips []string, args ...string) (string, error) {
	if len(tips) == 0 {
		return "", nil
	}
	fixed := []string{"--literal-pathspecs", "-c", "log.follow=false", "log", "-z", "--stdin", "--no-show-signature", "--no-notes", "--no-color", "--encoding=UTF-8"}
	out, err := Run(top, strings.NewReader(strings.Join(tips, "\n")+"\n"), append(fixed, args...)...)
	return string(out), err
}

// Touching gives, for each folder, the commits up to the tips that change a file in it. Merges change none.
func Touching(top string, tips, folders []string) (map[string]map[string]bool, error) {
	out, err := log(top, tips, append([]string{"--format=/%H", "--name-only", "--no-renames", "--no-merges", "--full-history", "--root", "--"}, folders...)...)
	touching := map[string]map[string]bool{}
	for _, folder := range folders {
		touching[folder] = map[string]bool{}
	}
	commit := ""
	for field := range strings.SplitSeq(out, "\x00") {
		name := strings.TrimPrefix(field, "\n")
		// No path starts with a slash.
		if id, ok := strings.CutPrefix(name, "/"); ok {
			commit = id
			continue
		}
		for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
			if commits := touching[name[:end]]; commits != nil {
				commits[commit] = true
			}
		}
	}
	return touching, err
}

// Folders lists the folders of a commit.
func Folders(top, commit string) ([]string, error) {
	return names(top, "ls-tree", "-r", "-d", "-z", "--name-only", commit)
}

func names(top string, args ...string) ([]string, error) {
	out, err := Run(top, nil, args...)
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), err
}

// Step leads from one tree to another. From is "" for the empty tree.
type Step struct{ From, To string }

// Added gives the files below a path that each step adds, and the new name of each file that one renames.
func Added(top, path string, steps []Step) (added [][]string, renamed map[string]string, err error) {
	empty, err := Run(top, strings.NewReader(""), "hash-object", "-t", "tree", "--stdin")
	if err != nil {
		return nil, nil, err
	}
	lines := make([]string, len(steps))
	for i, step := range steps {
		lines[i] = cmp.Or(step.From, strings.TrimSpace(string(empty))) + " " + step.To + "\n"
	}
	// Only renames without other change count, since short notes of one template look alike.
	out, err := Run(top, strings.NewReader(strings.Join(lines, "")), "--literal-pathspecs", "diff-tree", "--stdin", "-r", "-z", "-M100%", "--name-status", "--diff-filter=AR", "--", path)
	added, renamed = make([][]string, len(steps)), map[string]string{}
	rest := string(out)
	next := func() (field string) {
		field, rest, _ = strings.Cut(rest, "\x00")
		return field
	}
	// git repeats each line before its answer.
	for i, line := range lines {
		rest = strings.TrimPrefix(rest, line)
		for strings.HasPrefix(rest, "A") || strings.HasPrefix(rest, "R") {
			if status, name := next(), next(); status == "A" {
				added[i] = append(added[i], name)
			} else {
				renamed[name] = next()
			}
		}
	}
	return added, renamed, err
}

// MergeBase gives the commit at which what is checked out left a branch.
func MergeBase(top, branch string) (string, error) {
	out, err := Run(top, nil, "merge-base", "--end-of-options", branch, "HEAD")
	if errors.Is(err, errNo) {
		if _, err = Head(top); err == nil {
			err = errors.New("it shares no history with this branch")
		}
	}
	return strings.TrimSpace(string(out)), err
}

// ChangedSince lists the files of the work tree that are new or differ from a commit's, but for those that only moved.
func ChangedSince(top, commit string) ([]string, error) {
	changed, err := names(top, "diff", "-z", "--name-only", "-M100%", "--diff-filter=AM", "--no-ext-diff", commit, "--")
	untracked, err2 := names(top, "ls-files", "-z", "--others", "--exclude-standard")
	return slices.Concat(changed, untracked), cmp.Or(err, err2)
}

// FileAt gives a file as a commit has it, or nil if it has none.
func FileAt(top, commit, path string) []byte {
	out, _ := Run(top, nil, "cat-file", "blob", commit+":"+path)
	return out
}
