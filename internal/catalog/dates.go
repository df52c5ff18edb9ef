package catalog

import (
	"cmp"
	"fmt"

	"go.yaml.in/yaml/v4"

	"almanac/internal/date"
	"almanac/internal/diag"
	"almanac/internal/model"
	"almanac/internal/textfile"
	"almanac/internal/version"
	"almanac/internal/yamlfile"
)

// addDates dates the releases whose headings have none, from a YAML file of "version: date".
func addDates(project *model.Project, file string, log *diag.Log) {
	if file == "" {
		return
	}
	text, ok := textfile.ReadPath(file, log)
	if !ok {
		return
	}
	documents, _ := yamlfile.Parse(text, file, log)
	for _, document := range documents {
		if document.Kind != yaml.MappingNode {
			log.Error(yamlfile.Pos(file, document), "bad-value", "this is not a list of dates", "write one \"version: date\" on each line")
			continue
		}
		for i := 0; i+1 < len(document.Content); i += 2 {
			key, value := document.Content[i], document.Content[i+1]
			v, isVersion := version.Parse(key.Value)
			found := date.Find(value.Value, "")
			switch release := project.Release(v); {
			case !isVersion:
				log.Error(yamlfile.Pos(file, key), "bad-value", fmt.Sprintf("%q is not a version", key.Value), "write it as in the changelog")
			case found.ISO == "":
				log.Error(yamlfile.Pos(file, value), "bad-value", fmt.Sprintf("%q is not a clear date", value.Value), "write it like 2024-03-28")
			case release != nil && release.Date == "":
				release.Date = found.ISO
			}
		}
	}
}

// addPublished dates releases from their host's list, and says so if that list is ahead of the notes.
func addPublished(project *model.Project, published []*model.Release, log *diag.Log) {
	for _, listed := range published {
		newest := cmp.Or(project.Behind, project.Latest())
		if release := project.Release(listed.Version); release != nil {
			release.Date = cmp.Or(release.Date, listed.Date)
		} else if listed.Status == model.Released && newest != nil && version.Compare(listed.Version, newest.Version) > 0 {
			project.Behind = listed
		}
	}
	if project.Behind != nil && len(published) > 0 {
		log.Warn(project.Behind.Source, "behind", fmt.Sprintf("%s is out, but the notes of %s end at %s", project.Behind.Version, project.Name, project.Latest().Version),
			"add its notes to the sources, or run \"almanac fetch --update\"")
	}
}
