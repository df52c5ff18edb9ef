package render

import (
	"almanac/internal/model"
	"almanac/internal/upgrade/report"
)

// upgradeChoice is a project in the form of the upgrade page.
type upgradeChoice struct {
	*Project
	IndexURL string
}

// writeUpgrade writes the upgrade page, if hasUpgrade. Its script makes the report.
func writeUpgrade(r *renderer) {
	if !hasUpgrade(r.site) {
		return
	}
	var choices []upgradeChoice
	for _, project := range r.site.Projects {
		if canUpgrade(project) {
			choices = append(choices, upgradeChoice{r.views.projects[project], report.IndexURL(project)})
		}
	}
	r.write(Page{
		URL: model.UpgradeURL, Section: model.UpgradeURL, Title: "Plan an upgrade",
		Description: "What is new between two versions, what needs action, and which fixes you would lose.",
		Scripts:     []string{"upgrade"}, Template: "upgrade.html", Data: choices,
	})
}
