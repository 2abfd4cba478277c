package detect

// A value that a rule has found is then sought as it is, so that a copy with
// no label goes too: in its own block, in all later ones and, unless the text
// is a stream, in the earlier ones.

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/turnveto/turnveto/detect/internal/decode"
	"github.com/turnveto/turnveto/detect/internal/values"
	"github.com/turnveto/turnveto/detect/internal/word"
	"github.com/turnveto/turnveto/internal/grow"
	"github.com/turnveto/turnveto/patterns"
	"github.com/turnveto/turnveto/patterns/ascii"
	"github.com/turnveto/turnveto/patterns/judge"
	"github.com/turnveto/turnveto/patterns/match"
)

// Lengths of values, in bytes.
const (
	minSpread   = 6  // of any that is sought again
	minNumber   = 8  // of one with no letter
	minWords    = 12 // of one that reads as words; few ordinary words are as long
	minInWord   = 10 // of one that is also sought inside words and base64
	minKeyLine  = 32 // of a private key's line, which is sought by itself
	maxInBase64 = 128
)

// Limits on what is remembered from block to block. A value past them is sought only in its own block.
const (
	maxSpellings     = 8192
	maxSpellingBytes = 1 << 20
	maxTokenBytes    = 4 << 10 // after which prefixed tokens and phone numbers are not learned
)

// Limits on the spellings that begin alike, which keep the search linear. A value past them is not sought.
const (
	maxLengths = 48      // that differ
	maxLookup  = 8 << 10 // their number times the bytes in a new one
)

// A spelling is one way in which a found value may be written.
type spelling struct {
	text  string
	rule  int32
	value string // as Finding.Value has it
}

// A memory holds the spellings of found values. The zero value is empty.
type memory struct {
	spellings []spelling // by number in set
	set       values.Set
	size      int
}

func (m *memory) isFull() bool { return len(m.spellings) >= maxSpellings || m.size >= maxSpellingBytes }

// reset empties the memory, and keeps most of its space for the next block.
func (m *memory) reset() {
	m.set.Reset()
	m.spellings, m.size = m.spellings[:0], 0
}

func (m *memory) add(s spelling) {
	// Wherever a text begins as the spelling does, a stretch of each length is looked up.
	lengths, isListed := 0, false
	for n := range m.set.Lengths(s.text) {
		lengths, isListed = lengths+1, isListed || n == len(s.text)
	}
	if isListed && m.set.Has(s.text) || !isListed && (lengths*len(s.text) > maxLookup || lengths >= maxLengths) {
		return
	}
	m.spellings, m.size = grow.Append(m.spellings, s), m.size+len(s.text)
	m.set.Add(s.text)
}

// with returns a memory of m's spellings and, as far as the limits allow, of
// another's. It changes neither, and m may be nil.
func (m *memory) with(other *memory) *memory {
	switch {
	case len(other.spellings) == 0:
		return m
	case m == nil:
		return other
	case m.isFull() || !slices.ContainsFunc(other.spellings, func(s spelling) bool { return !m.set.Has(s.text) }):
		return m
	}
	both := new(memory)
	for _, s := range slices.Concat(m.spellings, other.spellings) {
		if !both.isFull() {
			both.add(s)
		}
	}
	both.set.Inherit(&m.set)
	return both
}

// mayBegin reports whether a text could be the start of a longer spelling.
func (m *memory) mayBegin(text string) bool {
	if len(text) < minSpread {
		return true
	}
	for n := range m.set.Lengths(text) {
		if n > len(text) {
			return true
		}
	}
	return false
}

// learn adds the spellings of what a rule has found, if it is worth seeking again.
func (m *memory) learn(p *program, c *candidate) {
	r := p.rule(c.rule)
	if c.trait != match.Ordinary || c.isCopy || m.set.Has(c.written) || !p.spreads(c.rule) {
		return
	}
	// An address is found wherever it stands, and a phone's bare digits may be any number.
	if r.Category == patterns.Contact && (strings.Contains(c.value, "@") || ascii.All([]byte(c.written), ascii.IsDigit)) {
		return
	}
	// A token's own rule finds all its copies but those inside a word, which is not worth much work.
	// Nor is each phone number in a long list, if its own rule finds it without a label.
	if m.size >= maxTokenBytes && (p.isToken(c.rule) && !r.Group || r.Category == patterns.Contact && r.Trigger == patterns.Number) {
		return
	}
	for _, text := range spellingsOf(r, c) {
		if isDistinctive(text) {
			m.add(spelling{text, c.rule, c.value})
		}
	}
}

// spreads reports whether a rule's values are sought again. A caller's plain
// patterns and literals are not: they already match wherever they are meant to.
func (p *program) spreads(i int32) bool {
	r := p.rule(i)
	return p.isBuiltin(i) || r.Trigger == patterns.Context || r.Group
}

// plainSpellings returns the ways in which a value may be written, short of encoding it.
func plainSpellings(r *patterns.Rule, c *candidate) []string {
	all := []string{c.written}
	switch {
	case r.Category == patterns.PrivateKey:
		lines := slices.DeleteFunc(strings.Fields(c.written), func(line string) bool { return len(line) < minKeyLine || strings.Contains(line, ",") })
		if len(lines) > 0 {
			return lines
		}
	case r.Category != patterns.Credential:
		if c.value != c.written && r.Category != patterns.Contact {
			all = append(all, c.value)
		}
	case strings.ContainsAny(c.written, `'"\ +`):
		all = append(all, requoted(c.written)...)
	}
	return all
}

