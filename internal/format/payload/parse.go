// Package payload reads a hook's JSON strictly, and gives its fields and messages.
//
// Parse checks every byte, and copies no string. It takes what
// Python writes (NaN and Infinity), and its errors never quote their input.
package payload

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-faster/jx"

	"github.com/turnveto/turnveto/internal/format/jsonspan"
	"github.com/turnveto/turnveto/internal/grow"
)

const (
	maxDepth  = 512
	maxValues = 1 << 20 // kept in memory, at a few hundred bytes each; a skimmed list does not count
)

// An Error says why a payload was refused.
type Error string

func (e Error) Error() string { return string(e) }

// The reasons for refusing a payload.
const (
	ErrEmpty     Error = "the payload is empty"
	ErrCutOff    Error = "the payload is cut off"
	ErrMalformed Error = "the payload is not valid JSON"
	ErrTrailing  Error = "the payload has bytes after its JSON"
	ErrDeep      Error = "the payload is nested more than 512 deep"
	ErrTooMany   Error = "the payload holds more than a million values"
)

// A Value is a JSON value in its place in the payload. The zero Value stands
// for one that is absent.
type Value struct {
	Kind jx.Type
	Name string // of the member that holds it
	Raw  []byte

	items []Value // only the last one, if skimmed
	skim  bool
}

// Parse reads one JSON value. A list in a member called skim is checked like
// the rest, but only its last item is kept until Items asks for more.
func Parse(data []byte, skim string) (Value, error) {
	p := parser{data: data, skim: skim}
	p.dec.ResetBytes(withoutNonFinite(jsonspan.Outline(data)))
	if len(bytes.TrimSpace(data)) == 0 {
		return Value{}, ErrEmpty
	}
	var v Value
	err := p.value(&v, 1, true)
	var known Error
	switch {
	case errors.As(err, &known):
		return Value{}, known
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return Value{}, ErrCutOff
	case err != nil:
		return Value{}, ErrMalformed
	case len(bytes.TrimLeft(data[p.at:], " \t\r\n")) > 0:
		return Value{}, ErrTrailing
	}
	return v, nil
}

// A parser follows the decoder, which checks the grammar of the data's outline but tells no offsets.
type parser struct {
	dec   jx.Decoder
	data  []byte
	skim  string
	at    int     // just past the last token
	stack []Value // the items of the lists and objects that are still open
	kept  int
}

// next returns the offset of the token that the decoder has reached.
func (p *parser) next() int {
	for p.at < len(p.data) && (p.data[p.at] <= ' ' || p.data[p.at] == ',' || p.data[p.at] == ':') {
		p.at++
	}
	return p.at
}

// passString returns the next string, for which the outline has a length.
func (p *parser) passString(length []byte) []byte {
	start, size := p.next(), 0
	for _, digit := range length {
		size = size*10 + int(digit-'0')
	}
	p.at += size + len(`""`)
	return p.data[start:p.at]
}

func (p *parser) value(v *Value, depth int, keep bool) (err error) {
	v.Kind = p.dec.Next()
	start := p.next()
	if v.Kind != jx.Object && v.Kind != jx.Array {
		raw, err := p.dec.Raw()
		switch {
		case err != nil:
			return err
		case v.Kind == jx.String:
			v.Raw = p.passString(raw[1 : len(raw)-1])
		default:
			p.at += len(raw)
			v.Raw = p.data[start:p.at]
		}
		return nil
	}
	if depth > maxDepth {
		return ErrDeep
	}
	p.at++
	base := len(p.stack)
	if v.Kind == jx.Object {
		err = p.object(depth, keep)
	} else {
		v.skim = keep && p.skim != "" && v.Name == p.skim
		err = p.array(depth, keep, v.skim)
	}
	if err != nil {
		return err
	}
	p.at = p.next() + 1
	v.Raw = p.data[start:p.at]
	v.items = slices.Clone(p.stack[base:])
	p.stack = p.stack[:base]
	return nil
}

func (p *parser) object(depth int, keep bool) error {
	members, err := p.dec.ObjIter()
	if err != nil {
		return err
	}
	for members.Next() {
		name := p.passString(members.Key())
		var item Value
		if keep {
			item.Name = Value{Kind: jx.String, Raw: name}.Str()
		}
		if err := p.item(&item, depth, keep); err != nil {
			return err
		}
	}
	return members.Err()
}

