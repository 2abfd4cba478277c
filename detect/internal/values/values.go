// Package values finds exact strings anywhere in a text, even inside words.
//
// Aho-Corasick tells which of the values a stretch of text holds. Its automata
// take 4 KB a node, so each serves one batch of values, knows only their first
// bytes, and is built when a filter first says that a text may hold one of them.
// To bound memory, only the first batches have one. Any further values
// are looked up in hash tables, by their first bytes and then whole.
package values

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/cloudflare/ahocorasick"

	"github.com/turnveto/turnveto/internal/grow"
)

const (
	batchLen    = 16 // values in one automaton
	anchorLen   = 8  // bytes of each value that the automaton knows
	maxAutomata = 8  // of up to 0.5 MB each
	gramLen     = 6  // bytes that the filter hashes
	narrowGram  = 4  // bytes, if the values are few and one is short
	maxStride   = 7  // bytes between two places that the filter looks at
	inBatches   = maxAutomata * batchLen

	manyRoom = 8 << 10 // values for which there is room as soon as the batches are full

	// The filter has so many bits of hash: while all values are in batches, and after that.
	fewBits, manyBits = 16, 19
)

// A Set holds values, each known by its number. The zero value is empty. It is
// safe for concurrent use once no more are added.
type Set struct {
	values   []string
	shortest int

	// Every value has a gram of width bytes at each of its first stride
	// offsets, so the filter may step through a text by stride.
	width, stride int
	filter        []uint64
	shift         int               // from a hash to a bit of the filter
	batches       map[uint64]uint16 // by gram: a bit for each batch that has it

	automata [maxAutomata]atomic.Pointer[automaton] // by batch

	byText  buckets  // the numbers of the values
	byHead  buckets  // indexes of lengths
	lengths []length // that are different, for each head
	headLen int      // bytes in a head
	seed    maphash.Seed
}

// A length is that of some value that begins with a head.
type length struct {
	head  uint64
	bytes int
}

// Len returns the number of values.
func (s *Set) Len() int { return len(s.values) }

// Reset empties the set, and keeps its space.
func (s *Set) Reset() {
	*s = Set{values: s.values[:0], filter: s.filter, byText: s.byText, byHead: s.byHead, lengths: s.lengths}
}

// Inherit takes the automata that another set has built. The values of that set must be the first of this one.
func (s *Set) Inherit(from *Set) {
	for i := range s.automata {
		s.automata[i].Store(from.automata[i].Load())
	}
}

// Has reports whether the set has a value.
func (s *Set) Has(value string) bool {
	if len(s.values) > 0 {
		for n := range s.byText.in(maphash.String(s.seed, value)) {
			if s.values[n] == value {
				return true
			}
		}
	}
	return false
}

// Lengths returns the different lengths of the values that begin as a text does. It
// compares six bytes, or fewer if a value is shorter, and the text must have as many.
func (s *Set) Lengths(text string) iter.Seq[int] { return s.lengthsOf(gramOf(text[:s.headLen])) }

func (s *Set) lengthsOf(head uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		if len(s.values) == 0 {
			return
		}
		for i := range s.byHead.in(head * hashFactor) {
			if s.lengths[i].head == head && !yield(s.lengths[i].bytes) {
				return
			}
		}
	}
}

// Add adds a value that is not empty. Its number is the Len before.
func (s *Set) Add(value string) {
	n := len(s.values)
	if n == 0 {
		s.seed, s.shortest = maphash.MakeSeed(), len(value)
	}
	s.values, s.shortest = grow.Append(s.values, value), min(s.shortest, len(value))
	// Narrow grams allow longer steps, but too many of them would be found everywhere.
	headLen := min(s.shortest, gramLen)
	width, hashBits := headLen, manyBits
	if n < inBatches {
		width, hashBits = min(width, max(s.shortest-maxStride+1, narrowGram)), fewBits
	}
	stride := min(s.shortest-width+1, maxStride)
	if width != s.width || stride != s.stride || headLen != s.headLen || n == inBatches || s.byText.isFull() {
		s.width, s.stride, s.headLen, s.shift = width, stride, headLen, 64-hashBits
		s.filter = append(s.filter[:0], make([]uint64, 1<<hashBits/64)...)
		s.batches, s.lengths = map[uint64]uint16{}, s.lengths[:0]
		room := inBatches
		if n >= inBatches {
			room = max(2*n, manyRoom)
		}
		s.byText.reset(room)
		s.byHead.reset(room)
		for earlier := range n {
			s.index(earlier)
		}
	}
	s.index(n)
}

// index enters a value in the filter and the buckets, and its length in the list for its head.
func (s *Set) index(n int) {
	value := s.values[n]
	for offset := range s.stride {
		gram := gramOf(value[offset : offset+s.width])
		h := gram * hashFactor >> s.shift
		if s.filter[h/64] |= 1 << (h % 64); n < inBatches {
			s.batches[gram] |= 1 << (n / batchLen)
		}
	}
	head := gramOf(value[:s.headLen])
	s.byText.add(maphash.String(s.seed, value))
	for size := range s.lengthsOf(head) {
		if size == len(value) {
			return
		}
	}
	s.byHead.add(head * hashFactor)
	s.lengths = grow.Append(s.lengths, length{head, len(value)})
}

// gramOf returns up to eight bytes as a number.
func gramOf[T string | []byte](text T) (gram uint64) {
	for i := range len(text) {
		gram |= uint64(text[i]) << (8 * i & 63)
	}
	return gram
}

