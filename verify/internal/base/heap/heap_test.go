package heap

import "testing"

func TestGCPercentFallsAsTheHeapGrows(t *testing.T) {
	const floor = 128 << 20
	for live, want := range map[uint64]int{0: 3100, floor / 8: 700, floor: 200, maxHeadroom / 2: 200, maxHeadroom: 100, 20 * maxHeadroom: 100} {
		if got := gcPercent(floor, live); got != want {
			t.Errorf("with %d live bytes: got %d, want %d", live, got, want)
		}
	}
}
