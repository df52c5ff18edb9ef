package config

import (
	"fmt"

	"almanac/internal/diag"
	"almanac/internal/version"
)

// VersionSlot stands for the version in a source's path, origin and urls.
const VersionSlot = "{version}"

// APIFact overrules an API's description, which can outlive the serving of a kind.
type APIFact struct {
	APIVersion  string   `yaml:"api_version" doc:"The API version, such as apps/v1beta1."`
	Kinds       []string `yaml:"kinds" doc:"The kinds that are meant. By default, all of the API version."`
	Removed     string   `yaml:"removed" doc:"The first release that does not serve them."`
	Replacement string   `yaml:"replacement" doc:"The API version to use instead. By default, the most mature one that has the kind."`
	Ignore      bool     `yaml:"ignore" doc:"Leave them out of comparisons and checks, since the descriptions are wrong about them."`
	Pos         diag.Pos
}

func (f APIFact) validate(log *diag.Log) {
	_, isVersion := version.Parse(f.Removed)
	switch {
	case f.APIVersion == "":
		log.Error(f.Pos, "bad-value", "a fact about an API needs an api_version", "add one, such as apps/v1beta1")
	case f.Removed != "" && !isVersion:
		log.Error(f.Pos, "bad-value", fmt.Sprintf("removed %q is not a version", f.Removed), "write it like v1.16.0")
	case f.Removed == "" && f.Replacement == "" && !f.Ignore:
		log.Error(f.Pos, "bad-value", "the fact states nothing", "add removed, replacement or ignore")
	}
}
