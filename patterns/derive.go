package patterns

// This file reads a pattern's necessary conditions off its automaton. Each is
// an over-approximation: it may admit a text that does not match, never the
// reverse.

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"

	"github.com/turnveto/turnveto/patterns/match"
)

const (
	maxFirstBytes = 128 // bytes of a match that FirstBytes describes
	minPrefix     = 3   // bytes; a shorter keyword would be found everywhere
	maxPrefix     = 8   // bytes; FirstBytes checks the rest
	maxPrefixes   = 256 // keywords derived from one pattern
	narrowChoice  = 4   // bytes that may follow a prefix for it to be lengthened
	wideChoice    = 16  // the same, while it is shorter than minPrefix
)

// derive fills in what the pattern alone decides, and returns the keywords
// with one of which every match begins, or nil.
func (p *Plan) derive(expr string) ([]Keyword, error) {
	re, err := syntax.Parse(expr, syntax.Perl)
	if err == nil { // the engine puts it in a group, which an open \Q would swallow
		_, err = syntax.Parse("(?:"+expr+")", syntax.Perl)
	}
	if err != nil {
		// The error's text quotes the pattern, which may itself be confidential.
		if bad, ok := errors.AsType[*syntax.Error](err); ok {
			err = errors.New(bad.Code.String())
		}
		return nil, fmt.Errorf("the pattern is not valid RE2: %w", err)
	}
	prog, err := syntax.Compile(re.Simplify())
	if err != nil {
		return nil, err
	}
	a := newAutomaton(prog)
	start := a.closure([]uint32{uint32(prog.Start)})
	if start.final {
		return nil, errors.New("the pattern matches the empty string")
	}
	p.Group = re.MaxCap() > 0
	p.MaxLen, p.Digits = measure(re)
	p.FirstBytes = a.firstBytes(start)
	p.Fixed = p.MaxLen <= maxFirstBytes && isFixed(prog)
	p.Alphabet = new(Set)
	var backslash Set
	backslash.add('\\')
	for _, set := range a.sets {
		p.Alphabet.union(set)
		p.Verbatim = p.Verbatim || set == backslash
	}
	var prefixes []Keyword
	if !a.prefixes(start, Keyword{}, &prefixes) {
		return nil, nil
	}
	return prefixes, nil
}

// isFixed reports whether a program only reads one byte after another: it has no choice, group or assertion.
func isFixed(prog *syntax.Prog) bool {
	return !slices.ContainsFunc(prog.Inst, func(in syntax.Inst) bool {
		return in.Op == syntax.InstAlt || in.Op == syntax.InstAltMatch || in.Op == syntax.InstCapture || in.Op == syntax.InstEmptyWidth
	})
}

// measure returns the most bytes and the fewest digits in a match of re.
func measure(re *syntax.Regexp) (length, digits int) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if '0' <= r && r <= '9' {
				digits++
			}
		}
		return len(re.Rune), digits
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		if n := len(re.Rune); n > 0 && re.Rune[0] >= '0' && re.Rune[n-1] <= '9' {
			return 1, 1
		}
		return 1, 0
	default:
	}
	for i, sub := range re.Sub {
		l, d := measure(sub)
		if re.Op == syntax.OpAlternate && i > 0 {
			length, digits = max(length, l), min(digits, d)
		} else {
			length, digits = length+l, digits+d
		}
	}
	switch re.Op {
	case syntax.OpQuest:
		digits = 0
	case syntax.OpStar:
		length, digits = match.MaxLen, 0
	case syntax.OpPlus:
		length = match.MaxLen
	case syntax.OpRepeat:
		length, digits = length*re.Max, digits*re.Min
		if re.Max < 0 {
			length = match.MaxLen
		}
	default:
	}
	return min(length, match.MaxLen), digits
}

type automaton struct {
	prog *syntax.Prog
	sets []Set // the bytes that each instruction consumes
	work int   // prefixes lengthened so far
}

