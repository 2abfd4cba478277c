// Package sieve marks the bytes of a text that deserve a closer look, one bit
// a byte, with vector instructions where the processor has them.
//
// Both kernels look each byte's two halves up in 16-entry tables and AND the
// results, which is one shuffle instruction a table. Each of the eight bits of
// a table entry is a separate test.
package sieve

import (
	"iter"
	"math/bits"
)

// chunk is the number of bytes that one word of a mask stands for.
const chunk = 64

// A Class is a set of bytes.
type Class struct{ lo, hi [16]byte }

// NewClass returns the class of the given bytes. It is exact if they have at
// most eight different high halves, and a superset otherwise.
func NewClass(members string) (c Class) {
	rows := 0
	for _, b := range []byte(members) {
		if c.hi[b>>4] == 0 {
			c.hi[b>>4] = 1 << (rows % 8)
			rows++
		}
		c.lo[b&15] |= c.hi[b>>4]
	}
	return c
}

func (c *Class) test(b byte) byte { return c.lo[b&15] & c.hi[b>>4] }

// Has reports whether a byte is in the class.
func (c *Class) Has(b byte) bool { return c.test(b) != 0 }

// Mark returns a mask, in dst if it fits, whose bit i%64 of word i/64 is set
// when text[i] is in the class. Two words of zeros follow the last.
func (c *Class) Mark(dst Mask, text []byte) Mask {
	dst, whole := resize(dst, len(text)), len(text)/chunk
	markClass(dst[:whole], text, c)
	var tail [chunk]byte
	n := copy(tail[:], text[whole*chunk:])
	markClass(dst[whole:whole+1], tail[:], c)
	dst[whole] &= 1<<n - 1
	return dst
}

// Span returns how many bytes of the class a text begins with.
func (c *Class) Span(text []byte) (n int) {
	var mask [16]uint64
	// Most spans are short, so the steps grow.
	for words := 1; len(text)-n >= chunk; words = min(2*words, len(mask)) {
		step := mask[:min(words, (len(text)-n)/chunk)]
		markClass(step, text[n:], c)
		for _, set := range step {
			if n += bits.TrailingZeros64(^set); ^set != 0 {
				return n
			}
		}
	}
	for n < len(text) && c.Has(text[n]) {
		n++
	}
	return n
}

// Each yields the offsets of the bytes of a text that are in the class.
func (c *Class) Each(text []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		var mask [stepWords]uint64
		for at := 0; at < len(text); {
			for _, set := range c.markStep(&mask, text[at:]) {
				for ; set != 0; set &= set - 1 {
					if !yield(at + bits.TrailingZeros64(set)) {
						return
					}
				}
				at += chunk
			}
		}
	}
}

// stepWords is the most words of a mask that is made a step at a time.
const stepWords = 32

// markStep returns, in dst, the mask of the first bytes of a text.
func (c *Class) markStep(dst *[stepWords]uint64, text []byte) []uint64 {
	if n := min(len(text)/chunk, stepWords); n > 0 {
		markClass(dst[:n], text, c)
		return dst[:n]
	}
	var tail [chunk]byte
	markClass(dst[:1], append(tail[:0], text...)[:chunk], c)
	dst[0] &= 1<<len(text) - 1
	return dst[:1]
}

// stemLen is the number of bytes of a stem that Stems tests.
const stemLen = 3

// Stems is a set of short strings, in either case. It marks every place at
// which one begins, and more places the more stems it holds.
type Stems struct {
	at   [stemLen]Class
	long int // stems of full length
}

// Add adds the first bytes of s.
func (st *Stems) Add(s string) {
	// A short stem matches anything at its last positions, so it must not
	// share a bit with a long one.
	if len(s) < stemLen {
		st.add(2<<(len(s)-1), s)
	} else {
		st.add(8<<(st.long%5), s)
		st.long++
	}
}

func (st *Stems) add(bit byte, s string) {
	for i := range st.at {
		c := &st.at[i]
		if i >= len(s) {
			for j := range c.lo {
				c.lo[j] |= bit
				c.hi[j] |= bit
			}
			continue
		}
		b := s[i]
		c.lo[b&15] |= bit
		c.hi[b>>4] |= bit
		if 'a' <= b|0x20 && b|0x20 <= 'z' {
			c.hi[(b^0x20)>>4] |= bit
		}
	}
}

// Mark is like Class.Mark, for the places at which a stem may begin.
func (st *Stems) Mark(dst Mask, text []byte) Mask {
	dst, whole := resize(dst, len(text)), max(len(text)-stemLen+1, 0)/chunk
	markStems(dst[:whole], text, &st.at)
	var tail [2*chunk + stemLen]byte
	copy(tail[:], text[whole*chunk:])
	markStems(dst[whole:whole+2], tail[:], &st.at)
	last := len(text) / chunk
	dst[last] &= 1<<(len(text)%chunk) - 1
	dst[last+1] = 0
	return dst
}

func resize(mask Mask, textLen int) Mask {
	n := textLen/chunk + 3
	if cap(mask) < n {
		return make([]uint64, n, n+n/4)
	}
	mask = mask[:n]
	mask[n-1], mask[n-2] = 0, 0
	return mask
}

func markClassPortable(dst []uint64, text []byte, c *Class) {
	for w := range dst {
		var set uint64
		for i, b := range text[w*chunk:][:chunk] {
			set |= nonzero(c.test(b)) << i
		}
		dst[w] = set
	}
}

func markStemsPortable(dst []uint64, text []byte, at *[stemLen]Class) {
	for w := range dst {
		var set uint64
		t := text[w*chunk:][:chunk+stemLen-1]
		for i := range chunk {
			set |= nonzero(at[0].test(t[i])&at[1].test(t[i+1])&at[2].test(t[i+2])) << i
		}
		dst[w] = set
	}
}

func nonzero(b byte) uint64 { return (uint64(b) + 255) >> 8 }

// Places appends the offsets of a mask's set bits, counting from base.
func Places(dst []int32, mask []uint64, base int) []int32 {
	const spill = 16 // places that a vector kernel may write past the last
	room, n := cap(dst)-len(dst)-spill, len(mask)*chunk
	if n > room && len(mask) < tileWords { // a short text, which a cold process should not pay much for
		n = 0
		for _, set := range mask {
			n += bits.OnesCount64(set)
		}
	}
	if n > room {
		dst = append(make([]int32, 0, len(dst)+n+n/4+spill), dst...) // unlike growing, this touches no page before it is needed
	}
	return dst[:len(dst)+places(dst[len(dst):cap(dst)], mask, int32(base))]
}

// fewPlaces is Places for a mask in which most words are zero.
func fewPlaces(dst []int32, mask []uint64, base int) []int32 {
	for w, set := range mask {
		for ; set != 0; set &= set - 1 {
			dst = append(dst, int32(base+w*chunk+bits.TrailingZeros64(set)))
		}
	}
	return dst
}

func placesPortable(dst []int32, mask []uint64, base int32) (n int) {
	for _, set := range mask {
		for ; set != 0; set &= set - 1 {
			dst[n] = base + int32(bits.TrailingZeros64(set))
			n++
		}
		base += chunk
	}
	return n
}
