package heap

import "testing"

func TestTheNextCollectionRunsAtTheFloorOrAtTwiceTheLiveHeap(t *testing.T) {
	const mib = 1 << 20
	for _, c := range []struct{ live, floor, want int64 }{{0, 64, 64}, {2, 64, 64}, {16, 64, 64}, {40, 160, 160}, {40, 64, 80}, {900, 192, 1800}} {
		p := int64(percent(c.live*mib, c.floor*mib))
		if goal := max(c.live*(100+p)/100, 4*p/100); goal != c.want {
			t.Errorf("%+v: the goal is %d MiB", c, goal)
		}
	}
}
