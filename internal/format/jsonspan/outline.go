package jsonspan

// Nearly all of a payload is inside strings, which a JSON decoder checks a byte
// at a time. This file checks them by vector, and leaves the decoder the rest.

import (
	"iter"
	"math/bits"
	"strconv"

	"github.com/turnveto/turnveto/internal/grow"
	"github.com/turnveto/turnveto/internal/sieve"
	"github.com/turnveto/turnveto/patterns/ascii"
)

// Outline returns a text with the inside of each string replaced by its length
// in bytes, unless that is 0. It is JSON if the text is, and otherwise has the same first fault.
func Outline(text []byte) []byte {
	const usualSize = 4 << 10
	outline, done, inString := make([]byte, 0, min(len(text), usualSize)), 0, false
	for at, isEscaped := range notable(text) {
		switch {
		case text[at] == '"' && inString:
			if at > done {
				outline = strconv.AppendInt(outline, int64(at-done), 10)
			}
			done, inString = at, false
		case text[at] == '"':
			outline, done, inString = grow.Append(outline, text[done:at+1]...), at+1, true
		case inString && (!isEscaped || text[at] != 'u' || !ascii.All(ascii.Span(text, at+1, len("0000")), ascii.IsHex)):
			return append(outline, 0) // which no string may hold
		}
	}
	if inString {
		return outline
	}
	return append(outline, text[done:]...)
}

// notable yields the offsets of the quotes that are not escaped, of the control characters, and of each
// escaped byte that does not complete an escape. With each it yields whether a backslash escapes it.
func notable(text []byte) iter.Seq2[int, bool] {
	const (
		step     = 4 << 10
		controls = "\x00\x01\x02\x03\x04\x05\x06\a\b\t\n\v\f\r\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f"
	)
	return func(yield func(int, bool) bool) {
		backslash, stop, short := sieve.NewClass(`\`), sieve.NewClass(`"`+controls), sieve.NewClass(`"\/bfnrt`)
		var space [3][step/64 + 3]uint64
		var carry uint64
		for at := 0; at < len(text); at += step {
			piece := ascii.Span(text, at, step)
			backslashes, stops, shorts := backslash.Mark(space[0][:], piece), stop.Mark(space[1][:], piece), short.Mark(space[2][:], piece)
			for w := range (len(piece) + 63) / 64 {
				var escaped uint64
				escaped, carry = escapedBy(backslashes[w], carry)
				for set := stops[w]&^escaped | escaped&^shorts[w]; set != 0; set &= set - 1 {
					if i := at + w*64 + bits.TrailingZeros64(set); i < len(text) && !yield(i, escaped&set&-set != 0) {
						return
					}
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
