package detect

// A text is scanned in blocks on a fixed grid, so that where a stream's reads
// are cut cannot matter. A block owns the keywords and other triggers that lie
// in it, and its rules may look into a margin on each side.

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/turnveto/turnveto/patterns/match"
)

// Sizes in bytes of the original. The margins allow for escapes.
const (
	blockLen     = 256 << 10 // small enough for the second-level cache
	marginBefore = 4 * match.MaxBefore
	marginAfter  = match.MaxLen * 3 / 2
)

// An input is a text, or the part of a stream that is still needed.
type input struct {
	r    io.Reader
	buf  []byte
	base int // offset of buf[0]
	eof  bool
	part *Part // nil unless the text is one

	second *secondWorker // or nil; only for a text that is all in memory

	counted, lines int // line breaks before offset counted
}

func (in *input) slice(from, to int) []byte { return in.buf[from-in.base : to-in.base] }

// window forgets what is before from, and returns the text up to to or its end.
func (in *input) window(from, to int) ([]byte, error) {
	if !in.eof && from > in.base {
		in.line(from)
		in.buf, in.base = in.buf[:copy(in.buf, in.buf[from-in.base:])], from
	}
	for want := to - in.base; !in.eof && len(in.buf) < want; {
		if len(in.buf) == cap(in.buf) {
			// A short stream never pays for a whole block.
			in.buf = slices.Grow(in.buf, min(max(16<<10, 4*len(in.buf)), marginBefore+want-len(in.buf)))
		}
		n, err := in.r.Read(in.buf[len(in.buf):min(cap(in.buf), want)])
		in.buf = in.buf[:len(in.buf)+n]
		if in.eof = errors.Is(err, io.EOF); err != nil && !in.eof {
			return nil, err
		}
	}
	return in.slice(from, min(to, in.base+len(in.buf))), nil
}

// A block is a stretch of an input, with its margins.
type block struct {
	text     []byte
	base     int // the offset of text in the input
	from, to int // what the block owns of text
	isLast   bool
}

// block returns the block that begins at an offset on the grid. The last one takes what is left.
func (in *input) block(start int) (block, error) {
	base, limit := max(start-marginBefore, 0), start+blockLen+marginAfter
	text, err := in.window(base, limit)
	if base+len(text) < limit {
		return block{text, base, start - base, len(text), true}, err
	}
	return block{text, base, start - base, start - base + blockLen, false}, err
}

// line returns the line of an offset, which must not be before an earlier one.
func (in *input) line(offset int) int {
	if offset > in.counted {
		in.lines += LineBreaks(in.buf, in.counted-in.base, offset-in.base)
		in.counted = offset
	}
	return in.lines + 1
}

// start returns a worker for a new input.
func (s *Scanner) start() *worker {
	w, ok := s.workers.Get().(*worker)
	if !ok {
		w = newWorker(s.program(), 0)
	}
	w.given, w.recaller.sets, w.limit = s.given, s.remembered, s.limit
	return w
}

// finish gives a worker back. After a panic its state is unknown, so this is never deferred.
func (s *Scanner) finish(w *worker) {
	w.release()
	s.workers.Put(w)
}

// stream runs a worker over an input. After each block it tells progress, if
// there is one, the offset before which no further finding will start.
func (s *Scanner) stream(ctx context.Context, in *input, found func(Finding) error, progress func(settled int) error) error {
	w := s.start()
	err := w.run(ctx, in, func(merged []candidate, settled int) error {
		for i := range merged {
			if err := found(w.finding(&merged[i], in)); err != nil {
				return err
			}
		}
		if progress == nil {
			return nil
		}
		return progress(settled)
	})
	s.finish(w)
	return err
}

// scanAll returns the findings of an input that is all in memory.
func (w *worker) scanAll(ctx context.Context, in *input) ([]Finding, error) {
	var blocks [][]candidate
	count := 0
	err := w.run(ctx, in, func(merged []candidate, _ int) error {
		if len(merged) > 0 {
			blocks, count = append(blocks, merged), count+len(merged)
		}
		if w.limit > 0 && count > w.limit {
			return ErrTooMany
		}
		return nil
	})
	all := w.findings(in, count, blocks...)
	if err != nil {
		return all, err
	}
	w.tables.reset(nil)
	return w.addCopies(w.learned, in.buf, w.lastLearned, all), nil
}

// run scans the input. After each block it gives emit the merged candidates that no later
// block can change, which are emit's to keep, and the offset before which no further one will start.
func (w *worker) run(ctx context.Context, in *input, emit func(merged []candidate, settled int) error) error {
	w.pending, w.lastLearned = w.pending[:0], 0
	w.tables.reset(in.part)
	trusted := in.part.wholeLines(in.buf)
	reported := 0 // the end of the last finding
	for start, last := 0, false; !last; start += blockLen {
		if err := ctx.Err(); err != nil {
			return err
		}
		b, err := in.block(start)
		if err != nil {
			return err
		}
		settled := b.base + b.to - marginBefore
		if last = b.isLast; last {
			settled = b.base + b.to
		}
		w.scanBlock(in, b)
		merged := w.settle(b, settled, trusted)
		// An earlier block may have seen the first of them too.
		for len(merged) > 0 && merged[0].end <= reported {
			merged = merged[1:]
		}
		if len(merged) > 0 {
			merged[0].start, reported = max(merged[0].start, reported), merged[len(merged)-1].end
		}
		if err := emit(merged, settled); err != nil {
			return err
		}
	}
	return nil
}

// settle merges the candidates of a block with those that are pending, and with the copies of
// all known values. It returns the groups that start before an offset, and leaves the rest pending.
func (w *worker) settle(b block, before int, trusted match.Span) []candidate {
	merge := func() (merged []candidate, ready, used int) {
		w.pending = slices.Grow(w.pending, len(w.found))
		for _, c := range w.found {
			w.pending = append(w.pending, c.moved(b.base))
		}
		w.found = w.found[:0]
		sortCandidates(w.pending)
		used = groupsBefore(w.pending, before)
		merged = w.merge(make([]candidate, 0, len(w.pending)), w.pending[:used])
		return w.merge(merged, w.pending[used:]), len(merged), used
	}
	merged, ready, used := merge()
	if w.spread(b, merged, trusted); len(w.found) > 0 {
		merged, ready, used = merge()
	}
	w.pending = slices.Delete(w.pending, 0, used)
	return merged[:ready]
}

// findings makes the findings of some lists of merged candidates, of which there are so many in all.
func (p *program) findings(in *input, count int, lists ...[]candidate) []Finding {
	all := slices.Grow([]Finding(nil), count)
	for _, merged := range lists {
		for i := range merged {
			all = append(all, p.finding(&merged[i], in))
		}
	}
	return all
}

// finding makes a finding of a merged candidate, which must not start before an earlier one.
func (p *program) finding(c *candidate, in *input) Finding {
	rule := p.rule(c.rule)
	return Finding{Rule: rule, Category: rule.Category, Start: c.start, End: c.end, Line: in.line(c.start), Trait: c.trait, Copy: c.isCopy, from: c}
}
