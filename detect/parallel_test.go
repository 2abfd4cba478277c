package detect

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTwoCoresFindWhatOneDoes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	rng := rand.New(rand.NewPCG(9, 10))
	// A table runs from a block of each worker into the next, and then from none.
	for _, tableAt := range []int{blockLen, 2 * blockLen, blockLen / 2} {
		var text []byte
		fill := func(size int) {
			for len(text) < size {
				text = append(text, sample(rng, 5)...)
				for range 200 {
					text = append(text, "\nand so it goes on"...)
				}
			}
		}
		fill(tableAt - 40<<10)
		text = append(text, "\n\nnote,ssn\n"...)
		for len(text) < tableAt+40<<10 {
			text = fmt.Appendf(text, "a row of the table,%d\n", 482190001+rng.IntN(9000))
		}
		text = append(text, "\n\nCREATE TABLE people (id int, ssn text);\n"...)
		for _, i := range []int{4, 7} {
			fill(i*blockLen + blockLen/2)
			text = fmt.Appendf(text, "\nINSERT INTO people VALUES (1, '%d');\n", 482200001+i)
		}
		one, err := builtinScanner.scanSlice(t.Context(), text, false)
		require.NoError(t, err)
		two, err := builtinScanner.scanSlice(t.Context(), text, true)
		require.NoError(t, err)
		require.Greater(t, len(one), 2000)
		require.True(t, reflect.DeepEqual(one, two), tableAt) // a diff would take minutes
	}
}

func TestPanicOnTheSecondCoreReachesTheCaller(t *testing.T) {
	s := secondWorker{worker: builtinScanner.start()}
	s.program = nil
	s.begin(block{text: []byte("password"), to: 8}, carriedTables{})
	assert.Panics(t, func() { s.wait() })
}
