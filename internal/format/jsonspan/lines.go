package jsonspan

import "bytes"

// FitLines is Fit for a text of any kind: it fits the edits that are in lines
// of JSON, and leaves the others as they are. If text is part of a stream,
// before is the last byte before it that is not white space.
func (ed Editor) FitLines(text []byte, before byte, wanted []Edit) (edits []Edit) {
	for done := 0; len(wanted) > 0; {
		start := done + bytes.LastIndexAny(text[done:wanted[0].Start], "\r\n") + 1
		end := len(text)
		if i := bytes.IndexAny(text[wanted[0].End:], "\r\n"); i >= 0 {
			end = wanted[0].End + i
		}
		own := touching(wanted, start, end)
		wanted, done = wanted[len(own):], max(end, own[len(own)-1].End)
		if above := bytes.TrimSpace(text[:start]); len(above) > 0 {
			before = above[len(above)-1]
		}
		if skip, ok := jsonInLine(text[start:end], before); ok && start+skip <= own[0].Start && done == end {
			start += skip
			own = appendMoved(nil, ed.Fit(text[start:end], appendMoved(nil, own, start, end, 0)), 0, end-start, start)
		}
		edits = append(edits, own...)
	}
	return edits
}

// jsonInLine reports whether a line is JSON, or a line of it, or ends in an
// object as a log's may; and where the JSON begins. A row of numbers is made of
// JSON's tokens too, so something more must show that it is no CSV.
func jsonInLine(line []byte, before byte) (start int, ok bool) {
	rest := bytes.TrimLeft(line, "\ufeff \t")
	start = len(line) - len(rest)
	item := start > 0 && (before == '[' || before == ',')
	if item || bytes.HasPrefix(rest, []byte("[")) || bytes.Contains(rest, []byte(`":`)) {
		if _, ok := Nesting(rest); ok {
			return start, true
		}
	}
	start = bytes.Index(line, []byte(`{"`))
	return start, start >= 0 && isWhole(line[start:])
}
