package jsonspan

// Nearly all of a payload is inside strings, which a JSON decoder checks a byte
// at a time. This file checks them by vector, and leaves the decoder the rest.

import (
	"iter"
	"math/bits"
	"strconv"

	"github.com/turnveto/turnveto/internal/grow"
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
	return func(yield func(int, bool) bool) {
		for at, m := range masksOf(text) {
			for set := m.stops | m.unfinished; set != 0; set &= set - 1 {
				if !yield(at+bits.TrailingZeros64(set), m.unfinished&set&-set != 0) {
					return
				}
			}
		}
	}
}
