// Package jsonspan says where the values of a JSON text lie, gives the text to
// scan in them, and edits them so that everything else keeps its spelling.
//
// It rejects nothing. A text may be cut at its end, or
// begin in the middle of a document, as long as it begins outside a string.
package jsonspan

import (
	"bytes"
	"encoding/json"
	"iter"
	"sort"

	"github.com/turnveto/turnveto/internal/grow"
)

// MaxLen is the length of the longest text that can be parsed, in bytes.
const MaxLen = 1 << 30

// A Kind is the type of a value.
type Kind uint8

// The kinds.
const (
	Object Kind = iota
	Array
	String
	Literal // a number, true, false, null, or a word that is not JSON
)

// An ID names a node of a Tree. The zero ID is no node.
type ID int32

// Top is the object without brackets that holds the values at the top of a
// text, up to any bracket that closes what began before it.
const Top ID = 1

// A Node is one value.
type Node struct {
	Kind             Kind
	Start, End       int32 // quotes and brackets included
	KeyStart, KeyEnd int32 // the member's name with its quotes; equal in an array
	Parent           ID
	first, last      ID // children
	next             ID // sibling
}

// A Tree is a parsed text. Parse reuses its memory.
type Tree struct {
	Text   []byte
	nodes  []Node
	values []ID // every node that the text opens, in order
}

// Parse replaces the tree's contents.
func (t *Tree) Parse(text []byte) {
	t.Text, t.nodes, t.values = text, append(t.nodes[:0], Node{}), t.values[:0]
	size := int32(len(text))
	open := t.add(Node{End: size})
	var key Node
	for i := 0; i < len(text); {
		n := Node{Start: int32(i), KeyStart: key.Start, KeyEnd: key.End, Parent: open}
		switch text[i] {
		case ' ', '\t', '\r', '\n', ',', ':':
			i++
			continue
		case '}', ']':
			i++
			t.nodes[open].End = int32(i)
			if t.nodes[open].Parent == 0 { // it was opened before the text began
				outer := t.add(Node{End: size, first: open, last: open})
				t.nodes[open].Parent = outer
			}
			open, key = t.nodes[open].Parent, Node{}
			continue
		case '{', '[':
			if text[i] == '[' {
				n.Kind = Array
			}
			i++
			n.End = size
		case '"':
			i, _ = stringEnd(text, i)
			n.Kind, n.End = String, int32(i)
			if j := skipSpace(text, i); j < len(text) && text[j] == ':' {
				key = n
				continue
			}
		default:
			i = literalEnd(text, i)
			n.Kind, n.End = Literal, int32(i)
		}
		id := t.add(n)
		t.values, key = append(t.values, id), Node{}
		if n.Kind == Object || n.Kind == Array {
			open = id
		}
	}
}

func (t *Tree) add(n Node) ID {
	id := ID(len(t.nodes))
	t.nodes = grow.Append(t.nodes, n)
	if n.Parent != 0 {
		p := &t.nodes[n.Parent]
		if p.first == 0 {
			p.first = id
		} else {
			t.nodes[p.last].next = id
		}
		p.last = id
	}
	return id
}

// Node returns the node that id names.
func (t *Tree) Node(id ID) Node { return t.nodes[id] }

// At returns the last value that begins at or before offset, a member's name
// counting as its beginning.
func (t *Tree) At(offset int) ID {
	if i := t.after(offset); i > 0 {
		return t.values[i-1]
	}
	return 0
}

// From yields the values in order, starting with At(offset).
func (t *Tree) From(offset int) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for _, id := range t.values[max(t.after(offset)-1, 0):] {
			if !yield(id) {
				return
			}
		}
	}
}

func (t *Tree) after(offset int) int {
	return sort.Search(len(t.values), func(i int) bool { return t.nodes[t.values[i]].Begin() > offset })
}

// Begin returns where the node's name starts, or its value if it has no name.
func (n Node) Begin() int {
	if n.KeyEnd > n.KeyStart {
		return int(n.KeyStart)
	}
	return int(n.Start)
}

