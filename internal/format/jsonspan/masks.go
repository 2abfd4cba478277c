package jsonspan

import (
	"iter"

	"github.com/turnveto/turnveto/internal/sieve"
	"github.com/turnveto/turnveto/patterns/ascii"
)

// masks has a bit for each of 64 bytes of JSON.
type masks struct {
	stops      uint64 // quotes and control characters that are not escaped
	short      uint64 // the second bytes of two-byte escapes
	unfinished uint64 // the other bytes that a backslash escapes
}

// masksOf yields the masks of a text that does not begin inside an escape, and the offset of each.
func masksOf(text []byte) iter.Seq2[int, masks] {
	const (
		step     = 4 << 10
		controls = "\x00\x01\x02\x03\x04\x05\x06\a\b\t\n\v\f\r\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f"
	)
	return func(yield func(int, masks) bool) {
		backslash, stop, short := sieve.NewClass(`\`), sieve.NewClass(`"`+controls), sieve.NewClass(`"\/bfnrt`)
		var space [3][step/64 + 3]uint64
		var carry uint64
		for at := 0; at < len(text); at += step {
			piece := ascii.Span(text, at, step)
			backslashes, stops, shorts := backslash.Mark(space[0][:], piece), stop.Mark(space[1][:], piece), short.Mark(space[2][:], piece)
			for w := range (len(piece) + 63) / 64 {
				var escaped uint64
				if escaped, carry = escapedBy(backslashes[w], carry); len(piece)-w*64 < 64 {
					escaped &= 1<<(len(piece)%64) - 1
				}
				if !yield(at+w*64, masks{stops[w] &^ escaped, escaped & shorts[w], escaped &^ shorts[w]}) {
					return
				}
			}
		}
	}
}

// escapedBy marks, among 64 bytes, those that follow an odd number of backslashes, given where the backslashes
// are. carry is 1 if the first byte is escaped, and the result of that name is the same for the next 64.
func escapedBy(backslashes, carry uint64) (escaped, nextCarry uint64) {
	const evenBits = 0x5555555555555555
	backslashes &^= carry
	// Adding its first bit to a run clears the run. That parts the runs that begin at even offsets from the others.
	firsts := backslashes &^ (backslashes << 1)
	evenRuns := backslashes &^ (backslashes + firsts&evenBits)
	// In a run, the first backslash and every second one after it begins an escape.
	beginning := evenRuns&evenBits | backslashes&^evenRuns&^evenBits
	return beginning<<1 | carry, beginning >> 63
}