const hashFactor = 0x9E3779B97F4A7C15

// A Stretch is a range of offsets at which a value of one batch may begin.
type Stretch struct{ batch, from, to int }

// Filter appends the stretches, between two offsets, in which a value may begin.
func (s *Set) Filter(dst []Stretch, text []byte, from, to int) []Stretch {
	if len(s.values) == 0 {
		return dst
	}
	add := func(at, first int) {
		gram := gramOf(text[at : at+s.width])
		if h := gram * hashFactor >> s.shift; s.filter[h/64]>>(h%64)&1 == 0 {
			return
		}
		for batches := s.batches[gram]; batches != 0; batches &= batches - 1 {
			dst = append(dst, Stretch{bits.TrailingZeros16(batches), first, at + 1})
		}
		if len(s.values) > inBatches {
			dst = append(dst, Stretch{maxAutomata, first, at + 1})
		}
	}
	// A step of the filter stands for the offsets since the last one.
	to = min(to, len(text)-s.width+1)
	at := from + s.stride - 1
	for ; at < to; at += s.stride {
		if at = s.skip(text, at, min(to, len(text)-7)); at >= to {
			break
		}
		add(at, at-s.stride+1)
	}
	for at -= s.stride - 1; at < to; at++ {
		add(at, at)
	}
	return dst
}

// skip steps on to the first offset whose gram passes the filter, or to a limit that leaves eight bytes to read.
func (s *Set) skip(text []byte, at, limit int) int {
	filter, mask, stride, shift := s.filter, uint64(1)<<(8*s.width)-1, s.stride, s.shift&63
	for ; at < limit; at += stride {
		if h := (binary.LittleEndian.Uint64(text[at:at+8]) & mask) * hashFactor >> shift; filter[h/64]>>(h%64)&1 != 0 {
			break
		}
	}
	return at
}

// Find calls found for each value that begins in one of the stretches, which are in order.
func (s *Set) Find(text []byte, stretches []Stretch, found func(value, start, end int)) {
	for _, in := range stretches {
		s.findIn(text, in, found)
	}
}

// FindLongest is Find for the longest value at each offset, but for most of those that
// begin inside an earlier one. Values that hold each other then cost little more than one.
func (s *Set) FindLongest(text []byte, stretches []Stretch, found func(value, start, end int)) {
	var longest [maxStride]struct{ value, end int } // by offset in the stretch
	for covered := 0; len(stretches) > 0; {
		from, isCovered := stretches[0].from, stretches[0].to <= covered
		clear(longest[:])
		for ; len(stretches) > 0 && stretches[0].from == from; stretches = stretches[1:] {
			if !isCovered {
				s.findIn(text, stretches[0], func(value, start, end int) {
					if l := &longest[start-from]; end > l.end {
						l.value, l.end = value, end
					}
				})
			}
		}
		for offset, l := range longest {
			if l.end > 0 {
				found(l.value, from+offset, l.end)
				covered = max(covered, l.end)
			}
		}
	}
}

func (s *Set) findIn(text []byte, in Stretch, found func(value, start, end int)) {
	if in.batch == maxAutomata {
		s.findRest(text, in, found)
		return
	}
	a := s.automatonOf(in.batch)
	for _, anchor := range a.MatchThreadSafe(text[in.from:min(in.to+anchorLen, len(text))]) {
		for _, n := range a.values[anchor] {
			s.locate(text, in, n, found)
		}
	}
}

// findRest finds the values of no batch that begin in a stretch.
func (s *Set) findRest(text []byte, in Stretch, found func(value, start, end int)) {
	for at := in.from; at < in.to; at++ {
		for length := range s.lengthsOf(gramOf(text[at : at+s.headLen])) {
			if at+length > len(text) {
				continue
			}
			for n := range s.byText.in(maphash.Bytes(s.seed, text[at:at+length])) {
				if n >= inBatches && s.values[n] == string(text[at:at+length]) {
					found(n, at, at+length)
				}
			}
		}
	}
}

// locate finds where a value begins in a stretch, which the automaton does not say.
func (s *Set) locate(text []byte, in Stretch, n int, found func(value, start, end int)) {
	value := s.values[n]
	for at := in.from; at < in.to; at++ {
		i := bytes.IndexByte(text[at:in.to], value[0])
		if i < 0 {
			return
		}
		if at += i; len(text)-at >= len(value) && string(text[at:at+len(value)]) == value {
			found(n, at, at+len(value))
		}
	}
}

// An automaton knows the anchors of the values of a batch, up to the one numbered end.
type automaton struct {
	*ahocorasick.Matcher
	end    int
	values [][]int // by anchor, since the matcher keeps one index for equal strings
}

func (s *Set) automatonOf(batch int) *automaton {
	slot, first, end := &s.automata[batch], batch*batchLen, min((batch+1)*batchLen, len(s.values))
	if a := slot.Load(); a != nil && a.end == end {
		return a
	}
	a := &automaton{end: end}
	var anchors []string
	for n := first; n < end; n++ {
		anchor := s.values[n][:min(len(s.values[n]), anchorLen)]
		i := slices.Index(anchors, anchor)
		if i < 0 {
			i, anchors, a.values = len(anchors), append(anchors, anchor), append(a.values, nil)
		}
		a.values[i] = append(a.values[i], n)
	}
	a.Matcher = ahocorasick.NewStringMatcher(anchors)
	slot.Store(a)
	return a
}
