package changelog

import (
	"testing"

	"almanac/internal/model"
)

func TestRemotesLoseTheirCredentials(t *testing.T) {
	for remote, want := range map[string]model.Repository{
		"git@github.com:acme/lamp.git":                         "https://github.com/acme/lamp",
		"ssh://git@gitlab.example:2222/acme/tools/lamp":        "https://gitlab.example/acme/tools/lamp",
		"https://ci-token:secret@gitlab.com/acme/lamp.git?k=v": "https://gitlab.com/acme/lamp",
		"/srv/git/lamp.git":                                    "",
		"../lamp":                                              "",
		"file:///srv/lamp":                                     "",
	} {
		if got := webAddress(remote); got != want {
			t.Errorf("%s gives %q, want %q", remote, got, want)
		}
	}
}

func TestAPassingLinkDoesNotNameTheRepository(t *testing.T) {
	const passing = "- Follow [their fix](https://github.com/other/wire/issues/1).\n"
	if got := countLinks(passing).own("lamp"); got != "" {
		t.Errorf("got %q, want none", got)
	}
	if got := countLinks(passing + passing + "- Hum ([#2](https://github.com/acme/lamp/pull/2))").own(); got != "https://github.com/acme/lamp" {
		t.Errorf("got %q", got)
	}
}
