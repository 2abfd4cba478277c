package detect

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/turnveto/turnveto/detect/internal/decode"
	"github.com/turnveto/turnveto/detect/internal/word"
	"github.com/turnveto/turnveto/internal/sieve"
	"github.com/turnveto/turnveto/patterns"
	"github.com/turnveto/turnveto/patterns/ascii"
	"github.com/turnveto/turnveto/patterns/match"
	"github.com/turnveto/turnveto/patterns/secret"
	"github.com/turnveto/turnveto/patterns/tabular"
)

// An oracle runs every rule naively over the whole text: no blocks, sieve,
// keyword index or worker, and package regexp in place of RE2. It shares with
// the engine only the decoders, the rules with their Go code, the reporter that
// this code talks to, the choice of values to seek again, and the merge.
type oracle struct {
	*program
	regexps []*regexp.Regexp
}

var theOracle = sync.OnceValue(func() *oracle {
	var custom []patterns.Rule
	for i, pattern := range []string{`[A-Z]{2}-\d{3,}`, `(?i)ticket[ #]*(\d{4})`, `\$\$[a-f]+`, `(?:grün|blau)\d+`} {
		rule, err := patterns.Compile(patterns.Spec{ID: "custom-" + strconv.Itoa(i), Name: "Custom", Category: patterns.Confidential, Pattern: pattern})
		if err != nil {
			panic(err)
		}
		custom = append(custom, rule)
	}
	o := &oracle{program: newProgram(Config{Rules: custom})}
	for i := range o.tooDeepRule() {
		o.regexps = append(o.regexps, regexp.MustCompile(o.rule(i).Pattern))
	}
	return o
})

// A pass is the oracle's reading of one view.
type pass struct {
	*reporter
	oracle *oracle
	lower  []byte
	wide   string // a rune a byte, as RE2 reads Latin-1

	// Of the rule being run:
	i       int32
	r       *patterns.Rule
	matches map[int][]int
	resume  int
}

func (o *oracle) read(v *decode.View) *pass {
	p := &pass{reporter: &reporter{program: o.program}, oracle: o, lower: bytes.Clone(v.Text)}
	p.setView(v)
	wide := make([]rune, len(v.Text))
	for i, b := range v.Text {
		if wide[i] = rune(b); ascii.IsUpper(b) {
			p.lower[i] += 'a' - 'A'
		}
	}
	p.wide = string(wide)
	return p
}

func (p *pass) begin(i int32) {
	p.i, p.r, p.matches, p.resume = i, p.program.rule(i), p.oracle.matches(i, p.wide), 0
}

// search runs every rule at every offset of a view.
func (o *oracle) search(view *decode.View, depth int) *pass {
	p := o.read(view)
	if !view.IsAside {
		p.resumeTables()
	}
	for i := range int32(len(o.regexps)) {
		p.begin(i)
		for at := range view.Text {
			p.tryAt(at)
		}
	}
	if !view.IsAside {
		p.readTables(0, len(view.Text), p.searchCell)
	}
	p.openRuns(depth)
	p.refuseEscapes(0, len(view.Text))
	return p
}

func (o *oracle) hasLabel(text []byte) bool {
	for i := range int32(len(o.regexps)) {
		for _, k := range o.rule(i).Keywords {
			for at := range text {
				if o.rule(i).Trigger != patterns.Prefix && ascii.Has(text, at, k.Text) && word.Begins(text, at) && (!k.Whole || word.Ends(text, at+len(k.Text))) {
					return true
				}
			}
		}
	}
	return false
}

