package detect

// A value that was found in an earlier text can be sought without being kept:
// a hint says where it may stand, and the caller confirms it by a fingerprint.

import (
	"slices"
	"strings"

	"github.com/turnveto/turnveto/detect/hint"
	"github.com/turnveto/turnveto/detect/internal/decode"
	"github.com/turnveto/turnveto/patterns"
	"github.com/turnveto/turnveto/patterns/ascii"
	"github.com/turnveto/turnveto/patterns/judge"
)

// minPhrase is the fewest bytes in a remembered value that reads as words. A shorter one may be a name in code.
const minPhrase = 20

// Remembered is a set of strings that a scanner seeks without being given them.
// One scan may call its methods from two goroutines at once.
type Remembered interface {
	// Hints returns the hints of the strings, or nil, and the seed that they were made with.
	Hints() (hint.Index, hint.Seed)
	// Rule returns the rule under which a text is remembered, or nil.
	Rule(text []byte) *patterns.Rule
}

// Recalling returns a scanner that also finds the strings of some sets, however they are
// escaped or encoded. Such a finding is a Copy, and its Value is the string. It is cheap to call.
func (s *Scanner) Recalling(sets ...Remembered) *Scanner {
	recalling := *s
	recalling.remembered = sets
	return &recalling
}

// Spellings returns the strings to remember, in order to find a credential or a private key in
// other texts. There are none for a value that might stand there with another meaning.
func (f Finding) Spellings() []string {
	all := plainSpellings(f.Rule, f.from)
	// At the start of a line, these may be taken for the marks of a diff or a quotation.
	all = append(all, strings.TrimLeft(all[0], "+->"))
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(text string) bool { return !isMemorable(text) })
}

// Spellings is Finding.Spellings for a credential that no scan found.
func Spellings(value string) []string {
	if !isPlainASCII(value) { // a text is decoded before it is searched, so the value must be too
		var view decode.View
		starts := decode.EscapeStarts()
		view.Unescape([]byte(value), &starts)
		value = string(view.Text)
	}
	return Finding{Rule: &patterns.Rule{Category: patterns.Credential}, from: &candidate{value: value, written: value}}.Spellings()
}

// isMemorable is stricter than isDistinctive, because a mistake would be repeated in every later text.
func isMemorable(s string) bool {
	if !isDistinctive(s) {
		return false
	}
	isLettersAnd := func(marks string) bool {
		return ascii.All([]byte(s), func(c byte) bool { return ascii.IsLetter(c) || ascii.Among(c, marks) })
	}
	const inPhrase, inCode = " ._-", ` ._-:;,=/()[]{}<>'"`
	if !isLettersAnd(inCode) || len(s) >= minPhrase && isLettersAnd(inPhrase) {
		return true
	}
	randomness := 0
	for piece := range strings.FieldsFuncSeq(s, func(r rune) bool { return !ascii.IsLetter(byte(r)) }) {
		randomness += judge.Randomness([]byte(piece))
	}
	return randomness > 0
}

// A recaller is the part of a worker that seeks remembered strings.
type recaller struct {
	sets   []Remembered
	finder hint.Finder
}

// search reports the remembered strings whose anchors lie between two offsets of the reporter's view.
func (r *recaller) search(w *reporter, from, to int) {
	for _, set := range r.sets {
		index, seed := set.Hints()
		r.finder.Find(index, seed, w.view.Text, from, to, func(start, end int) {
			text := w.view.Text[start:end]
			if !w.standsAlone(start, end) {
				return
			}
			if rule := w.numberOf(set.Rule(text)); rule >= 0 {
				value := string(text)
				w.add(candidate{rule: rule, value: value, written: value, extent: len(value), isCopy: true}, start, end)
			}
		})
	}
}

// numberOf returns the number of the rule that has the id of r, or -1 if there is none or r is nil.
func (p *program) numberOf(r *patterns.Rule) int32 {
	for i := int32(0); r != nil && i < p.tooDeepRule(); i++ {
		if p.rule(i).ID == r.ID {
			return i
		}
	}
	return -1
}
