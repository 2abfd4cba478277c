package jsonspan

import (
	"bytes"
	"cmp"
	"slices"
)

// maxNesting is how many layers of JSON inside strings are kept valid.
const maxNesting = 8

// An Edit replaces the bytes from Start to End.
type Edit struct {
	Start, End int
	With       string
}

// Apply returns text with edits made, which are in order and do not overlap.
func Apply(text []byte, edits []Edit) []byte {
	size := len(text)
	for _, e := range edits {
		size += max(len(e.With)-(e.End-e.Start), 0)
	}
	out, done := make([]byte, 0, size), 0
	for _, e := range edits {
		out, done = append(append(out, text[done:e.Start]...), e.With...), e.End
	}
	return append(out, text[done:]...)
}

// Merge returns two lists of edits as one, in order. An edit takes in those that start inside it. It may overwrite b.
func Merge(a, b []Edit) []Edit {
	if len(a) == 0 {
		return disjoint(b)
	}
	return disjoint(slices.Concat(a, b))
}

// disjoint puts edits in order. One that starts inside an earlier one only extends it.
func disjoint(edits []Edit) []Edit {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	kept := edits[:0]
	for _, e := range edits {
		if last := len(kept) - 1; last >= 0 && e.Start < kept[last].End {
			kept[last].End = max(kept[last].End, e.End)
		} else {
			kept = append(kept, e)
		}
	}
	return kept
}

// An Editor fits edits to JSON, so that it stays valid and so does any JSON in
// its strings. An edited number becomes a string, and an attachment in base64
// gets zeros in place of the value, so that it still decodes.
type Editor struct {
	// KeepTypes makes an edited number 0 instead, for a reader that checks
	// types. It does not apply to JSON inside a string.
	KeepTypes bool
	// Changed, if set, returns further edits for an object in which a string is edited.
	Changed func(t *Tree, object ID) []Edit

	// Files says that each edit puts a text in place of a whole file.
	Files bool

	nesting int
}

// Fit returns the edits to make in text in place of wanted, which are in order.
func (ed Editor) Fit(text []byte, wanted []Edit) (edits []Edit) {
	if len(wanted) == 0 {
		return nil
	}
	var t Tree
	t.Parse(text)
	changed := map[ID]bool{}
	for id := range t.From(wanted[0].Start) {
		n := t.Node(id)
		for len(wanted) > 0 && wanted[0].End <= n.Begin() {
			wanted = wanted[1:]
		}
		if len(wanted) == 0 {
			break
		}
		// A name that a longer edit only runs over is structure, and stays.
		from, to := int(n.KeyStart)+1, int(n.KeyEnd)-1
		inName := slices.DeleteFunc(slices.Clone(touching(wanted, from, to)), func(e Edit) bool { return e.Start < n.Begin() || e.End > int(n.Start) })
		edits = append(edits, inString(text, from, to, inName, nil)...)

		own := ed.inValue(&t, id, wanted)
		if len(own) > 0 && n.Kind == String && ed.Changed != nil && !changed[n.Parent] {
			changed[n.Parent] = true
			own = append(own, ed.Changed(&t, n.Parent)...)
		}
		if len(edits) == 0 {
			edits = own // there may be very many
		} else {
			edits = append(edits, own...)
		}
	}
	return disjoint(edits)
}

// touching returns those of some edits, which are in order, that overlap a stretch.
func touching(edits []Edit, from, to int) []Edit {
	for len(edits) > 0 && edits[0].End <= from {
		edits = edits[1:]
	}
	n := 0
	for from < to && n < len(edits) && edits[n].Start < to {
		n++
	}
	return edits[:n]
}

func (ed Editor) inValue(t *Tree, id ID, wanted []Edit) []Edit {
	n := t.Node(id)
	start, end := int(n.Start), int(n.End)
	switch n.Kind {
	case String:
		from, to := start+1, start+1+len(t.Scalar(id))
		own := touching(wanted, from, to)
		switch {
		case len(own) == 0:
		case ed.Files:
			if _, labelled := attachment(t, id); labelled {
				return replaceFile(t, id, own[0].With)
			}
		case isAttachment(t, id, own):
			return inString(t.Text, from, to, own, zeroBase64)
		}
		return inString(t.Text, from, to, own, ed.inEmbedded)
	case Literal:
		own := touching(wanted, start, end)
		switch {
		case len(own) == 0 || !bytes.ContainsAny(t.Text[start:end], "0123456789"):
		case ed.KeepTypes && ed.nesting == 0:
			return []Edit{{start, end, "0"}}
		default:
			return []Edit{{start, end, `"` + own[0].With + `"`}}
		}
	}
	return nil
}

// inString cuts edits to the string whose inside is text[from:to], widens them
// to whole escapes, and lets adjust, if it is given, change them as edits of the string's text.
func inString(text []byte, from, to int, wanted []Edit, adjust func(written []byte, edits []Edit) []Edit) []Edit {
	if len(wanted) == 0 {
		return nil
	}
	written := text[from:to]
	edits, c := make([]Edit, len(wanted)), cursor{written: written}
	for i, e := range wanted {
		edits[i].Start, edits[i].End = c.textSpan(max(e.Start, from)-from, min(e.End, to)-from)
		edits[i].With = e.With
	}
	if adjust != nil {
		edits = adjust(written, edits)
	}
	c = cursor{written: written}
	for i, e := range edits {
		edits[i] = Edit{from + c.writtenOffset(e.Start), from + c.writtenOffset(e.End), escapeText(e.With)}
	}
	return edits
}

// inEmbedded fits edits of a string's text to the JSON that it holds, if it holds any.
func (ed Editor) inEmbedded(written []byte, edits []Edit) []Edit {
	first := bytes.TrimLeft(written, ` \nrt`)
	if ed.nesting++; ed.nesting > maxNesting || len(first) == 0 || bytes.IndexByte([]byte(`{["`), first[0]) < 0 {
		return edits
	}
	if text := Unescape(nil, written); isWhole(text) {
		return ed.Fit(text, edits)
	}
	return edits
}

// isWhole reports whether text is nothing but JSON's tokens, with every bracket closed.
func isWhole(text []byte) bool {
	depth, ok := Nesting(text)
	return ok && depth == 0
}