func (o *oracle) scan(text []byte, depth int) []candidate {
	var view, unwrapped, raw decode.View
	view.Unescape(text, &o.escapeStarts)
	unwrapper := decode.Unwrapper{HoldsKeyword: o.hasLabel}
	unwrapper.Unwrap(&unwrapped, &view)
	p := o.search(&unwrapped, depth)
	p.found = append(p.found, o.search(&unwrapper.Aside, depth).found...)
	dumps := o.read(&view)
	for dump := range new(decode.Dump).Each(view.Text) {
		if depth < decode.MaxDepth {
			for _, c := range o.scan(dump.Text, depth+1) {
				dumps.addRows(dump, c, 0, len(view.Text))
			}
		}
	}
	if p.found = append(p.found, dumps.found...); len(view.Ambiguous) == 0 {
		return p.found
	}
	// What may not have been an escape is read again as it stands.
	raw.Set(text)
	undecoded := o.read(&raw)
	for i := range int32(len(o.regexps)) {
		undecoded.begin(i)
		for _, at := range view.Ambiguous {
			undecoded.tryAmbiguous(int(at))
		}
	}
	return append(p.found, undecoded.found...)
}

func (p *pass) openRuns(depth int) {
	var opened decode.Opened
	text := p.view.Text
	for at := 0; at < len(text); at++ {
		start := at
		at = ascii.Skip(text, at, len(text), decode.IsEncoded)
		if at-start < sieve.MinEncoded || !opened.OpenHex(text, start, at) && !opened.OpenBase64(text, start, at) {
			continue
		}
		if depth < decode.MaxDepth {
			for _, c := range p.oracle.scan(opened.Text, depth+1) {
				from, to := opened.Span(c.start, c.end)
				c.extent = max(c.extent, to-from)
				p.add(c, from, to)
			}
		} else if len(bytes.Trim(opened.Text, string(opened.Text[:1]))) > 0 {
			p.refuse(opened.Span(0, len(opened.Text)))
		}
		at = max(at, opened.End-1)
	}
}

// matches returns the submatch offsets of a rule's pattern at each offset at which it matches.
func (o *oracle) matches(i int32, wide string) map[int][]int {
	all := map[int][]int{}
	for from := 0; o.rule(i).Pattern != "" && from < len(wide); {
		loc := o.regexps[i].FindStringSubmatchIndex(wide[from:])
		if loc == nil {
			break
		}
		next := from + loc[0] + 1
		for k := range loc {
			if loc[k] >= 0 {
				loc[k] = len([]rune(wide[:from+loc[k]]))
			}
		}
		all[loc[0]] = loc
		for from = next; from < len(wide) && wide[from]&0xC0 == 0x80; {
			from++
		}
	}
	return all
}

// splitsWord reports whether an offset lies between two letters or digits that were neighbours in the original.
func (p *pass) splitsWord(at int) bool {
	return ascii.IsAlnum(ascii.At(p.view.Text, at-1)) && ascii.IsAlnum(ascii.At(p.view.Text, at)) && !p.view.Seam(at)
}

// try runs the rule at one offset.
func (p *pass) try(at, key, keyEnd int) {
	if at < p.resume || at >= len(p.view.Text) || p.splitsWord(at) {
		return
	}
	if p.r.Finder != "" && p.r.Admits(p.view.Text[at:]) { // a shape means no more than its first bytes
		p.callFinder(at, at, key, keyEnd)
	} else if loc := p.matches[at]; loc != nil && !p.splitsWord(loc[1]) {
		p.accept(loc, key, keyEnd)
	}
}

func (p *pass) callFinder(start, end, key, keyEnd int) {
	if start >= p.resume {
		p.resume = max(p.resume, p.r.FinderFunc()(p.prepare(p.i, start, end, key, keyEnd)))
	}
}

// tryAt runs the rule if its trigger stands at an offset.
func (p *pass) tryAt(at int) {
	r, text := p.r, p.view.Text
	switch {
	case r.Trigger == patterns.Context || r.Alphabet == nil:
		p.tryWords(at)
	case r.Trigger == patterns.Prefix:
		k := p.prefixAt(at)
		if k < 0 || !inBlob(text, at+int(r.Keywords[k].Offset)) {
			p.tryPrefix(at, k >= 0)
		}
	case r.Trigger == patterns.Words:
		if beginsPhrase(text, at) && r.Admits(text[at:]) {
			p.callFinder(at, at, at, at)
		}
	case r.Trigger == patterns.Number && (!isNumber(text, at) || isInNumber(text, at) || inBlob(text, at)):
	case r.Trigger == patterns.Run && (ascii.Skip(text, at, sieve.RunLen, ascii.IsAlnum) < at+sieve.RunLen || inBlob(text, at)):
	case r.Trigger == patterns.Inside && p.matches[at] != nil && onlyInBlob(r, text, p.lower, at, p.matches[at][1]):
	default:
		p.try(at, at, at)
	}
}

