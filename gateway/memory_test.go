package gateway_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/turnveto/turnveto/gateway"
	"github.com/turnveto/turnveto/policy"
)

func password(seed uint64) string { return "Zq7" + token(seed)[6:] }

// eachTalk runs a test in each dialect, as serve and as run would, with a cache and without.
func eachTalk(t *testing.T, yaml string, test func(c *talk)) {
	for i := range 4 * len(dialects) {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			e, _ := newEngine(t, yaml)
			c := talk{dialect: dialects[i/4], t: t, engine: e, system: "Be brief."}
			if c.request.Veto = i%2 == 0; !c.request.Veto {
				c.request.Conversation = "talk"
			}
			if i%4 >= 2 {
				c.request.Cache = policy.NewCache()
			}
			c.send(c.user, "hello")
			test(&c)
		})
	}
}

func (c *talk) passes(shape, text, value string) bool {
	added, _ := c.send(shape, text)
	return strings.Contains(added, value)
}

func TestAValueLabelledInOneMessageIsRedactedBareInLaterOnes(t *testing.T) {
	for _, yaml := range []string{"", "remember: false"} {
		eachTalk(t, yaml, func(c *talk) {
			value := password(1)
			assert.True(c.t, c.passes(c.result, "it says "+value, value))
			// Both arrive in one request.
			c.messages = append(c.messages, fmt.Sprintf(c.result, quote("DB_PASSWORD="+value)))
			assert.False(c.t, c.passes(c.result, "it says "+value, value))
			assert.False(c.t, c.passes(c.model, "it says "+value, value))
			assert.False(c.t, c.passes(c.user, "it says "+value, value))
		})
	}
}

// Each send also checks that nothing earlier has changed.
func TestWhatAHookLearnsLaterChangesOnlyNewMessages(t *testing.T) {
	eachTalk(t, "", func(c *talk) {
		value := password(2)
		assert.True(c.t, c.passes(c.result, "it says "+value, value))
		turn := policy.Turn{Stage: policy.ReturnResult, Texts: []policy.Text{{Bytes: []byte("DB_PASSWORD=" + value), Path: policy.ToolResult}}}
		require.Equal(c.t, policy.Redacted, c.engine.Judge(c.t.Context(), turn).Outcome)
		c.send(c.model, "I see")
		assert.False(c.t, c.passes(c.result, "it says "+value, value))
		c.send(c.model, "I see")

		// To another conversation, all of the history is new.
		c.request.Conversation, c.messages[0] = "another", fmt.Sprintf(c.user, quote("good morning"))
		out, v := c.judge(c.messages)
		assert.Equal(c.t, policy.Redacted, v.Outcome)
		assert.NotContains(c.t, out, value)
	})
}

func TestWhatTheGatewayStopsIsRememberedForHooks(t *testing.T) {
	eachTalk(t, "", func(c *talk) {
		value := password(3)
		assert.False(c.t, c.passes(c.user, "DB_PASSWORD="+value, value))
		turn := policy.Turn{Stage: policy.SendPrompt, Texts: []policy.Text{{Bytes: []byte(value)}}}
		assert.Equal(c.t, policy.Blocked, c.engine.Judge(c.t.Context(), turn).Outcome)
	})
}

func TestWhatTheModelWroteFirstPassesInResults(t *testing.T) {
	eachTalk(t, "", func(c *talk) {
		own, found := password(4), password(5)
		assert.True(c.t, c.passes(c.model, "DB_PASSWORD="+own, own))
		assert.True(c.t, c.passes(c.result, "DB_PASSWORD="+own, own))

		assert.False(c.t, c.passes(c.result, "DB_PASSWORD="+found, found))
		assert.False(c.t, c.passes(c.model, "DB_PASSWORD="+found, found))
		assert.False(c.t, c.passes(c.result, "DB_PASSWORD="+found, found))
	})
}

func TestAGatewayWithoutAMemoryLearnsNothingFromOtherRequests(t *testing.T) {
	e, store := newEngine(t, "")
	store.KeepNoMemory()
	for _, c := range []struct {
		text string
		want policy.Outcome
	}{{"DB_PASSWORD=" + password(6), policy.Redacted}, {password(6), policy.Allowed}} {
		_, v := gateway.Clean(t.Context(), e, gateway.Request{Body: []byte(chat("tool: " + c.text))})
		assert.Equal(t, c.want, v.Outcome)
	}
}

// Two cores share such a result, and both ask when its message was first sent.
func TestARememberedValueIsRedactedAllThroughALongResult(t *testing.T) {
	e, _ := newEngine(t, "")
	value := password(7)
	clean(t, e, chat("tool: DB_PASSWORD="+value), false)
	line := strings.Repeat("all is well. ", 300) + value + "\n"
	out, v := clean(t, e, chat("tool: "+strings.Repeat(line, 150)), false)
	assert.Equal(t, policy.Redacted, v.Outcome)
	assert.Equal(t, 150, strings.Count(out, "[REDACTED:"))
}

// A second core goes through such a history from its end, where it knows nothing of the first messages.
func TestALongHistoryIsRedactedAsAShortOneIs(t *testing.T) {
	for _, cache := range []*policy.Cache{nil, policy.NewCache()} {
		e, _ := newEngine(t, "")
		remembered, labelled := password(8), password(9)
		clean(t, e, chat("tool: DB_PASSWORD="+remembered), false)
		var messages []string
		for i := range 300 {
			messages = append(messages, fmt.Sprint("tool: ", i, strings.Repeat(" all is well.", 100)))
		}
		for i, text := range map[int]string{10: labelled, 200: "DB_PASSWORD=" + labelled, 280: remembered, 290: labelled, 295: token(8)} {
			messages[i] += "\n" + text
		}
		out, v := gateway.Clean(t.Context(), e, gateway.Request{Body: []byte(chat(messages...)), Cache: cache})
		assert.Equal(t, policy.Redacted, v.Outcome)
		assert.Equal(t, 4, strings.Count(string(out), "[REDACTED:"))
		assert.Equal(t, 1, strings.Count(string(out), labelled), "before its label")
	}
}
