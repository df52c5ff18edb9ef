package e2e_test

import (
	"testing"

	"almanac/internal/testkit"
)

const versionedGuides = `-- site.yaml --
theme: {logo: light.svg, dark_logo: dark.svg}
sources: [{path: "docs/{version}", kind: guide, at: "/{version}", addresses: folders, edit: "https://example.org/edit/docs/{version}"}]
-- light.svg --
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>
-- dark.svg --
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"/>
-- docs/v1.0/care.md --
# Care

## Dust

Dust it daily.
-- docs/v1.5/other.md --
# Other
-- docs/v1.5/care.md --
# Care

## Dust

Dust it weekly.
-- docs/v2.0/care.md --
# Care

## Dust

Dust it weekly.
`

func TestTheSwitcherStaysOnThePage(t *testing.T) {
	b := newTab(t)
	for _, root := range publish(t, testkit.Load(t, versionedGuides)) {
		b.open(root + "v1.0/care/index.html")
		eval[bool](b, `document.querySelector(".versions summary").click(), true`)
		b.follow(".versions li:first-child a")
		b.expect(`/v2.0\/care\/(index.html)?$/.test(location.href) && !document.querySelector(".other-version")`)
	}
}

func TestARedirectKeepsTheAnchor(t *testing.T) {
	b := newTab(t)
	for _, root := range publish(t, testkit.Load(t, versionedGuides)) {
		b.open(root + "v1.0/care/index.html")
		eval[bool](b, `document.querySelector(".brand").href = "`+root+`latest/care/index.html#dust", true`)
		b.follow(".brand")
		b.waitFor(`location.href.includes("v2.0/care/") && location.hash === "#dust"`)
	}
}

func TestOneLogoShowsInEachScheme(t *testing.T) {
	b := newTab(t)
	b.open(publish(t, testkit.Load(t, versionedGuides))["disk"] + "v1.0/care/index.html")
	for _, scheme := range []string{"light", "dark"} {
		b.expect(`(document.documentElement.dataset.scheme = "` + scheme + `") &&
			[...document.querySelectorAll(".brand img")].filter(logo => logo.checkVisibility()).map(logo => logo.className).join() === "` + scheme + `-logo"`)
	}
}
