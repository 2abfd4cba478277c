package detect

// This file turns what a rule reports in a view into candidates in the original.

import (
	"slices"

	"github.com/turnveto/turnveto/detect/internal/decode"
	"github.com/turnveto/turnveto/internal/grow"
	"github.com/turnveto/turnveto/patterns"
	"github.com/turnveto/turnveto/patterns/ascii"
	"github.com/turnveto/turnveto/patterns/match"
	"github.com/turnveto/turnveto/patterns/placeholder"
)

// A reporter is what a rule's Go code talks to. It collects the candidates of one text.
type reporter struct {
	*program
	view   *decode.View // the one being read
	match  match.Match
	rule   int32 // the one being tried
	found  []candidate
	tables tables

	parts []match.Span // scratch
	value []byte       // scratch
}

func (w *reporter) setView(v *decode.View) { w.view, w.match.Text, w.match.Engine = v, v.Text, w }

// prepare returns the match with which a rule's Go code is called.
func (w *reporter) prepare(rule int32, start, end, key, keyEnd int) *match.Match {
	m := &w.match
	w.rule, m.Start, m.End, m.KeyStart, m.KeyEnd, m.Trait = rule, start, end, key, keyEnd, match.Ordinary
	return m
}

// Width implements match.Engine.
func (w *reporter) Width(i int) int { return w.view.Width(i) }

// Report implements match.Engine. A value in several parts gives a candidate
// for each, and all of them carry the whole value.
func (w *reporter) Report(start, end int, trait match.Trait) {
	text, r := w.view.Text, w.program.rule(w.rule)
	w.parts = without(w.parts[:0], match.Span{Start: start, End: end}, w.match.Omit)
	w.match.Omit = w.match.Omit[:0]
	if len(w.parts) == 0 || placeholder.IsID(text, start, end) {
		return
	}
	if r.Trigger == patterns.Inside || r.Trigger == patterns.Context {
		if _, ours := placeholder.Around(text, w.match.KeyStart); ours {
			return // the rule id in a placeholder is no label
		}
	}
	if r.Generic && r.Category == patterns.Credential {
		end = w.addWrappedRest(end)
	}
	w.value = w.value[:0]
	for _, part := range w.parts {
		w.value = append(w.value, text[part.Start:part.End]...)
	}
	c := candidate{rule: w.rule, trait: trait, written: string(w.value)}
	c.value = Canonical(r.Category, c.written)
	if slices.Contains(w.compile(w.rule).samples, c.value) {
		c.trait = match.Sample
	}
	// What was set aside is read only for what it holds by itself, and loses to the unwrapped text.
	if from, to := w.view.Span(start, end); !w.view.IsAside {
		c.extent = to - from
	} else if w.view.IsCut(start, end) {
		return
	}
	for _, part := range w.parts {
		w.add(c, part.Start, part.End)
	}
}

// addWrappedRest adds to a value that ends its line the parts that go on below, and returns where it then ends.
func (w *reporter) addWrappedRest(end int) int {
	const leastLine, maxLines = 40, 32
	text, last := w.view.Text, w.parts[len(w.parts)-1]
	if last.End != end || end-ascii.LineStart(text, end, leastLine) < leastLine {
		return end
	}
	for range maxLines {
		next := decode.NextLine(text, end)
		if next < 0 {
			break
		}
		stop := ascii.Skip(text, next, decode.MaxWrappedLine, decode.IsEncoded)
		if padded := ascii.Skip(text, stop, len("=="), func(c byte) bool { return c == '=' }); ascii.IsSpace(ascii.At(text, padded)) {
			stop = padded
		}
		if !ascii.Among(ascii.At(text, stop), " \r\n\"'") || !decode.Continues(text[last.Start:last.End], text[next:stop], text[stop:], true) {
			break
		}
		w.parts, end = append(w.parts, match.Span{Start: next, End: stop}), stop
	}
	return end
}

// add records a candidate for each piece of a stretch of the view that is in one
// piece in the original too. Line prefixes and the structure of JSON stay outside.
func (w *reporter) add(c candidate, start, end int) {
	text := w.view.Text
	addPiece := func(start, end int) {
		for start, end := range jsonValues(w.view, start, end) {
			c.start, c.end = w.view.Span(start, end)
			w.found = grow.Append(w.found, c)
		}
	}
	for cut := range w.view.Cuts(start, end) {
		if start < cut {
			addPiece(start, ascii.SkipBack(text, cut, cut-start, ascii.IsSpace))
			start = ascii.Skip(text, cut, end-cut, ascii.IsSpace)
		}
	}
	addPiece(start, end)
}

// without appends to dst what is left of a span when some gaps, which are in order, are taken out.
func without(dst []match.Span, s match.Span, gaps []match.Span) []match.Span {
	for _, gap := range gaps {
		if end := min(gap.Start, s.End); s.Start < end {
			dst = append(dst, match.Span{Start: s.Start, End: end})
		}
		s.Start = max(s.Start, gap.End)
	}
	if s.Start < s.End {
		dst = append(dst, s)
	}
	return dst
}