// Children yields the members of an object or the elements of an array.
func (t *Tree) Children(id ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for c := t.nodes[id].first; c != 0 && yield(c); {
			c = t.nodes[c].next
		}
	}
}

// Member follows a path of member names down from id.
func (t *Tree) Member(id ID, path ...string) ID {
	for _, name := range path {
		c := t.nodes[id].first
		for c != 0 && string(t.Key(c)) != name {
			c = t.nodes[c].next
		}
		id = c
	}
	return id
}

// Key returns a member's name as it is written, without its quotes.
func (t *Tree) Key(id ID) []byte {
	n := t.nodes[id]
	return unquoted(t.Text[n.KeyStart:n.KeyEnd])
}

// Scalar returns a string as it is written, without its quotes, or a literal.
// It returns nil for null and for other kinds.
func (t *Tree) Scalar(id ID) []byte {
	n := t.nodes[id]
	switch raw := t.Text[n.Start:n.End]; {
	case n.Kind == String:
		return unquoted(raw)
	case n.Kind == Literal && string(raw) != "null":
		return raw
	}
	return nil
}

func unquoted(s []byte) []byte {
	if len(s) == 0 {
		return nil
	}
	return bytes.TrimSuffix(s[1:], []byte{'"'})
}

// stringEnd returns the offset after the string that opens at start. A string
// that is never closed ends with its line.
func stringEnd(text []byte, start int) (end int, closed bool) {
	for i := start + 1; ; {
		q := bytes.IndexByte(text[i:], '"')
		stop := i + q
		if q < 0 {
			stop = len(text)
		}
		if nl := bytes.IndexByte(text[i:stop], '\n'); nl >= 0 {
			return i + nl, false
		}
		if q < 0 {
			return stop, false
		}
		if !escaped(text, stop) {
			return stop + 1, true
		}
		i = stop + 1
	}
}

func escaped(text []byte, i int) bool {
	j := i
	for j > 0 && text[j-1] == '\\' {
		j--
	}
	return (i-j)%2 == 1
}

func literalEnd(text []byte, i int) int {
	for ; i < len(text); i++ {
		switch text[i] {
		case ' ', '\t', '\r', '\n', ',', ':', '"', '{', '}', '[', ']':
			return i
		}
	}
	return i
}

func skipSpace(text []byte, i int) int {
	for i < len(text) && (text[i] == ' ' || text[i] == '\t' || text[i] == '\r' || text[i] == '\n') {
		i++
	}
	return i
}

// Resume returns the first offset that is sure to be outside a string, in a
// text that may begin inside one: a new line, or a member's name. It returns
// len(text) if there is none.
func Resume(text []byte) int {
	if nl := bytes.IndexByte(text, '\n'); nl >= 0 {
		return nl + 1
	}
	for i := 1; i < len(text); i++ {
		if text[i] != '"' || escaped(text, i) {
			continue
		}
		j := i + 1
		for j < len(text) && (text[j]|0x20 >= 'a' && text[j]|0x20 <= 'z' || text[j] == '_') {
			j++
		}
		if j > i+1 && bytes.HasPrefix(text[j:], []byte(`":`)) {
			return i
		}
	}
	return len(text)
}

// Nesting returns how many more brackets text opens than it closes, and
// whether it holds nothing but JSON's tokens and Python's NaN and Infinity.
func Nesting(text []byte) (depth int, ok bool) {
	for i := 0; i < len(text); {
		switch text[i] {
		case ' ', '\t', '\r', '\n', ',', ':':
			i++
		case '{', '[':
			depth++
			i++
		case '}', ']':
			depth--
			i++
		case '"':
			if i, ok = stringEnd(text, i); !ok {
				return 0, false
			}
		default:
			start := i
			i = literalEnd(text, i)
			switch word := text[start:i]; string(word) {
			case "true", "false", "null", "NaN", "Infinity", "-Infinity":
			default:
				if !json.Valid(word) {
					return 0, false
				}
			}
		}
	}
	return depth, true
}
