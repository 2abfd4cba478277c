package values

import (
	"iter"
	"math/bits"
)

// buckets files the numbers from 0 up, each under a hash. A text may have many
// thousands of values, and a map takes several times as long to fill.
type buckets struct {
	// Both hold a number plus one, or 0 for none.
	last   []int32 // by the top bits of a hash
	before []int32 // by number: the one before it in its bucket
	shift  int
}

// reset empties the buckets, and makes room for so many numbers.
func (b *buckets) reset(room int) {
	hashBits := bits.Len(uint(room))
	b.last = append(b.last[:0], make([]int32, 1<<hashBits)...)
	b.before, b.shift = b.before[:0], 64-hashBits
}

func (b *buckets) isFull() bool { return len(b.before) >= len(b.last) }

// add files the next number.
func (b *buckets) add(hash uint64) {
	last := &b.last[hash>>b.shift]
	b.before = append(b.before, *last)
	*last = int32(len(b.before))
}

// in yields the numbers that have a hash, and some that have another, the latest first.
func (b *buckets) in(hash uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := b.last[hash>>b.shift]; n > 0 && yield(int(n-1)); {
			n = b.before[n-1]
		}
	}
}