// tryWords runs a rule around each of its context words, or of its finder's keywords, that stands at an offset.
func (p *pass) tryWords(at int) {
	text := p.view.Text
	for _, k := range p.r.Keywords {
		end := at + len(k.Text)
		switch {
		case k.Text[0] != p.lower[at] || !bytes.HasPrefix(p.lower[at:], []byte(k.Text)) || accident(k, text, at):
		case !k.Anywhere && !word.Begins(text, at) && !p.view.Seam(at), k.Whole && !word.Ends(text, end):
		case p.r.Alphabet == nil:
			p.tryHeading(p.i, at, end)
			p.callFinder(at, end, at, end)
		default:
			p.tryHeading(p.i, at, end)
			for near := at - p.r.Reach; near <= end+p.r.Reach; near++ {
				p.try(near, at, end)
			}
		}
	}
}

// searchCell runs a rule on a text that ends with the cell.
func (p *pass) searchCell(rule int32, cell tabular.Cell) {
	p.begin(rule)
	whole := p.view.Text
	p.view.Text = whole[:cell.End]
	p.matches = p.oracle.matches(rule, string([]rune(p.wide)[:cell.End]))
	for at := cell.Start; at < cell.End; at++ {
		p.try(at, cell.Start, cell.Start)
	}
	p.view.Text = whole
}

// prefixAt returns the keyword with which a match at an offset would begin, or -1.
func (p *pass) prefixAt(at int) int {
	return slices.IndexFunc(p.r.Keywords, func(k patterns.Keyword) bool {
		return bytes.HasPrefix(p.lower[min(at+int(k.Offset), len(p.lower)):], []byte(k.Text))
	})
}

func (p *pass) tryAmbiguous(at int) {
	if p.r.Trigger == patterns.Number && p.view.Text[at-1] == '%' && digitsIn(p.view.Text, at) >= sieve.NumberDigits {
		p.try(at, at, at)
	}
	for _, k := range p.r.Keywords {
		if p.r.Trigger == patterns.Prefix && bytes.HasPrefix(p.lower[at:], []byte(k.Text)) {
			p.tryPrefix(at-int(k.Offset), true)
		}
	}
}

// tryPrefix runs a rule at an offset, and again on the token there joined with the lines that continue it.
func (p *pass) tryPrefix(at int, hasKeyword bool) {
	if at < p.resume || p.splitsWord(at) {
		return
	}
	before, r := len(p.found), p.r
	p.try(at, at, at)
	if !hasKeyword || r.Finder != "" || r.Category != patterns.Credential || !p.isBuiltin(p.i) ||
		r.Alphabet.Has('\n') || decode.IsEncoded(ascii.At(p.view.Text, at-1)) {
		return
	}
	joined := p.joinLines(at, len(p.found) > before)
	if len(joined.Edits) == 1 {
		return
	}
	token := p.oracle.read(joined)
	token.begin(p.i)
	token.try(0, 0, 0)
	for _, c := range token.found {
		p.resume = max(p.resume, c.end)
		p.add(c, c.start, c.end)
	}
}

func (p *pass) joinLines(start int, complete bool) *decode.View {
	text, shortest := p.view.Text, 0
	for _, step := range p.r.FirstBytes {
		shortest += step.Count
	}
	var joined decode.View
	end := ascii.Skip(text, start, decode.MaxWrappedLine, p.r.Alphabet.Has)
	joined.Join(text, start, end)
	for next := decode.NextLine(text, end); next >= 0 && len(joined.Text) < p.r.MaxLen; next = decode.NextLine(text, end) {
		end = ascii.Skip(text, next, decode.MaxWrappedLine, p.r.Alphabet.Has)
		anotherToken := slices.ContainsFunc(p.builtin, func(r patterns.Rule) bool {
			return r.Trigger == patterns.Prefix && r.Admits(text[next:]) &&
				slices.ContainsFunc(r.Keywords, func(k patterns.Keyword) bool { return ascii.Has(text, next, k.Text) })
		})
		if anotherToken || !decode.Continues(joined.Text, text[next:end], text[end:], complete) {
			break
		}
		joined.Append(text, next, end)
		complete = len(joined.Text) >= shortest
	}
	return &joined
}

