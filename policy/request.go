package policy

import (
	"context"
	"slices"
)

// A Request is all that an agent sends to a model at once. The next request
// sends it again with more at its end, and providers cache and sign what they
// have seen. So what is done to a message depends only on it and those before it.
type Request struct {
	// Messages are in the order in which the model reads them, so instructions and tools come first.
	Messages []Message
	// Conversation is the id under which a hook remembers overrides, or "" if it is not known.
	Conversation string
	// Veto says that no hook has seen the person's messages. The newest is then
	// blocked and not redacted, and override codes are read from the messages themselves.
	Veto bool
	// Cache, if it is set, spares scanning a clean text again. It must be used with one policy only.
	Cache *Cache
}

// A Message is one entry of a history.
type Message struct {
	Parts []Part
	// FromUser says that the message is the user's, and holds no tool's result.
	FromUser bool
}

// A Part is a text of a message that is scanned by itself.
type Part struct {
	Text
	// Typed says that a person may have written it. Only there does a code count.
	Typed bool
	// Stable, if it is set, is the stretch of Bytes that is the same in every request.
	Stable []byte
}

func (p *Part) stable() []byte {
	if p.Stable != nil {
		return p.Stable
	}
	return p.Bytes
}

// JudgeRequest returns the verdict on a request, whose Texts follow the parts of
// all its messages in order. It fails closed, as Judge does.
func (e *Engine) JudgeRequest(ctx context.Context, r Request) Verdict {
	if r.Cache == nil && isLong(r.Messages) {
		r.Cache = newCache(min(len(r.Messages), cacheSets))
	}
	p := newReplay(e, &r)
	defer p.history.close()
	defer p.ahead.stop()
	v, err := p.judge(ctx)
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return Refusal(e.Policy, SendPrompt, err)
	}
	if v.Outcome != Blocked {
		p.history.noteSent()
	}
	p.rememberStopped(append(p.stopped, v.Rulings...))
	return v
}

// A replay goes through the messages of one request in order.
type replay struct {
	trial
	request *Request
	codes   *codesInHistory // nil unless the request may be vetoed
	sent    *sentRedacted   // nil unless the conversation is known
	history *sentHistory
	stopped []Ruling // in the messages before one that is vetoed
	ahead   lookAhead

	// sought stands in the cache for the stored values and for the first few of the present ones.
	sought   cacheKey
	inSought int
}

func newReplay(e *Engine, r *Request) *replay {
	own := e.Recalling("")
	p := &replay{trial: trial{own, &Turn{Stage: SendPrompt, Sender: LocalPerson, Conversation: r.Conversation}}, request: r}
	p.ahead.engine, p.ahead.request = e, r
	switch {
	case r.Veto:
		p.codes = &codesInHistory{passed: map[string]bool{}}
		own.overrides, p.Conversation = p.codes, nameOfHistory(r.Messages)
	case r.Conversation != "":
		p.sent = &sentRedacted{store: e.store, conversation: r.Conversation}
		own.staysRedacted = p.sent.has
	}
	p.history = newSentHistory(own, r.Messages, p.Conversation)
	own.memory.stored.until, p.sought = p.history.generation, generationKey(own.memory.stored.Generation)
	if r.Veto { // no hook has seen this conversation
		own.memory.invented = map[string]bool{}
	}
	return p
}

func (p *replay) judge(ctx context.Context) (Verdict, error) {
	var texts [][]byte
	var would Outcome
	all := p.newDecision(Prompt, p.Conversation)
	for i, m := range p.request.Messages {
		p.history.moveTo(i)
		p.ahead.moveTo(i)
		redacted, d, err := p.redactMessage(ctx, m)
		if err != nil {
			return Verdict{}, err
		}
		if p.codes != nil {
			if passed, err := p.honourCodes(ctx, m, d); err != nil {
				return Verdict{}, err
			} else if passed {
				if redacted, d, err = p.redactMessage(ctx, m); err != nil {
					return Verdict{}, err
				}
			}
		}
		mayVeto := i == len(p.request.Messages)-1 && p.request.Veto && !p.RedactPrompts && m.FromUser
		if wasObserved(d.Rulings) {
			if would = Redacted; mayVeto {
				would = Blocked
			}
		}
		if mayVeto && p.vetoes(m, redacted) {
			p.stopped = all.Rulings
			return p.block(d.Reasons(), promptRemedy(d, false)+p.codeOffer(d)).on(d), nil
		}
		texts = append(texts, redacted...)
		all.add(d)
	}
	if !anyChanged(texts) {
		return Verdict{Outcome: Allowed, Would: would}.on(all), nil
	}
	p.sent.save()
	return Verdict{Outcome: Redacted, Texts: texts}.on(all), nil
}

// vetoes reports whether the newest message is blocked, given what stands in for its parts.
// Some clients keep a blocked message and add the next one to it as further
// parts. Only those can block it again, or the history would be stuck.
func (p *replay) vetoes(m Message, redacted [][]byte) bool {
	if !anyChanged(redacted) {
		return false
	}
	keys, cache := p.request.Cache.prefixKeys(m.Parts), p.request.Cache
	for n := len(keys) - 1; n > 0 && redacted[n] == nil; n-- {
		if cache.has(keys[n-1]) {
			return false
		}
	}
	if len(keys) > 0 {
		cache.add(keys[len(keys)-1])
	}
	return true
}

func anyChanged(texts [][]byte) bool {
	return slices.ContainsFunc(texts, func(text []byte) bool { return text != nil })
}

// redactMessage returns what stands in for each part, or nil for one that needs no change.
func (p *replay) redactMessage(ctx context.Context, m Message) ([][]byte, *Decision, error) {
	texts, all := make([][]byte, len(m.Parts)), p.newDecision(Prompt, p.Conversation)
	for i := range m.Parts {
		part := &m.Parts[i]
		key, passedOver := p.cleanKey(part), p.memory.stored.passedOver
		if p.request.Cache.has(key) {
			continue
		}
		p.ahead.start(ctx)
		p.sent.begin(part)
		redacted, d, err := p.redactText(ctx, part.Text)
		if err != nil {
			return nil, nil, err
		}
		if len(d.Rulings) == 0 && redacted == nil {
			if p.memory.stored.passedOver == passedOver { // or the same text would not be clean in a new message
				p.request.Cache.add(key)
			}
			continue
		}
		if part.Path == ToolCall {
			p.addInventions(d.Rulings)
		}
		p.sent.end(d)
		if part.Bytes[0] == '"' { // a string's text is scanned from the second line on
			for j := range d.Rulings {
				d.Rulings[j].Line = max(1, d.Rulings[j].Line-1)
			}
		}
		texts[i] = redacted
		all.add(d)
	}
	return texts, all, nil
}

// cleanKey returns the key under which the cache knows that a part holds none of the values that are sought by now.
func (p *replay) cleanKey(part *Part) cacheKey {
	cache, added := p.request.Cache, p.memory.present.added
	for ; p.inSought < len(added); p.inSought++ {
		p.sought = cache.cleanKey([]byte(added[p.inSought]), p.sought)
	}
	// The path counts, since a document that cannot be read passes in a tool call alone.
	return cache.cleanKey(part.Bytes, cacheKey{p.sought[0], p.sought[1] + uint64(part.Path)})
}

// Unredactable turns a verdict that redacts a request into a block, for a caller that cannot make the change.
func (e *Engine) Unredactable(v Verdict, remedy string) Verdict {
	d := &Decision{policy: e.Policy, Rulings: v.Rulings}
	return block(e.Policy, SendPrompt, d.Reasons(), remedy).on(d).because("cannot-withhold")
}
