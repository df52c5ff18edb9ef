package link

import "testing"

func TestTheEditPageFollowsTheRepository(t *testing.T) {
	for address, want := range map[string]string{
		"https://github.com/acme/lamp/edit/main/docs":        "/edit/",
		"https://github.com/tree/blob/edit/main/docs":        "/edit/",
		"https://gitlab.com/acme/sub/lamp/-/tree/main/edit/": "/tree/",
	} {
		if got := editPage().FindStringSubmatch(address); got == nil || got[1] != want {
			t.Errorf("%s gives %q", address, got)
		}
	}
}
