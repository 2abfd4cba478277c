package detect

// A block depends on those before it only through the tables that they leave
// open, and few do. So a second core scans every other block of a long text as
// if there were none, and its work is thrown away when there is one. Inside
// a table it scans the next block while the first core merges the findings of the last.

import (
	"context"
	"runtime"
)

// minParallel is the length of the shortest text that repays a second worker's fresh memory, in bytes.
const minParallel = blockLen * 7 / 4

// A secondWorker scans a block ahead of the worker that has the input.
type secondWorker struct {
	*worker
	done chan any // gives what the scan panicked with, or nil; it is itself nil while the second worker is idle

	knewTables bool // it was given the tables that are open, and did not assume that there are none
}

// scanSlice returns the findings in a text, on two cores if it may use them.
func (s *Scanner) scanSlice(ctx context.Context, text []byte, parallel bool) ([]Finding, error) {
	w, in := s.start(), &input{buf: text, eof: true}
	if parallel && len(text) >= minParallel && runtime.GOMAXPROCS(0) > 1 {
		in.second = &secondWorker{worker: s.start()}
	}
	all, err := w.scanAll(ctx, in)
	if in.second != nil {
		in.second.wait()
		s.finish(in.second.worker)
	}
	s.finish(w)
	return all, err
}

// scanBlock is scan for the next block of an input.
func (w *worker) scanBlock(in *input, b block) {
	s := in.second
	if s != nil && s.wait() && s.holdsAfter(w.tables.carried) {
		w.takeBlock(s.worker)
	} else {
		if s != nil && !w.tables.isOpen() {
			s.beginAfter(in, b, carriedTables{})
		}
		w.tables.base = b.base
		w.scan(b.text, b.from, b.to)
	}
	if s != nil && w.tables.isOpen() {
		s.wait() // what it may have begun is of no use
		s.beginAfter(in, b, w.tables.carried)
	}
}

// holdsAfter reports whether the second worker's block is as it would be after some tables.
func (s *secondWorker) holdsAfter(tables carriedTables) bool {
	return s.knewTables || len(tables.open) == 0 && (len(tables.declared) == 0 || !s.sawSQL())
}

// beginAfter starts the block after b, if there is one.
func (s *secondWorker) beginAfter(in *input, b block, tables carriedTables) {
	if !b.isLast {
		next, _ := in.block(b.base + b.to) // only a stream can fail
		s.begin(next, tables)
	}
}

// takeBlock leaves w as if it had scanned the block that another just has.
func (w *worker) takeBlock(other *worker) {
	w.found, other.found = other.found, w.found
	w.unescaped, other.unescaped = other.unescaped, w.unescaped
	w.decoded, other.decoded = other.decoded, w.decoded
	w.unwrapper.Aside, other.unwrapper.Aside = other.unwrapper.Aside, w.unwrapper.Aside
	w.tables.carried.open = other.tables.carried.open
	if declared := other.tables.carried.declared; len(declared) > 0 {
		w.tables.carried.declared = declared
	}
}

// sawSQL reports whether the second worker's block declares a table or inserts into one.
func (s *secondWorker) sawSQL() bool {
	size := len(s.decoded.Text)
	name, rows := s.tables.finder.Insert(0, size)
	return len(s.tables.carried.declared) > 0 || name != "" || rows != size
}

func (s *secondWorker) begin(b block, tables carriedTables) {
	done := make(chan any, 1)
	s.done, s.knewTables = done, len(tables.open) > 0
	go func() {
		defer func() { done <- recover() }()
		s.tables.reset(nil)
		s.tables.base, s.tables.carried = b.base, tables
		s.scan(b.text, b.from, b.to)
	}()
}

// wait reports whether the second worker was busy. It passes a panic on to the caller's goroutine, which may recover from it.
func (s *secondWorker) wait() (wasBusy bool) {
	if s.done == nil {
		return false
	}
	if failure := <-s.done; failure != nil {
		panic(failure)
	}
	s.done = nil
	return true
}