func (p *parser) array(depth int, keep, skim bool) error {
	items, err := p.dec.ArrIter()
	if err != nil {
		return err
	}
	var item Value
	for items.Next() {
		item = Value{}
		if err := p.item(&item, depth, keep && !skim); err != nil {
			return err
		}
	}
	if items.Err() != nil || !skim || item.Raw == nil {
		return items.Err()
	}
	last, err := Parse(item.Raw, "")
	p.stack = append(p.stack, last)
	return err
}

func (p *parser) item(v *Value, depth int, keep bool) error {
	if err := p.value(v, depth+1, keep); err != nil || !keep {
		return err
	}
	if p.kept++; p.kept > maxValues {
		return ErrTooMany
	}
	p.stack = grow.Append(p.stack, *v)
	return nil
}

// withoutNonFinite returns an outline with a number of the same length in place of each NaN and Infinity.
func withoutNonFinite(outline []byte) []byte {
	for _, word := range [...]string{"NaN", "Infinity"} {
		if bytes.Contains(outline, []byte(word)) {
			outline = bytes.ReplaceAll(outline, []byte(word), []byte("0.000000"[:len(word)]))
		}
	}
	return outline
}

// Items returns the items of a list, or the members of an object.
func (v Value) Items() ([]Value, error) {
	if !v.skim {
		return v.items, nil
	}
	whole, err := Parse(v.Raw, "")
	return whole.items, err
}

// Last returns the last item of a list.
func (v Value) Last() Value {
	if len(v.items) == 0 {
		return Value{}
	}
	return v.items[len(v.items)-1]
}

// Get returns the member with the first of names that an object has.
func (v Value) Get(names ...string) Value {
	for _, name := range names {
		for i := range v.items {
			if v.items[i].Name == name {
				return v.items[i]
			}
		}
	}
	return Value{}
}

// Has reports whether an object has the member, even as null.
func (v Value) Has(name string) bool { return v.Get(name).Kind != jx.Invalid }

// Blank reports whether v is absent or null.
func (v Value) Blank() bool { return v.Kind == jx.Invalid || v.Kind == jx.Null }

// Str returns the text of a string, and "" for any other value.
func (v Value) Str() string { return string(v.Bytes()) }

// Bytes is Str for a text that may be long, which it copies once.
func (v Value) Bytes() []byte { return v.appendStr(nil) }

func (v Value) appendStr(to []byte) []byte {
	if v.Kind != jx.String {
		return to
	}
	return jsonspan.Unescape(to, v.Raw[1:len(v.Raw)-1])
}

// Ambiguous reports whether an object names a member twice, so that Get might
// not return the one that the host means.
func (v Value) Ambiguous() bool {
	if v.Kind != jx.Object {
		return false
	}
	names := make([]string, len(v.items))
	for i := range v.items {
		names[i] = v.items[i].Name
	}
	slices.SortFunc(names, strings.Compare)
	return len(slices.Compact(names)) < len(v.items)
}

// Embedded returns the object or list that a string holds as JSON, or else v.
func (v Value) Embedded() Value {
	if v.Kind == jx.String && opens(v.Raw[1:]) {
		if inner, err := Parse(v.Bytes(), ""); err == nil {
			return inner
		}
	}
	return v
}

// opens reports whether the inside of a JSON string starts like an object or a list.
func opens(raw []byte) bool {
	raw = bytes.TrimLeft(raw, ` \nrt`)
	return len(raw) > 0 && (raw[0] == '{' || raw[0] == '[')
}

// Quote returns text as a JSON string.
func Quote(text string) string {
	var w jx.Writer
	w.Str(strings.ToValidUTF8(text, "\uFFFD"))
	return string(w.Buf)
}

// Strings calls visit with each string in v, in order, and the name of the
// member that it is in.
func (v Value) Strings(visit func(name, text string)) error {
	if v.Kind == jx.String {
		visit(v.Name, v.Str())
	}
	items, err := v.Items()
	for _, item := range items {
		if v.Kind == jx.Array {
			item.Name = v.Name
		}
		if err := item.Strings(visit); err != nil {
			return err
		}
	}
	return err
}
