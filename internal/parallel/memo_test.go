package parallel

import (
	"sync/atomic"
	"testing"
)

func TestMemoComputesEachKeyOnce(t *testing.T) {
	var memo Memo[int, int]
	var calls atomic.Int64
	For(1000, func(_, i int) {
		if got := memo.Get(i%7, func() int { calls.Add(1); return 2 * (i % 7) }); got != 2*(i%7) {
			t.Errorf("key %d gives %d", i%7, got)
		}
	})
	if calls.Load() != 7 {
		t.Errorf("%d computations for 7 keys", calls.Load())
	}
}
