package detect

// This file applies rules to the columns of tables. A rule's keyword in a
// header ties the rule to that column. Once a block has been searched, the rule
// is offered each cell below, and a table that is still open goes on in the
// next block.

import (
	"bytes"
	"slices"
	"sort"

	"github.com/turnveto/turnveto/detect/internal/decode"
	"github.com/turnveto/turnveto/internal/grow"
	"github.com/turnveto/turnveto/patterns"
	"github.com/turnveto/turnveto/patterns/ascii"
	"github.com/turnveto/turnveto/patterns/match"
	"github.com/turnveto/turnveto/patterns/tabular"
)

const (
	// maxNested is how many tables are read to their ends over the same text.
	// A row may be mistaken for a header, so a new table does not end an old one.
	maxNested   = 2
	maxDeclared = 64 // tables of SQL whose columns are remembered
)

// A table is a header, the rules that its columns call for, and the rows that are still to be read.
type table struct {
	header  []tabular.Cell // nil once the block that held it has gone
	start   int            // of the header, or -1
	names   []string
	columns []column // in order
	rows    tabular.Rows
	sqlName string
	plain   bool // it is carried, and its last row had no line prefix

	// HeadingOver notes the position before each row that it has passed.
	visited []tabular.Rows
}

// A column is one that a rule reads.
type column struct {
	index int
	rule  int32
	// If both are nil, the rule's pattern is run on the cell.
	judge    func(*match.Match)
	judgeRow func(*match.Match, []tabular.Cell)
}

// carriedTables is what a text says about the tables in the text after it. It is never changed once made.
type carriedTables struct {
	open     []table // the offsets of their rows are in the original, from the start of the input
	declared []table // by CREATE TABLE, for an INSERT that names no columns
}

// tables is a scan's state for reading tables.
type tables struct {
	view   *decode.View // the decoded block; no other view is read as tables
	finder tabular.Finder
	found  []*table // in this block, in order
	search cellSearch
	cells  []tabular.Cell
	cached visit        // the row whose cells those are
	after  tabular.Rows // the position after that row
	sorted int          // how many of the reporter's candidates were found before the rows were read, and are in order

	base    int           // offset of the block's text in the input
	carried carriedTables // from the last block to the next
	part    *Part         // of the input, or nil
}

// A visit is one of the rows that a table has visited.
type visit struct {
	table *table
	row   int
}

// A cellSearch runs a rule's pattern on a cell.
type cellSearch func(rule int32, cell tabular.Cell)

// searchCell is the worker's cellSearch. To the pattern, the text ends with the cell.
func (w *worker) searchCell(rule int32, cell tabular.Cell) {
	whole := w.view.Text
	w.view.Text, w.progress[rule], w.failed[rule] = whole[:cell.End], 0, 0
	w.tryRange(rule, cell.Start, cell.End, cell.Start, cell.Start)
	w.view.Text = whole
}

// reset starts on a new input.
func (ts *tables) reset(part *Part) {
	clear(ts.found)
	ts.finder.Reset(tabular.Text{})
	ts.base, ts.carried, ts.part = 0, carriedTables{}, part
	if part != nil {
		ts.carried = part.before
	}
}

// isOpen reports whether the next block begins in a table.
func (ts *tables) isOpen() bool { return len(ts.carried.open) > 0 }

// inPlainTable reports whether the next block begins in a table whose lines have no prefix.
func (ts *tables) inPlainTable() bool {
	return slices.ContainsFunc(ts.carried.open, func(t table) bool { return t.plain })
}

// resumeTables starts a block with the tables that the last one left open.
func (w *reporter) resumeTables() {
	ts := &w.tables
	ts.finder.Reset(tabular.Text{Bytes: w.view.Text, Origin: w.view})
	ts.view, ts.found, ts.cached = w.view, ts.found[:0], visit{}
	for _, t := range ts.carried.open {
		t.rows.At = w.view.Offset(max(t.rows.At-ts.base, 0))
		ts.found = append(ts.found, &t)
	}
}

