package detect

import (
	"time"

	"github.com/turnveto/turnveto/detect/internal/decode"
	"github.com/turnveto/turnveto/detect/internal/values"
	"github.com/turnveto/turnveto/detect/internal/word"
	"github.com/turnveto/turnveto/internal/sieve"
	"github.com/turnveto/turnveto/patterns"
)

// A worker is the scratch space of one scan.
type worker struct {
	reporter
	depth int     // layers of base64 and hex around the text
	inner *worker // for the next layer

	unescaped   *decode.View // the block after Unescape
	decoded     decode.View  // and then after Unwrap
	raw, joined decode.View
	unwrapper   decode.Unwrapper
	opened      decode.Opened
	dump        decode.Dump
	marks       sieve.Marks
	ids, hits   []int32
	packed      packed
	stretches   []values.Stretch

	// Each rule remembers how far it has read, which keeps a scan linear. These
	// offsets have epoch added, which grows with each view, so that nothing has to be cleared.
	epoch    int
	failed   []int // by rule: RE2 has read up to here and found nothing
	progress []int // by rule: it need not be tried again before this

	// Found values: those of Seeking, of earlier parts, of this input, and of this block past the limits.
	given, inherited, learned, overflow *memory
	lastLearned                         int // the offset of the last block that added to learned
	recaller                            recaller

	limit       int                              // on the findings of a slice; 0 for none
	shapesTried int                              // places at which rules with no keyword have been tried
	window      []byte                           // what RE2 is given, when that is not a slice of the text
	pending     []candidate                      // found in earlier blocks and not yet merged
	spent       map[*patterns.Rule]time.Duration // nil except in a profile
}

func newWorker(p *program, depth int) *worker {
	w := &worker{depth: depth, unescaped: new(decode.View), learned: new(memory), overflow: new(memory), progress: make([]int, len(p.compiled)), failed: make([]int, len(p.compiled))}
	w.program, w.packed.program, w.unwrapper.HoldsKeyword = p, p, p.holdsKeyword
	return w
}

// read makes v the view that rules see, and has each start from its beginning.
func (w *worker) read(v *decode.View) {
	w.epoch += 1 << 21 // more than a block, its margins and a rule's reach
	w.setView(v)
}

// release lets go of the caller's text and of what was found in it.
func (w *worker) release() {
	w.unescaped.Set(nil)
	w.decoded.Set(nil)
	w.raw.Set(nil)
	w.match.Text, w.packed.text = nil, nil
	w.tables.reset(nil)
	clear(w.found)
	w.recaller.sets = nil
	if w.inherited = nil; w.learned.spellings != nil {
		w.learned, w.overflow = new(memory), new(memory)
	}
}

// scan returns what the triggers in text[from:to] lead to, in no order. The
// result is valid until the next call.
func (w *worker) scan(text []byte, from, to int) []candidate {
	w.found = w.found[:0]
	w.decode(text)
	if aside := &w.unwrapper.Aside; len(aside.Text) > 0 {
		w.read(aside)
		w.search(aside.Offset(from), aside.Offset(to))
	}
	w.read(&w.decoded)
	w.resumeTables()
	w.search(w.decoded.Offset(from), w.decoded.Offset(to))
	w.readTables(w.decoded.Offset(from), w.decoded.Offset(to), w.searchCell)
	w.openDumps(w.unescaped, w.unescaped.Offset(from), w.unescaped.Offset(to))
	if len(w.unescaped.Edits) > 0 {
		w.raw.Set(text)
		w.read(&w.raw)
		w.searchUndecoded(from, to)
	}
	return w.found
}

// decode makes the views of a block.
func (w *worker) decode(text []byte) {
	w.unescaped.Unescape(text, &w.escapeStarts)
	w.unwrapper.InTable = w.tables.inPlainTable()
	w.unwrapper.Unwrap(&w.decoded, w.unescaped)
}

// isBoundary reports whether a match may begin or end at an offset.
func (w *worker) isBoundary(at int) bool { return !word.Splits(w.view.Text, at) || w.view.Seam(at) }

// beginsWord reports whether a keyword may begin at an offset.
func (w *worker) beginsWord(at int) bool { return word.Begins(w.view.Text, at) || w.view.Seam(at) }
