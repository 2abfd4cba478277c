package jsonspan

import (
	"bytes"
	"slices"
	"sync"
)

const (
	maxOpened = 4       // layers of JSON inside strings; deeper text is scanned with its escapes
	maxItems  = 1 << 20 // in JSON inside a string, for it to be opened
	maxReused = 1 << 20 // bytes in a Text that is kept for another
)

// A Text is what there is to scan in a JSON value. It is the JSON as it is
// written, with two changes: pictures and sound are left out, and a string that
// carries a document is decoded and put on lines of its own. So both the JSON
// and each document are scanned just as they would be by themselves.
type Text struct {
	Bytes []byte

	json  []byte
	parts []part
	tree  Tree // of json
}

// texts holds *Text, whose memory is used again.
var texts sync.Pool

// A part is a string of the JSON that Bytes does not hold as it is written.
type part struct {
	start, end int    // in Bytes, or in the document around it
	from, to   int    // in the JSON, quotes included
	decoded    bool   // Bytes holds its text between two line breaks; otherwise it is left out
	inner      []part // of the JSON that its text is
}

// Flatten returns the text of a JSON value.
func Flatten(json []byte) *Text {
	t, ok := texts.Get().(*Text)
	if !ok {
		t = new(Text)
	}
	if cap(t.Bytes) < len(json) {
		t.Bytes = make([]byte, 0, len(json)+len(json)/4)
	}
	t.json, t.Bytes = json, t.Bytes[:0]
	t.parts = t.add(&t.tree, json, 0)
	return t
}

// Release lets a later text have the memory of this one. It need not be called.
func (t *Text) Release() {
	if t != nil && cap(t.Bytes) <= maxReused {
		t.json, t.tree.Text = nil, nil
		texts.Put(t)
	}
}

// add appends a JSON text. The offsets of its parts count from where it begins.
func (t *Text) add(tree *Tree, json []byte, opened int) (parts []part) {
	tree.Parse(json)
	base, done := len(t.Bytes), 0
	for id := range tree.From(0) {
		n := tree.Node(id)
		if n.Kind != String {
			continue
		}
		p := part{from: int(n.Start), to: int(n.End), decoded: isDocument(tree, id, opened > 0)}
		if isMedia(tree, id) {
			p.decoded = false
		} else if !p.decoded {
			continue
		}
		t.Bytes, done = append(t.Bytes, json[done:p.from]...), p.to
		if p.start = len(t.Bytes) - base; p.decoded {
			p.inner = t.addDocument(tree.Scalar(id), opened)
		} else {
			t.Bytes = append(t.Bytes, `""`...)
		}
		p.end = len(t.Bytes) - base
		parts = append(parts, p)
	}
	t.Bytes = append(t.Bytes, json[done:]...)
	return parts
}

func (t *Text) addDocument(written []byte, opened int) (inner []part) {
	start := len(t.Bytes) + 1
	t.Bytes = Unescape(append(t.Bytes, '\n'), written)
	if text := t.Bytes[start:]; opened < maxOpened && holdsJSON(text) {
		text, t.Bytes = slices.Clone(text), t.Bytes[:start]
		inner = t.add(new(Tree), text, opened+1)
	}
	t.Bytes = append(t.Bytes, '\n')
	return inner
}

// holdsJSON reports whether a document is objects or lists, and few enough to parse.
func holdsJSON(text []byte) bool {
	if text = bytes.TrimSpace(text); len(text) == 0 || text[0] != '{' && text[0] != '[' {
		return false
	}
	count := func(b byte) int { return bytes.Count(text, []byte{b}) }
	return count(',')+count('{')+count('[') <= maxItems && isWhole(text)
}

// isDocument reports whether a string is a tool's whole input or output, as
// opposed to a value that its name may say something about.
func isDocument(t *Tree, id ID, embedded bool) bool {
	n := t.Node(id)
	if n.KeyEnd == n.KeyStart {
		return !embedded && (n.Parent == Top || t.Node(n.Parent).Parent == Top && t.Node(n.Parent).Kind == Array)
	}
	switch string(t.Key(id)) {
	case "content", "text", "output", "stdout", "stderr", "result", "error", "llmContent", "textResultForLlm",
		"command", "cmd", "arguments", "prompt", "query", "body", "originalFile", "oldString", "newString", "diff":
		// In a tool's own JSON, a short value may be one that its siblings name.
		return !embedded || bytes.IndexByte(t.Scalar(id), '\\') >= 0
	}
	return false
}

// Strings calls visit with where each decoded string is in Bytes.
func (t *Text) Strings(visit func(start, end int)) { visitParts(t.parts, 0, visit) }

func visitParts(parts []part, base int, visit func(start, end int)) {
	for _, p := range parts {
		if len(p.inner) > 0 {
			visitParts(p.inner, base+p.start+1, visit)
		} else if p.decoded {
			visit(base+p.start+1, base+p.end-1)
		}
	}
}

// Rewrite returns the JSON with two kinds of edits of Bytes made in it, each in order:
// those of values, and those that put a text in place of a whole file.
func (t *Text) Rewrite(values []Edit, files ...Edit) []byte {
	return Apply(t.json, Merge(
		Editor{Files: true}.Fit(t.json, lift(t.json, t.parts, files)),
		Editor{KeepTypes: true}.Fit(t.json, lift(t.json, t.parts, values))))
}

// lift turns edits of the text that add made from json into edits of json.
func lift(json []byte, parts []part, edits []Edit) []Edit {
	lifted := make([]Edit, 0, len(edits))
	start, from := 0, 0 // of the stretch that was copied as it is
	for _, p := range parts {
		lifted = appendMoved(lifted, edits, start, p.start, from)
		for len(edits) > 0 && edits[0].End <= p.start {
			edits = edits[1:]
		}
		start, from = p.end, p.to
		if !p.decoded {
			continue
		}
		first := len(lifted)
		lifted = appendMoved(lifted, edits, p.start+1, p.end-1, 0)
		c := cursor{written: json[p.from+1 : p.to-1]}
		if len(p.inner) > 0 && len(lifted) > first {
			lifted = append(lifted[:first], lift(Unescape(nil, c.written), p.inner, lifted[first:])...)
		}
		for i, e := range lifted[first:] {
			lifted[first+i] = Edit{p.from + 1 + c.writtenOffset(e.Start), p.from + 1 + c.writtenOffset(e.End), e.With}
		}
	}
	return appendMoved(lifted, edits, start, start+len(json)-from, from)
}

// appendMoved appends the edits that touch a stretch, cut to it and moved as if it began at another offset.
func appendMoved(dst, edits []Edit, start, end, to int) []Edit {
	for _, e := range touching(edits, start, end) {
		dst = append(dst, Edit{max(e.Start, start) - start + to, min(e.End, end) - start + to, e.With})
	}
	return dst
}