// tryHeading ties a rule to the column, if there is one, whose heading holds the rule's keyword.
func (w *reporter) tryHeading(rule int32, key, keyEnd int) {
	ts, r := &w.tables, w.program.rule(rule)
	if w.view != ts.view || !r.MayHead(w.view.Text, key, keyEnd) {
		return
	}
	t := ts.headedAt(key)
	if t == nil {
		found := ts.finder.Find(key, keyEnd)
		if found == nil || found.List && r.Category == patterns.Credential {
			return // the finders of secrets read lists themselves
		}
		t = ts.add(found)
	}
	index := slices.IndexFunc(t.header, func(c tabular.Cell) bool { return c.Start <= key && keyEnd <= c.End })
	if index < 0 || !tabular.IsName(t.header[index].In(&ts.finder.Text)) ||
		slices.ContainsFunc(t.columns, func(c column) bool { return c.rule == rule && (c.index == index || c.judgeRow != nil) }) {
		return
	}
	c := column{index: index, rule: rule}
	if r.ReadsRows() {
		c.judgeRow = r.OpenRows(t.names)
	} else if r.Finder != "" {
		text, cell := w.view.Text, t.header[index]
		c.judge = r.OpenColumn(match.Heading{
			Text: text[cell.Start:cell.End], KeyStart: key - cell.Start, KeyEnd: keyEnd - cell.Start,
			Header: text[t.start:t.header[len(t.header)-1].End],
		})
	}
	if r.Finder != "" && c.judge == nil && c.judgeRow == nil {
		return
	}
	at := sort.Search(len(t.columns), func(i int) bool { return t.columns[i].index > index })
	t.columns = slices.Insert(slices.Clip(t.columns), at, c)
}

// upTo returns the tables that begin at or before an offset.
func (ts *tables) upTo(offset int) []*table {
	return ts.found[:sort.Search(len(ts.found), func(i int) bool { return ts.found[i].start > offset })]
}

// headedAt returns the known table whose header holds an offset, or nil.
func (ts *tables) headedAt(offset int) *table {
	if before := ts.upTo(offset); len(before) > 0 {
		if t := before[len(before)-1]; t.header != nil && offset < t.header[len(t.header)-1].End {
			return t
		}
	}
	return nil
}

// add puts a table among those of the block.
func (ts *tables) add(found *tabular.Table) *table {
	t := &table{header: found.Header, start: found.Header[0].Start, rows: found.Rows, sqlName: found.Name}
	for _, c := range found.Header {
		t.names = append(t.names, string(c.In(&ts.finder.Text)))
	}
	ts.found = slices.Insert(ts.found, len(ts.upTo(t.start)), t)
	return t
}

// InHeader implements match.Tables.
func (w *reporter) InHeader(i int) bool {
	return w.view == w.tables.view && w.tables.headedAt(i) != nil
}

// HeadingOver implements match.Tables.
func (w *reporter) HeadingOver(start, end int) string {
	ts := &w.tables
	if w.view != ts.view {
		return ""
	}
	if name, inTable := ts.headingOver(start, end); inTable {
		return name
	}
	for found := range ts.finder.Above(start) {
		if ts.headedAt(found.Header[0].Start) == nil {
			ts.add(found)
		}
	}
	name, _ := ts.headingOver(start, end)
	return name
}

// headingOver looks for a cell in the known tables, and reports whether one of them has a row there.
func (ts *tables) headingOver(start, end int) (name string, inTable bool) {
	before := ts.upTo(start)
	for _, t := range slices.Backward(before[max(len(before)-maxNested-1, 0):]) {
		cells := ts.rowAt(t, start)
		if len(cells) == 0 || start < cells[0].Start || start >= cells[len(cells)-1].End {
			continue
		}
		k := sort.Search(len(cells), func(i int) bool { return cells[i].End > start })
		if cell := cells[k]; cell.Start == start && (cell.End == end || string(ts.finder.Bytes[end:max(end, cell.End)]) == ".0") {
			name = t.names[k]
		}
		return name, true
	}
	return "", false
}

// rowAt returns the cells of the last row of a table that begins at or before an offset.
func (ts *tables) rowAt(t *table, offset int) []tabular.Cell {
	if t.visited == nil {
		t.visited = append(t.visited, t.rows)
	}
	for rows, ok := t.visited[len(t.visited)-1], true; ok && !rows.Done && rows.At <= offset; rows = ts.after {
		ok = ts.split(visit{t, len(t.visited) - 1}, offset)
		t.visited = grow.Append(t.visited, ts.after)
	}
	k := len(t.visited) - 2 // nearly always the row that is asked for
	if k < 0 || t.visited[k].At > offset || t.visited[k+1].At <= offset {
		k = sort.Search(len(t.visited), func(i int) bool { return t.visited[i].At > offset }) - 1
	}
	if k < 0 {
		return nil
	}
	if ts.cached != (visit{t, k}) {
		ts.split(visit{t, k}, offset)
	}
	return ts.cells
}

// split puts in ts.cells those of a visited row, and reports whether that begins at or before an offset.
func (ts *tables) split(v visit, offset int) (ok bool) {
	ts.after, ts.cached = v.table.visited[v.row], v
	if ts.cells, ok = ts.after.Next(&ts.finder.Text, offset+1, ts.cells); !ok {
		ts.cells = ts.cells[:0]
	}
	return ok
}

