package jsonspan

import (
	"bytes"
	"math/bits"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/turnveto/turnveto/internal/sieve"
	"github.com/turnveto/turnveto/patterns/ascii"
)

// Unescape appends the text of a string, given as it is written between its
// quotes. A backslash that begins no valid escape stands for itself.
func Unescape(to, written []byte) []byte {
	const copied = 32 // bytes at once, needed or not, which is cheaper than a call for each escape
	if bytes.IndexByte(written, '\\') < 0 {
		return append(to, written...)
	}
	size, read, backslash := len(to), 0, sieve.NewClass(`\`)
	to = slices.Grow(to, len(written))[:size+len(written)]
	for at := range backslash.Each(written) {
		switch {
		case at < read:
			continue
		case at-read <= copied && read+copied <= len(written):
			*(*[copied]byte)(to[size:]) = [copied]byte(written[read:])
		default:
			copy(to[size:], written[read:at])
		}
		size += at - read
		if c := shortEscapes[ascii.At(written, at+1)]; c != 0 {
			to[size], size, read = c, size+1, at+2
		} else {
			r, width := escape(written[at:])
			size, read = size+utf8.EncodeRune(to[size:], r), at+width
		}
	}
	return append(to[:size], written[read:]...)
}

// shortEscapes maps the byte after a backslash to what the two stand for.
var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// escape returns the character for which the escape at the start of s stands, and the escape's length.
func escape(s []byte) (r rune, size int) {
	const unitLen = len(`\u0000`)
	if len(s) > 1 && shortEscapes[s[1]] != 0 {
		return rune(shortEscapes[s[1]]), 2
	}
	unit := func(s []byte) (rune, bool) {
		if len(s) < unitLen || s[0] != '\\' || s[1] != 'u' {
			return 0, false
		}
		n, err := strconv.ParseUint(string(s[2:unitLen]), 16, 16)
		return rune(n), err == nil
	}
	r, ok := unit(s)
	if !ok {
		return '\\', 1
	}
	if !utf16.IsSurrogate(r) {
		return r, unitLen
	}
	second, _ := unit(s[unitLen:])
	if r = utf16.DecodeRune(r, second); r == utf8.RuneError {
		return r, unitLen
	}
	return r, 2 * unitLen
}

// A cursor moves forward through a string as it is written and through its text together.
type cursor struct {
	written  []byte
	at, text int
}

// advance moves over some of the next limit bytes. It passes that limit only with one escape that it begins at.
func (c *cursor) advance(limit int) {
	const far, longestEscape = 256, len(`\ud83d\ude00`)
	if limit > far {
		c.pass(c.at + limit - longestEscape)
		return
	}
	plain := c.written[c.at : c.at+limit]
	switch n := bytes.IndexByte(plain, '\\'); {
	case n < 0:
		c.at, c.text = c.at+limit, c.text+limit
	case n > 0:
		c.at, c.text = c.at+n, c.text+n
	default:
		r, size := escape(c.written[c.at:])
		c.at, c.text = c.at+size, c.text+utf8.RuneLen(r)
	}
}

// pass moves to an offset of the string as it is written, or to the end of the escape that holds it.
func (c *cursor) pass(to int) {
	from, end, saved := c.at, c.at, 0 // the escapes up to end are so many bytes longer than their text
	// One byte more shows the end of a short escape that begins at the last.
	for at, m := range masksOf(c.written[from : to+1]) {
		for set := m.unfinished; set != 0; set &= set - 1 {
			if start := from + at + bits.TrailingZeros64(set) - 1; start >= end {
				r, size := escape(c.written[start:])
				end, saved = start+size, saved+size-utf8.RuneLen(r)
			}
		}
		if m.short != 0 {
			end, saved = max(end, from+at+bits.Len64(m.short)), saved+bits.OnesCount64(m.short)
		}
	}
	c.at = max(to, end)
	c.text += c.at - from - saved
}

// writtenOffset returns where an offset of the text is in the string as it is
// written. An offset inside an escaped character gives the end of the escape.
func (c *cursor) writtenOffset(text int) int {
	for c.text < text {
		c.advance(text - c.text)
	}
	return c.at
}

// textSpan returns the stretch of the text for which written[start:end] stands,
// widened to whole escapes.
func (c *cursor) textSpan(start, end int) (from, to int) {
	for c.at < start {
		before := *c
		if c.advance(start - c.at); c.at > start {
			*c = before
			break
		}
	}
	for from = c.text; c.at < end; {
		c.advance(end - c.at)
	}
	return from, c.text
}
