package git

import "testing"

func TestRemotesLoseTheirCredentials(t *testing.T) {
	for remote, want := range map[string]string{
		"git@github.com:acme/lamp.git":                         "https://github.com/acme/lamp",
		"ssh://git@ssh.github.com:443/acme/lamp.git":           "https://github.com/acme/lamp",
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
