package policy

// A label is only how a credential is first known. One that has been stopped is
// remembered, and is then found in later turns however it is written.

import (
	"math/rand/v2"
	"sync"

	"github.com/turnveto/turnveto/detect"
	"github.com/turnveto/turnveto/detect/hint"
	"github.com/turnveto/turnveto/internal/state"
	"github.com/turnveto/turnveto/patterns"
	"github.com/turnveto/turnveto/patterns/match"
)

// ProbeConversation is the conversation of the turns that doctor makes up. Nothing is remembered of them.
const ProbeConversation = "turnveto-doctor"

// maxLearnt bounds the spellings that one turn adds, so that it cannot push all others out of the memory.
const maxLearnt = state.MaxTraces / 2

// A memory is what one turn or request knows of credentials, beyond its rules.
// The methods that an engine calls in order to rule do nothing on a nil receiver.
type memory struct {
	stored storedValues
	// isWhole says that the stored values could be read, so that one which is not among them has not been found.
	isWhole bool
	present presentValues

	project project
	// invented has the ids of the values that the model wrote first. fromFixtures has those that
	// fixtures have let through. Each is read when a finding first needs it.
	invented, fromFixtures map[string]bool
}

// An origin is what is known of a remembered spelling.
type origin struct {
	rule     *patterns.Rule // nil if the policy no longer has it
	id       string         // "" if it is that of the spelling itself
	isSought bool
}

// storedValues are those that earlier turns have stopped.
type storedValues struct {
	*state.Memory
	policy *Policy

	mu sync.Mutex // for until and passedOver, since two cores may scan one text
	// until, if it is set, returns the last generation that counts for the text that is being decided.
	until func() state.Generation
	// passedOver counts the values that were met, and left alone because they were learnt after that.
	passedOver int
}

func (s *storedValues) lookup(text []byte) (origin, bool) {
	trace, ok := s.Lookup(text)
	if !ok {
		return origin{}, false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.until != nil && trace.Learnt > s.until() {
		s.passedOver++
		return origin{}, false
	}
	return origin{s.policy.rulesBySum()[trace.Rule], trace.ID(), trace.IsSought()}, true
}

// Rule implements detect.Remembered.
func (s *storedValues) Rule(text []byte) *patterns.Rule {
	o, _ := s.lookup(text)
	return o.ruleIfSought()
}

func (o origin) ruleIfSought() *patterns.Rule {
	if o.isSought {
		return o.rule
	}
	return nil
}

// presentValues are those that are at hand as text: the project's, and those stopped so far in this turn.
type presentValues struct {
	origins map[string]origin // by spelling
	index   hint.Index
	seed    hint.Seed
	added   []string // the values, in order
}

// Hints implements detect.Remembered.
func (p *presentValues) Hints() (hint.Index, hint.Seed) { return p.index, p.seed }

// Rule implements detect.Remembered.
func (p *presentValues) Rule(text []byte) *patterns.Rule {
	return p.origins[string(text)].ruleIfSought()
}

func (p *presentValues) add(value string, spellings []string, rule *patterns.Rule, id string) {
	if _, known := p.origins[value]; known || len(p.origins) >= maxLearnt {
		return
	}
	if p.origins == nil {
		p.origins, p.seed = map[string]origin{}, hint.Seed(rand.Uint64())
	}
	p.origins[value], p.added = origin{rule, id, false}, append(p.added, value)
	for _, text := range spellings {
		p.origins[text], p.index = origin{rule, id, true}, p.index.With(p.seed.Of(text))
	}
}

// Recalling returns an engine for one text, which also finds the remembered values and
// those in the .env files of the project in dir. That may be "". Judge does this by itself.
func (e *Engine) Recalling(dir string) *Engine {
	recalling, p := *e, *e.Policy
	m := &memory{stored: storedValues{Memory: new(state.Memory), policy: &p}, project: newProject(dir)}
	if p.remember {
		var err error
		m.stored.Memory, err = e.store.Memory() // without it the scan's verdict stands, and doctor says why
		m.isWhole = err == nil
	}
	if p.knownValues {
		m.project.addKnownValues(&m.present, p.known)
	}
	p.scanner = p.scanner.Recalling(&m.stored, &m.present)
	recalling.Policy, recalling.memory = &p, m
	return &recalling
}

// originOf returns what was known of a finding's value before its text was scanned.
func (m *memory) originOf(f *detect.Finding) (origin, bool) {
	if m == nil || !f.Category.IsSecret() {
		return origin{}, false
	}
	if o, ok := m.present.origins[f.Value()]; ok {
		return o, true
	}
	return m.stored.lookup([]byte(f.Value()))
}

// teaches reports whether a ruling's value is to be remembered: it is a secret
// that was kept from the model, and neither a sample nor a stock login.
func (r *Ruling) teaches() bool {
	return r.Action == Block && r.path != ToolCall && r.Trait == match.Ordinary && r.Category.IsSecret()
}

// spellings returns what to seek in other texts. A copy adds nothing to its original, unless that is in a .env file.
func (e *Engine) spellings(r *Ruling) []string {
	if r.Copy && r.Rule != e.known {
		return nil
	}
	return r.Spellings()
}

// learn has the secrets that a decision stops sought in the texts that follow it in this turn.
func (e *Engine) learn(d *Decision) {
	for i := 0; e.memory != nil && i < len(d.Rulings); i++ {
		if r := &d.Rulings[i]; r.teaches() && !r.Copy {
			if _, known := e.memory.present.origins[r.Value()]; !known {
				e.memory.present.add(r.Value(), r.Spellings(), r.Rule, r.ID)
			}
		}
	}
}

// rememberStopped stores the secrets that a verdict has stopped. If it cannot, the verdict stands.
func (t trial) rememberStopped(rulings []Ruling) {
	if !t.remember || t.Conversation == ProbeConversation {
		return
	}
	var values []state.Value
	type sighting struct {
		id     string
		isCopy bool // a copy may stand before its original
	}
	seen, room := map[sighting]bool{}, maxLearnt
	for i := 0; i < len(rulings) && room > 0; i++ {
		r := &rulings[i]
		key := sighting{r.ID, r.Copy}
		if !r.teaches() || r.ID == "" || seen[key] {
			continue
		}
		v := state.Value{Text: r.Value(), Spellings: t.spellings(r), Rule: r.Rule.ID, ID: r.ID}
		values, room, seen[key] = append(values, v), room-max(len(v.Spellings), 1), true
	}
	_ = t.store.Remember(values)
}

// indexRules returns the rules in force by what stands for them in the memory.
func (p *Policy) indexRules() map[state.RuleSum]*patterns.Rule {
	rules := map[state.RuleSum]*patterns.Rule{}
	for _, r := range p.Rules() {
		rules[state.SumOfRule(r.ID)] = r
	}
	return rules
}