// states is where the automaton can be after some input.
type states struct {
	waiting []uint32 // instructions that consume a byte
	final   bool     // the input so far is a match
}

func newAutomaton(prog *syntax.Prog) *automaton {
	a := &automaton{prog: prog, sets: make([]Set, len(prog.Inst))}
	for pc := range prog.Inst {
		in := &prog.Inst[pc]
		if pc > 0 && len(in.Rune) > 1 && slices.Equal(in.Rune, prog.Inst[pc-1].Rune) {
			a.sets[pc] = a.sets[pc-1] // a repetition
			continue
		}
		for b := 0; b < 256 && len(in.Rune) > 0; b++ {
			if in.MatchRune(rune(b)) {
				a.sets[pc].add(byte(b))
			}
		}
	}
	return a
}

// closure follows every instruction that consumes nothing, taking assertions to hold.
func (a *automaton) closure(todo []uint32) (s states) {
	seen := make([]bool, len(a.prog.Inst))
	for len(todo) > 0 {
		pc := todo[0]
		todo = todo[1:]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		switch in := &a.prog.Inst[pc]; in.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, in.Out, in.Arg)
		case syntax.InstCapture, syntax.InstEmptyWidth, syntax.InstNop:
			todo = append(todo, in.Out)
		case syntax.InstMatch:
			s.final = true
		case syntax.InstFail:
		default:
			s.waiting = append(s.waiting, pc)
		}
	}
	return s
}

// step consumes one byte, at the instructions whose set passes.
func (a *automaton) step(s states, passes func(*Set) bool) states {
	var next []uint32
	for _, pc := range s.waiting {
		if passes(&a.sets[pc]) {
			next = append(next, a.prog.Inst[pc].Out)
		}
	}
	return a.closure(next)
}

func (a *automaton) accepted(s states) (set Set) {
	for _, pc := range s.waiting {
		set.union(a.sets[pc])
	}
	return set
}

// firstBytes returns, for each position of the shortest match, the bytes that can stand there.
func (a *automaton) firstBytes(s states) (steps []Step) {
	for i := 0; i < maxFirstBytes && !s.final; i++ {
		set := a.accepted(s)
		if n := len(steps); n > 0 && *steps[n-1].Set == set {
			steps[n-1].Count++
		} else {
			steps = append(steps, Step{&set, 1})
		}
		s = a.step(s, func(*Set) bool { return true })
	}
	return steps
}

// choices returns the bytes that can come next, with letters in lower case.
func (a *automaton) choices(s states) (choices []byte) {
	accepted := a.accepted(s)
	for b := range 256 {
		if accepted.Has(byte(b)) && !slices.Contains(choices, fold(byte(b))) {
			choices = append(choices, fold(byte(b)))
		}
	}
	return choices
}

// prefixes lengthens k in every way that the automaton allows, for as long as
// the ways are few. It fails if some match has no prefix worth searching for.
func (a *automaton) prefixes(s states, k Keyword, out *[]Keyword) bool {
	choices := a.choices(s)
	if len(k.Text) >= minPrefix && (s.final || len(k.Text) == maxPrefix || len(choices) > narrowChoice) {
		if !slices.Contains(*out, k) {
			*out = append(*out, k)
		}
		return len(*out) <= maxPrefixes
	}
	if a.work++; s.final || len(choices) > wideChoice || k.Offset > maxPrefix || a.work > maxPrefixes*maxPrefix {
		return false
	}
	for _, c := range choices {
		next := k
		if k.Text != "" || c >= 0xC0 || c < 0x80 && Joins(rune(c)) {
			next.Text += string([]byte{c})
		} else {
			next.Offset++ // a keyword begins a word, so punctuation stays outside it
		}
		upper := c
		if 'a' <= c && c <= 'z' {
			upper -= 'a' - 'A'
		}
		if !a.prefixes(a.step(s, func(set *Set) bool { return set.Has(c) || set.Has(upper) }), next, out) {
			return false
		}
	}
	return true
}
