package jsonspan

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOutlineHasTheLengthOfEachString(t *testing.T) {
	//nolint:testifylint // the bytes outside strings must be kept as they are, which JSONEq would not check
	assert.Equal(t, "{\"1\":\n[\"\", \"14\", 7]}", string(Outline([]byte("{\"a\":\n"+`["", "\u00e9\"b\\\\c", 7]}`))))
}

func TestOutlineIsJSONJustWhenTheTextIs(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	usual := []string{`\\`, `\\`, `\"`, `\n`, `\u00e9`, `","`, "a", "u", "é"}
	odd := []string{`\`, `"`, `\u12`, `\x`, "\n", "\x1f", `" "`, "\",\n\""}
	valid := 0
	for range 20_000 {
		// The padding moves the escapes over the ends of a word of the masks, and of a step.
		text := `["` + strings.Repeat(" ", rng.IntN(2)*4000+rng.IntN(100))
		for range rng.IntN(60) {
			if text += usual[rng.IntN(len(usual))]; rng.IntN(40) == 0 {
				text += odd[rng.IntN(len(odd))]
			}
		}
		text += `"]`
		want := json.Valid([]byte(text))
		require.Equal(t, want, json.Valid(Outline([]byte(text))), "%q", text)
		if want {
			valid++
		}
	}
	assert.InDelta(t, 11_000, valid, 4000)
}
