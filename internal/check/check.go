// Package check finds the problems that a build works around in silence, since
// most are in files that the site's owner only copies. Content looks at the
// loaded site, Links at the pages made from it, and Formats show the result.
//
// Every finding is a warning, so a source can silence its code.
package check

import (
	"fmt"
	"slices"
	"time"

	"almanac/internal/config"
	"almanac/internal/diag"
	"almanac/internal/model"
)

// Content logs what is amiss in the site's releases, topics and link rules.
func Content(site *model.Site, settings *config.Site, now time.Time, log *diag.Log) {
	for _, project := range site.Projects {
		for _, release := range project.Releases {
			duplicates(release, log)
			gaps(release, log)
			futureDate(release, now, log)
		}
		for _, line := range project.Lines {
			dateOrder(line, log)
		}
	}
	for _, topic := range site.Topics {
		checkTopic(topic, log)
	}
	for _, rule := range settings.Links {
		checkRule(rule, site, log)
	}
}

func checkTopic(topic *model.Topic, log *diag.Log) {
	if len(topic.Changes)+len(topic.References) == 0 {
		log.Warn(topic.Source, "empty-topic", fmt.Sprintf("the topic %s takes nothing", topic.Slug), "widen its rule or remove the file")
	}
	for _, unmatched := range topic.Unmatched {
		message := fmt.Sprintf("%s %q matches nothing in the site", unmatched.Key, unmatched.Value)
		if unmatched.Key == "pin" || unmatched.Key == "exclude" {
			log.Warn(unmatched.Source, "unmatched-pin", message, "correct it or remove it")
		} else {
			log.Warn(unmatched.Source, "unmatched-limit", message, "spell it as the site does")
		}
	}
}

func checkRule(rule config.LinkRule, site *model.Site, log *diag.Log) {
	require := func(exists bool, sort, name string) {
		if !exists {
			log.Warn(rule.Pos, "unmatched-rule", fmt.Sprintf("the link rule names the %s %q, which the site lacks", sort, name), "correct the name, or add what it stands for")
		}
	}
	for _, name := range append([]string{rule.To}, rule.From...) {
		require(slices.ContainsFunc(site.Projects, func(p *model.Project) bool { return p.Name == name }), "project", name)
	}
	require(rule.Topic == "" || slices.ContainsFunc(site.Topics, func(t *model.Topic) bool { return t.Slug == rule.Topic }), "topic", rule.Topic)
}
