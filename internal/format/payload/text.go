package payload

import (
	"bytes"
	"slices"

	"github.com/go-faster/jx"

	"github.com/turnveto/turnveto/internal/format/jsonspan"
)

// Message returns the text of a chat message's content: a string as it is, or
// the text parts of a list, line after line, and then whatever else it holds.
func Message(v Value) []byte {
	if v.Kind == jx.String {
		return v.Bytes()
	}
	parts := v.items
	if v.Kind != jx.Array {
		parts = []Value{v}
	}
	var text, rest []byte
	for _, part := range parts {
		words, others := part, []byte(nil)
		if part.Kind != jx.String {
			words, others = part.Get("text"), part.Raw
		}
		if words.Kind == jx.String {
			text = append(words.appendStr(text), '\n')
			if at := cap(others) - cap(words.Raw); others != nil { // both end where their buffer does
				others = slices.Concat(others[:at], []byte(`""`), others[at+len(words.Raw):])
			}
		}
		if others != nil {
			rest = append(append(rest, jsonspan.Flatten(others).Bytes...), '\n')
		}
	}
	return append(text, rest...)
}

// Pluck returns a list of one member of each item of a list. For any other value it returns v.
func (v Value) Pluck(name string) Value {
	if v.Kind != jx.Array {
		return v
	}
	var plucked [][]byte
	for _, item := range v.items {
		for _, member := range item.items {
			if member.Name == name {
				plucked = append(plucked, member.Raw)
			}
		}
	}
	return Value{Kind: jx.Array, Raw: slices.Concat([]byte("["), bytes.Join(plucked, []byte(",")), []byte("]"))}
}

// MapStrings returns the JSON of v with each string passed through change, in the order of Strings.
// All else, and each string that is unchanged, keeps its spelling. A skimmed list must not be in v.
func (v Value) MapStrings(change func(text string) string) []byte {
	var edits []jsonspan.Edit
	var walk func(item Value)
	walk = func(item Value) {
		if item.Kind == jx.String {
			before := item.Str()
			if after := change(before); after != before {
				at := cap(v.Raw) - cap(item.Raw) // both end where their buffer does
				edits = append(edits, jsonspan.Edit{Start: at, End: at + len(item.Raw), With: Quote(after)})
			}
		}
		for _, inner := range item.items {
			walk(inner)
		}
	}
	walk(v)
	return jsonspan.Apply(v.Raw, edits)
}
