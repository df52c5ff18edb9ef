package catalog

import (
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
