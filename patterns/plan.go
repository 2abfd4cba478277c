package patterns

// A Plan tells the engine where a rule is worth trying, and how to give up
// cheaply there. Compile derives it from the rule.
type Plan struct {
	Trigger    Trigger
	Keywords   []Keyword
	FirstBytes []Step // what the first bytes of every match look like
	Alphabet   *Set   // every byte that a match can hold
	MaxLen     int    // the longest match, in bytes
	Digits     int    // the fewest digits in a match
	Reach      int    // the most bytes between a context word and the match after it
	Group      bool   // the pattern's first group is the value
	Fixed      bool   // FirstBytes says all that the pattern does, so no regular expression need run
	Verbatim   bool   // the pattern spells a backslash, so it also reads undecoded text
	Columns    bool   // a keyword in the header of a table applies the rule to the cells under it
}

// A Trigger is the kind of place at which a rule is tried.
type Trigger uint8

// The triggers.
const (
	Everywhere Trigger = iota // at every byte: the pattern offers nothing to search for
	Prefix                    // at a keyword with which every match begins
	Inside                    // at and before a keyword that every match holds
	Context                   // near a context word
	Number                    // at a word that starts a stretch rich in digits
	Run                       // at a long word
	Words                     // at a long row of plain words
)

// A Keyword is a string whose presence makes a rule worth trying. ASCII
// letters are in lower case and match either case.
type Keyword struct {
	Text     string
	Offset   uint8 // bytes of the match before a Prefix keyword
	Anywhere bool  // it may begin inside a word
	Whole    bool  // it must end a word
}

// A Step is Count bytes in a row, each from Set.
type Step struct {
	Set   *Set
	Count int
}

// A Set is a set of bytes.
type Set [4]uint64

// Has reports whether b is in the set.
func (s *Set) Has(b byte) bool { return s[b>>6]>>(b&63)&1 != 0 }

func (s *Set) add(b byte) { s[b>>6] |= 1 << (b & 63) }

func (s *Set) union(t Set) {
	for i := range s {
		s[i] |= t[i]
	}
}

// At returns the bytes that can stand at an offset from the start of a match.
func (p *Plan) At(offset int) Set {
	for _, step := range p.FirstBytes {
		if offset -= step.Count; offset < 0 {
			return *step.Set
		}
	}
	return Set{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1}
}

// Admits reports whether text begins as a match must. It is the cheap
// necessary condition that keeps most candidates away from RE2.
func (p *Plan) Admits(text []byte) bool {
	// The last byte of each step settles most texts, without a walk along a long token.
	n := 0
	for _, step := range p.FirstBytes {
		if n += step.Count; n > len(text) || !step.Set.Has(text[n-1]) {
			return false
		}
	}
	for _, step := range p.FirstBytes {
		for _, b := range text[:step.Count-1] {
			if !step.Set.Has(b) {
				return false
			}
		}
		text = text[step.Count:]
	}
	return true
}
