// Package placeholder writes and recognises what stands in for a removed value.
package placeholder

import (
	"bytes"
	"iter"
)

// Prefix begins every placeholder.
const Prefix = "[REDACTED:"

const (
	maxRule = 128 // bytes in a rule id
	idLen   = 8   // bytes in a finding id
)

// Format returns [REDACTED:rule:id], or [REDACTED:rule] if id is empty.
func Format(rule, id string) string {
	if id == "" {
		return Prefix + rule + "]"
	}
	return Prefix + rule + ":" + id + "]"
}

// A Placeholder is one that was found in a text.
type Placeholder struct {
	Start, End int
	Rule, ID   string
}

// Find returns the first placeholder in text.
func Find(text []byte) (Placeholder, bool) {
	for at := 0; ; {
		i := bytes.Index(text[at:], []byte(Prefix))
		if i < 0 {
			return Placeholder{}, false
		}
		start := at + i
		at = start + len(Prefix)
		body, _, closed := bytes.Cut(text[at:min(len(text), at+maxRule+idLen+2)], []byte("]"))
		rule, id, keyed := bytes.Cut(body, []byte(":"))
		if closed && word(rule) && (!keyed || len(id) == idLen && word(id)) {
			return Placeholder{start, at + len(body) + 1, string(rule), string(id)}, true
		}
	}
}

// All yields the placeholders in text, in order.
func All(text []byte) iter.Seq[Placeholder] {
	return func(yield func(Placeholder) bool) {
		for at := 0; ; {
			p, found := Find(text[at:])
			if p.Start, p.End = p.Start+at, p.End+at; !found || !yield(p) {
				return
			}
			at = p.End
		}
	}
}

// IsID reports whether text[start:end] is the finding id of a placeholder. One
// with many digits, after a rule id such as us-ssn, looks like a labelled number.
func IsID(text []byte, start, end int) bool {
	if end-start != idLen || end == len(text) || text[end] != ']' {
		return false
	}
	p, found := Around(text, start)
	return found && p.ID != "" && p.End == end+1
}

// Around returns the placeholder that holds text[i], with its offsets in text.
func Around(text []byte, i int) (Placeholder, bool) {
	const longest = len(Prefix) + maxRule + len(":]") + idLen
	from := max(0, i-longest)
	if bytes.IndexByte(text[from:i], '[') < 0 { // searching forwards is much faster
		return Placeholder{}, false
	}
	from += bytes.LastIndexByte(text[from:i], '[')
	p, found := Find(text[from:min(from+longest, len(text))])
	p.Start, p.End = p.Start+from, p.End+from
	return p, found && p.Start <= i && i < p.End
}

func word(b []byte) bool {
	return len(b) > 0 && len(bytes.TrimLeft(b, "abcdefghijklmnopqrstuvwxyz0123456789-")) == 0
}
