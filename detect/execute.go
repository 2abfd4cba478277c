package detect

import (
	"github.com/turnveto/turnveto/detect/internal/word"
	"github.com/turnveto/turnveto/patterns"
	"github.com/turnveto/turnveto/patterns/match"
)

// execute runs RE2 on the bytes that a match could hold at an offset that the rule
// admits, and returns the value and the end of the match. The value is empty if there is none.
func (w *worker) execute(i int32, at int) (start, end, past int) {
	r, code, text := w.program.rule(i), w.compile(i), w.view.Text
	if code.minLen == r.MaxLen && !w.isBoundary(at+r.MaxLen) {
		return 0, 0, 0
	}
	if r.Fixed {
		return at, at + r.MaxLen, at + r.MaxLen
	}
	stop := alphabetEnd(r, text, at, r.MaxLen)
	// One byte on each side lets the pattern's assertions see their context.
	window := text[max(at-1, 0):min(stop+1, len(text), at+match.MaxLen)]
	if at == 0 || word.Splits(text, at) {
		w.window = append(append(w.window[:0], '\n'), window[min(at, 1):]...)
		window = w.window
	}
	if last := len(window) - 1; window[last] == '\r' && !r.Alphabet.Has('\r') { // so that $ sees the end of a line
		w.window = append(append(w.window[:0], window[:last]...), '\n')
		window = w.window
	}
	var loc []int
	if r.Group {
		loc = code.regexp().FindSubmatchIndex(window)
	} else {
		loc = code.regexp().FindIndex(window)
	}
	if loc == nil {
		if w.epoch+at < w.failed[i] {
			w.skipToMatch(i, at)
		}
		w.failed[i] = w.epoch + stop
		return 0, 0, 0
	}
	start, end, past = at, at-1+loc[1], at-1+loc[1]
	if !w.isBoundary(past) && past < at+match.MaxLen {
		return 0, 0, 0
	}
	if r.Group && loc[2] >= 0 {
		start, end = at-1+loc[2], at-1+loc[3]
	}
	return start, end, past
}

// skipToMatch skips to where a rule next matches in a stretch on which it has failed
// twice. Reading the stretch again for each keyword in it would not be linear.
func (w *worker) skipToMatch(i int32, at int) {
	r, text := w.program.rule(i), w.view.Text
	stop := alphabetEnd(r, text, at, 2*match.MaxLen)
	next := stop
	if stop == at+2*match.MaxLen {
		next -= r.MaxLen // a later match could go on past the end
	}
	end := min(stop+1, len(text))
	if end > stop && text[stop] == '\r' {
		end = stop // or $ would not hold there
	}
	if loc := w.compile(i).search().FindIndex(text[at:end]); loc != nil {
		next = min(next, at+1+loc[0])
	}
	w.advance(i, next)
}

// alphabetEnd returns the end of the bytes at an offset that a rule could match, up to a limit.
func alphabetEnd(r *patterns.Rule, text []byte, at, limit int) int {
	for limit = min(at+limit, len(text)); at < limit && r.Alphabet.Has(text[at]); {
		at++
	}
	return at
}