// readTables offers each rule the cells of its columns, in the rows that begin between two offsets of the view.
func (w *reporter) readTables(from, to int, search cellSearch) {
	ts := &w.tables
	ts.search = search
	declared := ts.declare(from, to)
	if len(ts.found) == 0 && ts.part == nil {
		ts.carried = carriedTables{declared: declared}
		return
	}
	sortCandidates(w.found)
	ts.sorted = len(w.found)
	if cut := ts.part.cut() - ts.base; cut >= 0 && w.view.Offset(cut) >= from && w.view.Offset(cut) < to {
		ts.part.after = carriedTables{w.readRows(w.view.Offset(cut), ts.base+cut), declared}
	}
	ts.carried = carriedTables{w.readRows(to, 0), declared}
}

// declare finds the INSERTs between two offsets into tables that have been
// declared with a column of interest, and returns all such declarations.
func (ts *tables) declare(from, to int) []table {
	declared := ts.carried.declared
	for _, t := range ts.found {
		if t.sqlName != "" && len(t.columns) > 0 {
			declared = append(slices.Clip(declared[max(len(declared)-maxDeclared+1, 0):]), t.carry(0))
		}
	}
	for len(declared) > 0 && from < to {
		var name string
		name, from = ts.finder.Insert(from, to)
		for _, t := range slices.Backward(declared) {
			if t.sqlName == name {
				t.start, t.rows, t.sqlName = min(from, to), tabular.Values(from, len(t.names)), ""
				ts.found = slices.Insert(ts.found, len(ts.upTo(t.start)), &t)
				break
			}
		}
	}
	return declared
}

// carry returns the table without what refers to the block, and with its rows at another offset.
func (t *table) carry(at int) table {
	c := table{start: -1, names: t.names, columns: t.columns, rows: t.rows, sqlName: t.sqlName}
	c.rows.At = at
	return c
}

// readRows reads the rows that begin before an offset of the view. It returns the
// tables that go on, with their offsets counted from one of the input.
func (w *reporter) readRows(to, origin int) (open []table) {
	ts := &w.tables
	var ends []int // of the tables that reach past the start of the current one
	all := ts.upTo(to)
	for k, t := range all {
		ends = slices.DeleteFunc(ends, func(end int) bool { return end <= t.start })
		limit := to
		if len(ends) >= maxNested && k+1 < len(all) {
			limit = all[k+1].start
		}
		if len(t.columns) == 0 && t.visited == nil && t.start >= 0 {
			continue // no rule has a use for it
		}
		w.readColumns(t, limit)
		if !t.rows.Done && limit == to {
			open = append(open, t.carry(ts.base+w.originalOffset(t.rows.At)-origin))
			open[len(open)-1].plain = !w.view.PrefixBefore(ascii.LineStart(w.view.Text, min(t.rows.At, len(w.view.Text)), marginBefore))
		} else {
			t.rows.Done = true
		}
		ends = append(ends, t.rows.At)
	}
	return open
}

// originalOffset returns where the original of the view's text goes on at an offset.
func (w *reporter) originalOffset(at int) int {
	if at == 0 {
		return 0
	}
	_, end := w.view.Span(at-1, at)
	return end
}

// readColumns offers the rules their cells in the rows of one table that begin before an offset.
func (w *reporter) readColumns(t *table, limit int) {
	ts := &w.tables
	for ok := true; ok; {
		ts.cells, ok = t.rows.Next(&ts.finder.Text, limit, ts.cells)
		for k := 0; ok && k < len(t.columns); k++ {
			c := t.columns[k]
			cell := ts.cells[c.index]
			switch {
			case c.judgeRow != nil:
				c.judgeRow(w.prepare(c.rule, cell.Start, cell.End, cell.Start, cell.Start), ts.cells)
			case cell.Start == cell.End || bytes.EqualFold(cell.In(&ts.finder.Text), []byte(t.names[c.index])): // the header, repeated
			case w.isFoundAsFormat(c.rule, cell):
			case c.judge != nil:
				c.judge(w.prepare(c.rule, cell.Start, cell.End, cell.Start, cell.Start))
			default:
				ts.search(c.rule, cell)
			}
		}
	}
}

// isFoundAsFormat reports whether a cell need not be offered to a rule for labelled numbers, because a format has matched all of it.
func (w *reporter) isFoundAsFormat(rule int32, cell tabular.Cell) bool {
	if !w.yieldsToFormat(rule) || w.program.rule(rule).Category.IsSecret() {
		return false
	}
	start, end := w.view.Span(cell.Start, cell.End)
	sorted := w.found[:w.tables.sorted]
	i := sort.Search(len(sorted), func(i int) bool { return sorted[i].start >= start })
	return i < len(sorted) && sorted[i].start == start && sorted[i].end >= end && w.isFormat(sorted[i].rule)
}
