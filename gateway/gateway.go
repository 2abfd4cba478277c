// Package gateway cleans a request to a model: a provider's body in, a clean body or a veto out.
//
// It knows OpenAI Chat and Responses, Anthropic Messages, Gemini with or without
// the Code Assist wrapper, and Bedrock Converse. In any other JSON it scans every
// string. A clean body is returned as it came; otherwise only string values change.
// Signed and encrypted reasoning is never touched, and what is done to a message
// depends only on it and those before it.
//
// The package opens no connection, since the hook imports it. Package proxy serves it over HTTP.
package gateway

import (
	"bytes"
	"context"
	"fmt"

	"github.com/go-faster/jx"

	"github.com/turnveto/turnveto/internal/format/jsonspan"
	"github.com/turnveto/turnveto/policy"
)

const (
	// MaxBody is the size of the longest body that is read, in bytes.
	MaxBody = 64 << 20
	// maxValues bounds the memory that parsing takes. It is held against a count of commas and brackets.
	maxValues = 1 << 20
)

// A Request is a body and how to judge it.
type Request struct {
	Body []byte
	// Conversation is the id under which a hook remembers overrides, or "" if it is not known.
	Conversation string
	// Veto says that no hook has seen the user's messages, so that the newest one is blocked and not redacted.
	Veto bool
	// Cache, if it is set, spares scanning a clean text again. It must be used with one policy only.
	Cache *policy.Cache
}

// Clean returns the body to send. That is r.Body itself if the outcome is Allowed,
// and nil if it is Blocked, as it is after any error. The verdict has no Texts.
func Clean(ctx context.Context, e *policy.Engine, r Request) ([]byte, policy.Verdict) {
	body := bytes.TrimPrefix(r.Body, []byte("\ufeff"))
	if err := check(body); err != nil {
		return nil, policy.Refusal(e.Policy, policy.SendPrompt, err)
	}
	messages, spans := split(body)
	v := e.JudgeRequest(ctx, policy.Request{Messages: messages, Conversation: r.Conversation, Veto: r.Veto, Cache: r.Cache})
	switch v.Outcome {
	case policy.Allowed:
		return r.Body, v
	case policy.Redacted:
		body, v.Texts = jsonspan.Apply(body, edits(spans, v.Texts)), nil
		return body, v
	}
	return nil, v
}

// TooLarge returns the fault for a body that is past a limit, which is in bytes.
func TooLarge(limit int) policy.Fault {
	return policy.Fault{Cause: "limit", What: fmt.Sprintf("the request is over the limit of %d bytes", limit), Remedy: "Send less."}
}

// check returns why a body cannot be read, or nil.
func check(body []byte) error {
	count := func(b byte) int { return bytes.Count(body, []byte{b}) }
	switch {
	case len(body) > MaxBody:
		return TooLarge(MaxBody)
	case len(body) > maxValues && count(',')+count('[')+count('{') > maxValues:
		return policy.Fault{Cause: "limit", What: fmt.Sprintf("the request has more than %d commas and brackets", maxValues), Remedy: "Send less."}
	case len(body) > 0 && !jx.Valid(jsonspan.Outline(body)):
		return policy.Fault{Cause: "payload", What: "the request's body is not JSON", Remedy: "Only JSON can be checked: put a file in the request itself, in base64."}
	}
	return nil
}
