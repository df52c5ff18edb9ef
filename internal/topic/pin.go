package topic

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"almanac/internal/diag"
	"almanac/internal/model"
)

// lookUp returns the entries that a name stands for: 123, #123, project#123,
// the address of a pull request, or an entry's id or URL.
func lookUp(site *model.Site, name string) []*model.Entry {
	var found []*model.Entry
	numberStart := strings.LastIndexAny(name, "#/") + 1
	number, err := strconv.Atoi(name[numberStart:])
	project := name[:max(numberStart-1, 0)]
	isOf := func(p *model.Project) bool {
		return project == "" || strings.EqualFold(project, p.Name) || name == p.Repository.PR(number)
	}
	for _, entry := range site.Entries {
		if entry.ID == name || entry.URL == name {
			return []*model.Entry{entry}
		}
		if err == nil && entry.Project != nil && slices.Contains(entry.PRs, number) && isOf(entry.Project) {
			found = append(found, entry)
		}
	}
	return found
}

// resolve returns the entries that pins or exclusions name, and notes in the topic those that name nothing.
func (d *definition) resolve(site *model.Site, key string, names []*scalar, log *diag.Log) []*model.Entry {
	var all []*model.Entry
	for _, name := range names {
		found := lookUp(site, name.Text)
		if len(found) == 0 {
			d.topic.Unmatched = append(d.topic.Unmatched, model.Unmatched{Key: key, Value: name.Text, Source: name.Pos})
			continue
		}
		if first, last := found[0].Project, found[len(found)-1].Project; first != last {
			log.Error(name.Pos, "bad-rule", fmt.Sprintf("both %s and %s have a pull request %s", first.Name, last.Name, name.Text),
				fmt.Sprintf("say which, as in %s#%s", first.Name, strings.TrimPrefix(name.Text, "#")))
		}
		all = append(all, found...)
	}
	return all
}