func digitsIn(text []byte, at int) int {
	return ascii.Count(ascii.Span(text, at, sieve.NumberSpan), ascii.IsDigit)
}

func isNumber(text []byte, at int) bool {
	return ascii.IsAlnum(text[at]) && digitsIn(text, at) >= sieve.NumberDigits
}

func isInNumber(text []byte, at int) bool {
	return ascii.Among(ascii.At(text, at-1), ".-") && ascii.IsDigit(ascii.At(text, at-2))
}

// onlyInBlob reports whether a match holds keywords, and each of them is taken for an accident.
func onlyInBlob(r *patterns.Rule, text, lower []byte, start, end int) (some bool) {
	for at := start; at < end; at++ {
		for _, k := range r.Keywords {
			if bytes.HasPrefix(lower[at:], []byte(k.Text)) {
				if !accident(k, text, at) {
					return false
				}
				some = true
			}
		}
	}
	return some
}

func accident(k patterns.Keyword, text []byte, at int) bool {
	return inBlob(text, at) && (!k.Anywhere || !endsSoon(text[at:]))
}

func beginsPhrase(text []byte, at int) bool {
	letter := func(i int) bool { return i < len(text) && ascii.IsLower(text[i]|0x20) }
	inside := func(i int) bool {
		return i >= 0 && i < len(text) && (ascii.IsLower(text[i]) || !letter(i) && letter(i+1) && letter(i+2) && letter(i+3))
	}
	gaps := 0
	for i := at; i < at+sieve.PhraseSpan && inside(i) && !inside(at-1); i++ {
		if !letter(i) {
			gaps++
		}
	}
	return gaps >= sieve.PhraseWords-1
}

func endsSoon(text []byte) bool {
	return len(text) < sieve.BlobLen || slices.ContainsFunc(text[:sieve.BlobLen], func(b byte) bool { return !decode.IsEncoded(b) })
}

func inBlob(text []byte, at int) bool {
	run, capitals := 0, 0
	for ; run < min(at, 2*sieve.BlobLen) && decode.IsEncoded(text[at-1-run]); run++ {
		if ascii.IsUpper(text[at-1-run]) {
			capitals++
		}
	}
	return run >= sieve.BlobLen && capitals >= sieve.BlobCapitals
}

func (p *pass) accept(loc []int, key, keyEnd int) {
	r := p.r
	start, end := loc[0], loc[1]
	if len(loc) > 2 && loc[2] >= 0 {
		start, end = loc[2], loc[3]
	}
	m := p.prepare(p.i, start, end, key, keyEnd)
	if start == end {
		return
	}
	if r.Check != "" && !r.CheckFunc()(m) {
		if r.Trigger == patterns.Prefix {
			p.resume = max(p.resume, loc[1])
		}
		return
	}
	p.resume = max(p.resume, loc[1]+m.End-end, loc[0]+1)
	isSecret := r.Category == patterns.Credential || r.Category == patterns.PrivateKey
	if !isSecret || !secret.Placeholder(m.Value()) || slices.Contains(r.Samples, string(m.Value())) {
		p.Report(m.Start, m.End, m.Trait)
	}
}

// A span is a finding without its text.
type span struct {
	Rule       string
	Start, End int
	Trait      match.Trait
}

func spans(findings []Finding) (all []span) {
	for _, f := range findings {
		all = append(all, span{f.Rule.ID, f.Start, f.End, f.Trait})
	}
	return all
}

