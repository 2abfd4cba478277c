package jsonspan

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestValuesAreLocated(t *testing.T) {
	const text = `{"a": {"b": [1, "x\"y\\", null]}, "c" : "z"}`
	var tree Tree
	tree.Parse([]byte(text))
	id := tree.At(strings.Index(text, "y"))
	assert.Equal(t, `x\"y\\`, string(tree.Scalar(id)))
	assert.Equal(t, "b", string(tree.Key(tree.Node(id).Parent)))
	assert.Equal(t, tree.Node(id).Parent, tree.Member(tree.At(0), "a", "b"))
	assert.Equal(t, "z", string(tree.Scalar(tree.At(strings.Index(text, "c")))))
	assert.Zero(t, tree.Member(tree.At(0), "missing", "a"))
}

func TestFragmentKeepsSiblingsApart(t *testing.T) {
	const text = `of \"a\":\"b\"","role":"tool","content":"one"},{"role":"user","content":"two`
	rest := text[Resume([]byte(text)):]
	var tree Tree
	tree.Parse([]byte(rest))
	for word, role := range map[string]string{"one": "tool", "two": "user"} {
		parent := tree.Node(tree.At(strings.Index(rest, word))).Parent
		assert.Equal(t, role, string(tree.Scalar(tree.Member(parent, "role"))))
	}
}

func TestLongStringsAreUnescapedAndMapped(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := [][2]string{{`\n`, "\n"}, {`\\`, `\`}, {`\u00e9`, "é"}, {`\ud83d\ude00`, "😀"}, {`\q`, `\q`}, {`\"`, `"`}, {`\ud83d\n`, "\ufffd\n"}, {"a", "a"}, {strings.Repeat("b", 31), strings.Repeat("b", 31)}}
	for range 200 {
		var written, text []byte
		var at, textAt int
		for i, mark := 0, rng.IntN(400); i < 400; i++ {
			if i == mark {
				at, textAt = len(written), len(text)
			}
			piece := pieces[rng.IntN(len(pieces))]
			written, text = append(written, piece[0]...), append(text, piece[1]...)
		}
		assert.Equal(t, "x"+string(text), string(Unescape([]byte("x"), written)))
		assert.Equal(t, at, (&cursor{written: written}).writtenOffset(textAt))
		from, to := (&cursor{written: written}).textSpan(at, len(written))
		assert.Equal(t, []int{textAt, len(text)}, []int{from, to})
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a":[1,"b\\",{"c":null}]}`, `]]"x":1}`, `"`, "{\"a\n\":"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var tree Tree
		tree.Parse(text)
		valid := json.Valid(text)
		for id := range tree.From(0) {
			n := tree.Node(id)
			require.Equal(t, id, tree.At(n.Begin()))
			require.LessOrEqual(t, len(tree.Key(id))+len(tree.Scalar(id)), len(text))
			require.True(t, !valid || json.Valid(text[n.Start:n.End]))
		}
		depth, ok := Nesting(text)
		require.True(t, !valid || ok && depth == 0)
		require.LessOrEqual(t, Resume(text), len(text))
	})
}