func spellingsOf(r *patterns.Rule, c *candidate) []string {
	all := plainSpellings(r, c)
	if n := len(c.written); r.Category == patterns.Credential && r.Generic && minInWord <= n && n <= maxInBase64 && isDistinctive(c.written) {
		// Base64 spells a value in three ways, by what stands before it. These are the characters that depend on the value alone.
		for before := range 3 {
			encoded := base64.RawStdEncoding.EncodeToString([]byte("  "[:before] + c.written))
			all = append(all, encoded[(before*8+5)/6:(before+n)*8/6])
		}
	}
	return all
}

// requoted returns a value as it would be without the quoting of a shell, SQL,
// CSV or a form, which it may have been found in, and with each of them.
func requoted(written string) []string {
	// A shell's escaped quote is three quotes by now, since escapes have been resolved.
	plain := strings.NewReplacer(`'"'"'`, `'`, `'''`, `'`, `''`, `'`, `""`, `"`, `\`, ``).Replace(written)
	all := []string{plain, strings.ReplaceAll(written, "+", " ")}
	for _, quoting := range [...][2]string{{`'`, `''`}, {`'`, `'''`}, {`'`, `'"'"'`}, {`"`, `""`}, {" ", "+"}, {" ", `\ `}} {
		all = append(all, strings.ReplaceAll(plain, quoting[0], quoting[1]))
	}
	return all
}

// isDistinctive reports whether a text is unlikely to stand elsewhere with another meaning, as a word, a small number or a repetition does.
func isDistinctive(s string) bool {
	text := []byte(s)
	letters := ascii.Count(text, func(c byte) bool { return ascii.IsLetter(c) || c >= 0x80 })
	switch {
	case len(s) < minSpread || strings.Count(s, s[:1]) == len(s) || strings.Count(s, s[:minSpread]) > 2:
		return false
	case letters == 0:
		return ascii.Count(text, ascii.IsDigit) >= minNumber
	case letters+ascii.Count(text, func(c byte) bool { return ascii.Among(c, " ._-") }) < len(s):
		return true
	}
	return len(s) >= minWords || letters == len(s) && judge.Randomness(text) > 0
}

// spread learns the values of a block's merged candidates, but only of those inside trusted.
// It then finds the copies in the block of any value known by now.
func (w *worker) spread(b block, merged []candidate, trusted match.Span) {
	if w.overflow.spellings != nil {
		w.overflow.reset()
	}
	known := len(w.learned.spellings)
	for i := range merged {
		switch c := &merged[i]; {
		case c.start < trusted.Start || c.end > trusted.End:
		case w.learned.isFull():
			w.overflow.learn(w.program, c)
		default:
			w.learned.learn(w.program, c)
		}
	}
	if len(w.learned.spellings) > known {
		w.lastLearned = b.base + b.from
	}
	for _, m := range [...]*memory{w.given, w.inherited, w.learned, w.overflow} {
		w.findCopies(m, merged, b)
	}
}

// findCopies adds the copies of a memory's values that begin in the block that has
// been decoded. It passes over what has been found, unless that may be only the start of a copy.
func (w *worker) findCopies(m *memory, found []candidate, b block) {
	if m == nil || len(m.spellings) == 0 {
		return
	}
	for _, view := range [...]*decode.View{&w.unwrapper.Aside, &w.decoded} {
		w.setView(view)
		at, end := view.Offset(b.from), view.Offset(b.to)
		for i := 0; i < len(found) && at < end; i++ {
			if c := &found[i]; !m.mayBegin(c.written) {
				w.stretches = m.set.Filter(w.stretches, view.Text, at, min(view.Offset(c.start-b.base), end))
				at = max(at, view.Offset(c.end-b.base))
			}
		}
		m.set.FindLongest(view.Text, m.set.Filter(w.stretches, view.Text, at, end), func(n, start, end int) {
			if s := m.spellings[n]; w.standsAlone(start, end) {
				w.add(candidate{rule: s.rule, value: s.value, written: s.text, isCopy: true}, start, end)
			}
		})
		w.stretches = w.stretches[:0]
	}
}

// standsAlone reports whether a copy is one: a short value or a number may be a part of another by chance.
func (w *reporter) standsAlone(start, end int) bool {
	text := w.view.Text
	if w.view.IsAside && w.view.IsCut(start, end) {
		return false
	}
	whole := !word.Splits(text, start) && !word.Splits(text, end)
	if ascii.Count(text[start:end], ascii.IsLetter) > 0 {
		return whole || end-start >= minInWord
	}
	isFraction := ascii.At(text, start-1) == '.' && ascii.IsDigit(ascii.At(text, start-2))
	return whole && !isFraction
}

// addCopies returns the findings of a text with the copies of a memory's values that begin before an offset.
func (w *worker) addCopies(m *memory, text []byte, before int, findings []Finding) []Finding {
	var all, inBlock []candidate
	in, next := &input{buf: text, eof: true}, 0
	for start, last := 0, false; start < before && !last; start += blockLen {
		b, _ := in.block(start) // only a stream can fail
		for inBlock = inBlock[:0]; next < len(findings) && findings[next].Start < b.base+b.to; next++ {
			inBlock = append(inBlock, *findings[next].from)
		}
		w.found, last = w.found[:0], b.isLast
		w.decode(b.text)
		w.findCopies(m, inBlock, b)
		for _, c := range w.found {
			all = grow.Append(all, c.moved(b.base))
		}
	}
	if len(all) == 0 {
		return findings
	}
	for _, f := range findings {
		all = grow.Append(all, *f.from)
	}
	sortCandidates(all)
	merged := w.merge(make([]candidate, 0, len(all)), all)
	return w.findings(in, len(merged), merged)
}

// Seeking returns a scanner that also finds, in any text, the copies of what s has found in others.
func (s *Scanner) Seeking(found []Finding) *Scanner {
	seeking := *s
	seeking.given = new(memory)
	for _, f := range found {
		seeking.given.learn(s.program(), f.from)
	}
	return &seeking
}
