package manifest

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"almanac/internal/api"
	"almanac/internal/model"
	"almanac/internal/upgrade"
	"almanac/internal/words"
)

// mention is a word of a note on the to-do list.
type mention struct {
	word string
	note *model.Entry
}

var nameInNote = words.Pattern(`--\w[\w.-]*\w|\w[\w-]*\w`)

// review adds a finding for each note of the to-do list that names a setting.
func review(pieces []*piece, target Upgrade) {
	mentions := map[string][]mention{}
	for _, note := range target.Todo {
		for _, word := range nameInNote().FindAllString(note.TitleAndText(), -1) {
			key := upgrade.NameKey(word)
			mentions[key] = append(mentions[key], mention{word, note})
		}
	}
	isField := fieldNames(target.To.Project)
	for _, p := range pieces {
		isOwn := sync.OnceValue(func() bool { return p.runs(target) })
		for _, s := range slices.Compact(p.settings) {
			// A chart's values borrow the API's words, such as securityContext.
			if isField[s.name] && !isOwn() {
				continue
			}
			names := []string{s.name}
			// ETCD_DATA_DIR is etcd's --data-dir.
			if program, rest, ok := strings.Cut(strings.ToLower(s.name), "_"); ok && s.name == strings.ToUpper(s.name) && target.Settings.SharesVersions(program) {
				names = append(names, "--"+strings.ReplaceAll(rest, "_", "-"))
			}
			var found []*model.Entry
			for _, name := range names {
				for _, m := range mentions[upgrade.NameKey(name)] {
					if !slices.Contains(found, m.note) && means(m.word, name, len(names) > 1 || isOwn()) {
						found = append(found, m.note)
						p.addNote(s, m.note)
					}
				}
			}
		}
	}
}

// fieldNames gives the names of all fields in the newest copies of a project's APIs.
func fieldNames(project *model.Project) map[string]bool {
	names := map[string]bool{}
	var add func(*model.Field)
	add = func(parent *model.Field) {
		for _, field := range parent.Fields {
			names[field.Name] = true
			add(field)
		}
	}
	for _, described := range project.APIs {
		for _, in := range described.Copies[max(len(described.Copies)-1, 0):] {
			for _, t := range in.Types {
				add(t.Schema)
			}
		}
	}
	return names
}

// maxNote is how much of a note, in bytes, a finding quotes.
const maxNote = 300

func (p *piece) addNote(s setting, note *model.Entry) {
	p.object = s.object
	release := upgrade.Final(note.Release).Version.Raw
	finding := p.add(s.line, api.Review, fmt.Sprintf("A note of %s names %s: %s", release, s.name, words.Excerpt(note.Text, maxNote)))
	finding.Field, finding.Version, finding.URL = s.name, release, note.URL
}

// means reports whether a note's word is a setting that is spelled alike. Any program may have a --namespace, and its
// --ingress-class is no IngressClass, so a loose likeness counts only in a file that runs one of the project's own programs.
func means(word, name string, isOwn bool) bool {
	isCompound := len(words.Parts(strings.TrimPrefix(name, "--"))) > 1
	switch isFlag := strings.HasPrefix(name, "--"); {
	case word == name:
		return isOwn || isCompound
	case !isFlag:
		return isCompound && name != strings.ToUpper(name) && (strings.HasPrefix(word, "--") || isOwn && word[1:] == name[1:])
	}
	return isOwn && isCompound && !words.IsUpper(word[0])
}

// program finds what may be a program: the first word of a command, an image, a kind or a file.
var program = words.Pattern(`(?m)(?:\b(?:image|kind|command)"?:[\s"'\[-]*|^ExecStart=|^\s*(?:- |exec )?["']?)(?:[\w.:-]*/)*([a-zA-Z][\w-]*)(?:$|[^\w/.:-]|:\S)`)

// runs reports whether the piece is about one of the project's programs.
func (p *piece) runs(target Upgrade) bool {
	return target.Settings.SharesVersions(path.Base(p.Path)) || slices.ContainsFunc(program().FindAllStringSubmatch(p.Text, -1), func(match []string) bool { return target.Settings.SharesVersions(match[1]) })
}
