package detect

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/turnveto/turnveto/patterns"
	"github.com/turnveto/turnveto/patterns/match"
)

// A candidate is what one rule found, before overlaps are merged.
type candidate struct {
	start, end int
	extent     int    // bytes from the first part of the value to the end of the last
	value      string // canonical
	written    string // the value as the view has it
	isCopy     bool
	rule       int32
	trait      match.Trait
}

func (c candidate) moved(by int) candidate {
	c.start, c.end = c.start+by, c.end+by
	return c
}

func sortCandidates(all []candidate) {
	slices.SortFunc(all, func(a, b candidate) int {
		if a.start != b.start {
			return a.start - b.start
		}
		return cmp.Or(b.end-a.end, int(a.rule-b.rule), int(a.trait)-int(b.trait), cmp.Compare(a.value, b.value), cmp.Compare(a.written, b.written))
	})
}

// groupsBefore returns how many candidates are in the groups of overlapping ones that start before an offset.
func groupsBefore(sorted []candidate, offset int) (n int) {
	for n < len(sorted) && sorted[n].start < offset {
		size, _ := overlapping(sorted[n:])
		n += size
	}
	return n
}

// merge appends one candidate for each group of overlapping ones.
func (p *program) merge(dst, sorted []candidate) []candidate {
	var scratch [4]candidate // enough for most groups
	for len(sorted) > 0 {
		n, _ := overlapping(sorted)
		for kept := p.dropOutranked(sorted[:n], scratch[:]); len(kept) > 0; {
			k, end := overlapping(kept)
			c := kept[0]
			if k > 1 {
				c = slices.MaxFunc(kept[:k], func(a, b candidate) int {
					x, y := p.rank(a), p.rank(b)
					return slices.Compare(x[:], y[:])
				})
			}
			c.start, c.end = kept[0].start, end
			dst, kept = append(dst, c), kept[k:]
		}
		sorted = sorted[n:]
	}
	return dst
}

// overlapping returns how many of the first candidates form one stretch, and where it ends.
func overlapping(sorted []candidate) (n, end int) {
	for n, end = 1, sorted[0].end; n < len(sorted) && sorted[n].start < end; n++ {
		end = max(end, sorted[n].end)
	}
	return n, end
}

// dropOutranked removes from overlapping candidates the generic ones that a
// built-in format covers. If any that remains is not lenient, it removes those that are.
func (p *program) dropOutranked(group, scratch []candidate) []candidate {
	if len(group) == 1 {
		return group
	}
	kept, next, covered := scratch[:0], 0, 0
	for _, c := range group {
		for ; next < len(group) && group[next].start <= c.start; next++ {
			if d := group[next]; p.isFormat(d.rule) {
				covered = max(covered, d.end)
			}
		}
		if c.end > covered || !p.yieldsToFormat(c.rule) {
			kept = append(kept, c)
		}
	}
	kept = p.dropHosts(kept)
	lenient := func(c candidate) bool { return p.Lenient != nil && p.Lenient(p.rule(c.rule)) }
	if slices.ContainsFunc(kept, func(c candidate) bool { return !lenient(c) }) {
		return slices.DeleteFunc(kept, lenient)
	}
	return kept
}

// isFormat reports whether a rule is built in, and knows a value by its own form.
func (p *program) isFormat(i int32) bool {
	return p.isBuiltin(i) && !p.rule(i).Generic && !isAboutPerson(p.rule(i))
}

// yieldsToFormat reports whether a rule's candidate is dropped where that of a format covers it.
func (p *program) yieldsToFormat(i int32) bool {
	return p.isBuiltin(i) && p.rule(i).Generic && p.rule(i).Category != patterns.PersonalRecord
}

// isAboutPerson reports whether a rule finds values for whom they belong to, and not for what they are.
func isAboutPerson(r *patterns.Rule) bool {
	return r.Category == patterns.Contact || r.Category == patterns.PersonalRecord
}

// dropHosts removes the addresses that begin inside a credential and go on
// after it: in user:password@host, the password's end and the host look like one.
func (p *program) dropHosts(sorted []candidate) []candidate {
	credentialEnd := 0
	return slices.DeleteFunc(sorted, func(c candidate) bool {
		category := p.rule(c.rule).Category
		if category == patterns.Credential {
			credentialEnd = max(credentialEnd, c.end)
		}
		return category == patterns.Contact && p.isBuiltin(c.rule) && c.start < credentialEnd && c.end > credentialEnd
	})
}

// rank orders candidates: first the most harmful, then the most specific.
func (p *program) rank(c candidate) (rank [10]int) {
	r := p.rule(c.rule)
	for i, yes := range [...]bool{
		r.Category != patterns.Contact,
		c.trait == match.Ordinary,
		!isAboutPerson(r),
		!c.isCopy,
		!r.Generic,
		r.Category == patterns.PrivateKey,
		r.Category == patterns.Credential,
	} {
		if yes {
			rank[i] = 1
		}
	}
	rank[7] = c.extent
	switch r.Trigger {
	case patterns.Prefix:
		rank[8] = 2
	case patterns.Context: // its own label stands beside it
		rank[8] = 1
	default:
	}
	for _, step := range r.FirstBytes { // how much of the pattern is literal, in either case
		if s := step.Set; bits.OnesCount64(s[0])+bits.OnesCount64(s[1])+bits.OnesCount64(s[2])+bits.OnesCount64(s[3]) <= 2 {
			rank[9] += step.Count
		}
	}
	return rank
}