// copies compares each spelling of each found value at every offset that has no finding which is as long.
func (o *oracle) copies(text []byte, found []candidate) (copies []candidate) {
	var m memory
	sortCandidates(found)
	merged := o.merge(nil, found)
	for i := range merged {
		m.learn(o.program, &merged[i])
	}
	var view, unwrapped decode.View
	view.Unescape(text, &o.escapeStarts)
	unwrapper := decode.Unwrapper{HoldsKeyword: o.hasLabel}
	unwrapper.Unwrap(&unwrapped, &view)
	for _, v := range []*decode.View{&unwrapped, &unwrapper.Aside} {
		p := o.read(v)
		for _, s := range m.spellings {
			for at := range v.Text {
				end := at + len(s.text)
				if !bytes.HasPrefix(v.Text[at:], []byte(s.text)) || !p.standsAlone(at, end) {
					continue
				}
				from, _ := v.Span(at, end)
				if !slices.ContainsFunc(merged, func(c candidate) bool { return c.start <= from && from < c.end && !m.mayBegin(c.written) }) {
					p.add(candidate{rule: s.rule, value: s.value, written: s.text, isCopy: true}, at, end)
				}
			}
		}
		copies = append(copies, p.found...)
	}
	return copies
}

func (o *oracle) findings(text []byte) (all []span) {
	found := o.scan(text, 0)
	found = append(found, o.copies(text, found)...)
	sortCandidates(found)
	for _, c := range o.merge(nil, found) {
		all = append(all, span{o.rule(c.rule).ID, c.start, c.end, c.trait})
	}
	return all
}

var oracleScanner = sync.OnceValue(func() *Scanner { return New(theOracle().Config) })

var templates = sync.OnceValue(func() []string {
	specs, err := patterns.Specs()
	if err != nil {
		panic(err)
	}
	all := []string{"AB-<<\\d{3,5}>>", "Ticket #<<\\d{4}>>", "$$<<[a-f]{5}>>", "grün<<\\d{2}>>"}
	for _, spec := range specs {
		all = slices.Concat(all, spec.Examples, spec.Misses)
	}
	return all
})

// sample returns examples and near misses of the rules, some damaged or
// disguised, with all kinds of things between them.
func sample(rng *rand.Rand, pieces int) []byte {
	glue := []string{" ", "\n", "\r\n", ", ", "", "_", "-", ".", "=", `"`, `\n`, `\"`, "%20", "&amp;", "\x00", "\xff", "\u200b", "\x1b[1m", "密", "é", "x", "7", " the "}
	var text []byte
	for range pieces {
		e, err := patterns.Expand(templates()[rng.IntN(len(templates()))], rng.Uint64())
		if err != nil {
			panic(err)
		}
		s, cut := e.Text, rng.IntN(len(e.Text)+1)
		switch rng.IntN(14) {
		case 0:
			s = s[:cut]
		case 1:
			s = s[:cut] + glue[rng.IntN(len(glue))] + s[cut:]
		case 2:
			s = base64.StdEncoding.EncodeToString([]byte(s))
		case 3:
			s = hex.EncodeToString([]byte(s))
		case 4:
			s = url.PathEscape(s)
		case 5:
			s = strconv.QuoteToASCII(s)
		case 6:
			s = strings.ToUpper(s)
		case 7:
			s = "\n" + prefixed(prefixes[rng.IntN(len(prefixes))], s+"\nmore\n")
		}
		text = append(append(text, s...), glue[rng.IntN(len(glue))]...)
	}
	return text
}

func requireOracle(t *testing.T, text []byte) int {
	t.Helper()
	got, err := oracleScanner().Scan(t.Context(), text)
	require.NoError(t, err)
	require.Equal(t, theOracle().findings(text), spans(got), "%q", text)
	return len(got)
}

func TestFastPathEqualsOracle(t *testing.T) {
	rng, found := rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		found += requireOracle(t, sample(rng, 1+rng.IntN(6)))
	}
	require.Greater(t, found, 200)
	requireOracle(t, sample(rng, 350)) // long enough for several tiles, and for the tables of shapes
}

func FuzzFastPathEqualsOracle(f *testing.F) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		f.Add(sample(rng, 2))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		requireOracle(t, text[:min(len(text), 2000)])
	})
}
