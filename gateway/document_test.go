package gateway_test

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/turnveto/turnveto/gateway"
	"github.com/turnveto/turnveto/internal/format/document/sample"
	"github.com/turnveto/turnveto/policy"
)

// A document with a finding is vetoed in the newest message, and otherwise sent as its redacted text.
func TestDocuments(t *testing.T) {
	e, _ := newEngine(t, "")
	fine, leaking := base64.StdEncoding.EncodeToString(sample.PDF("Fine")), base64.StdEncoding.EncodeToString(sample.PDF("Use "+token(1)))
	for shape, want := range map[string]string{
		`{"messages":[{"role":"user","content":[{"type":"document","source":{"type":"base64","media_type":"application/pdf","data":"@"}}]}]}`: `[{"type":"text","text":"turnveto withheld`,

		`{"messages":[{"role":"user","content":[{"type":"file","file":{"file_data":"data:application/pdf;base64,@"}}]}]}`: `[{"type":"text","text":"turnveto withheld`,
		`{"input":[{"role":"user","content":[{"type":"input_file","file_data":"data:application/pdf;base64,@"}]}]}`:       `[{"type":"input_text","text":"turnveto withheld`,
		`{"contents":[{"role":"user","parts":[{"inlineData":{"mimeType":"application/pdf","data":"@"}}]}]}`:               `"mimeType":"text/plain"`,
		`{"messages":[{"role":"user","content":[{"document":{"format":"pdf","name":"a","source":{"bytes":"@"}}}]}]}`:      `"format":"txt"`,
	} {
		_, v := clean(t, e, strings.Replace(shape, "@", fine, 1), true)
		assert.Equal(t, policy.Allowed, v.Outcome, shape)

		body := strings.Replace(shape, "@", leaking, 1)
		_, v = clean(t, e, body, true)
		assert.Contains(t, v.Message, "document 1, page 1", shape)

		sent, _ := clean(t, e, body, false)
		assert.True(t, json.Valid([]byte(sent)), sent)
		assert.Contains(t, sent, want)
		assert.NotContains(t, sent, leaking)
	}
}

func TestAnUnreadableDocumentThatPassedInACallIsWithheldInAResult(t *testing.T) {
	e, _ := newEngine(t, "")
	damaged := base64.StdEncoding.EncodeToString([]byte("%PDF-1.7\n" + strings.Repeat("no objects here\n", 30) + "%%EOF\n"))
	body := chat("assistant: "+damaged, "tool: "+damaged)
	out, _ := gateway.Clean(t.Context(), e, gateway.Request{Body: []byte(body), Cache: policy.NewCache()})
	assert.Equal(t, 1, strings.Count(string(out), damaged))
	assert.Contains(t, string(out), "cannot be read in full")
}
