package scaffold

import (
	"testing"
)

func TestAHeaderLinkKeepsItsQueryAndLosesItsCredentials(t *testing.T) {
	var d docs
	if d.addLink("Forum", "https://ann:pw@forum.example/view?id=5"); len(d.site.Nav) != 1 || d.site.Nav[0].URL != "https://forum.example/view?id=5" {
		t.Errorf("got %+v", d.site.Nav)
	}
}
