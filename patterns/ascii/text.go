package ascii

import (
	"bytes"
	"math/bits"

	"github.com/turnveto/turnveto/internal/sieve"
)

// At returns text[i]. Outside the text it returns a line break, since a text
// begins and ends as a line does.
func At(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return '\n'
}

// Span returns the bytes of text from i, at most limit of them.
func Span(text []byte, i, limit int) []byte {
	return text[min(i, len(text)):min(i+limit, len(text))]
}

// LineEnd returns the offset of the first '\n' at or after i. If there is none
// within limit bytes, it returns the offset at which it stopped looking.
func LineEnd(text []byte, i, limit int) int {
	if n := bytes.IndexByte(Span(text, i, limit), '\n'); n >= 0 {
		return i + n
	}
	return min(i+limit, len(text))
}

// LineStart returns the start of the line that holds i, at most limit bytes back.
func LineStart(text []byte, i, limit int) int {
	from := max(i-limit, 0)
	return from + bytes.LastIndexByte(text[from:i], '\n') + 1
}

// Has reports whether s stands at text[i]. Write the letters of s in lower
// case: they match either case.
func Has(text []byte, i int, s string) bool {
	if i < 0 || i+len(s) > len(text) {
		return false
	}
	for j := range len(s) {
		if c := text[i+j]; c != s[j] && (!IsUpper(c) || c|0x20 != s[j]) {
			return false
		}
	}
	return true
}

// HasAny returns the length of the first of list that stands at text[i], or 0.
// Letters match as they do for [Has]. No string may be empty.
func HasAny(text []byte, i int, list ...string) int {
	if uint(i) >= uint(len(text)) {
		return 0
	}
	first := text[i] | 0x20
	for _, s := range list {
		if s[0]|0x20 == first && Has(text, i, s) {
			return len(s)
		}
	}
	return 0
}

// EndsWith reports whether one of list ends just before text[i]. Letters match
// as they do for [Has].
func EndsWith(text []byte, i int, list ...string) bool {
	last := At(text, i-1) | 0x20
	for _, s := range list {
		if s[len(s)-1]|0x20 == last && Has(text, i-len(s), s) {
			return true
		}
	}
	return false
}

// Find returns the first offset in text at which one of list stands, or -1.
// Letters match as they do for [Has].
func Find(text []byte, list ...string) int {
	if len(text) > findStep {
		return findFar(text, list)
	}
	var second [32]uint32 // by the low bits of a first byte, a bit for each that may follow, to pass most bytes quickly
	for _, s := range list {
		if len(s) == 1 {
			second[s[0]&31] = 1<<32 - 1
		} else {
			second[s[0]&31] |= 1 << (s[1] & 31)
		}
	}
	for i, c := range text {
		if second[c&31]>>(At(text, i+1)&31)&1 != 0 && HasAny(text, i, list...) > 0 {
			return i
		}
	}
	return -1
}

// findStep is how many bytes of a long text are sieved at once.
const findStep = 1 << 10

// findFar is Find for a long text.
func findFar(text []byte, list []string) int {
	const lookahead = 2 // bytes of a stem after its first
	var stems sieve.Stems
	for _, s := range list {
		stems.Add(s)
	}
	var space [findStep/64 + 3]uint64
	for at := 0; at < len(text); at += findStep {
		for w, set := range stems.Mark(space[:], Span(text, at, findStep+lookahead)) {
			for ; set != 0; set &= set - 1 {
				if i := at + w*64 + bits.TrailingZeros64(set); i < at+findStep && HasAny(text, i, list...) > 0 {
					return i
				}
			}
		}
	}
	return -1
}

// Mentions reports whether [Find] finds one of list in text.
func Mentions(text []byte, list ...string) bool { return Find(text, list...) >= 0 }
