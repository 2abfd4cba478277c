package policy

// A long history is many short texts, and their order matters. But most are clean, and
// the cache can say so in any order. So a second core goes through them from the end, and
// fills the cache until it meets the first. It decides nothing.

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// minAhead is the length of the shortest history that repays a second core, in bytes.
const minAhead = 128 << 10

// A lookAhead tells the cache which parts of a request are clean, before a replay comes to them.
type lookAhead struct {
	engine  *Engine
	request *Request

	reached    atomic.Int64 // the message that the replay is deciding
	wasStarted bool
	running    sync.WaitGroup
}

func isLong(messages []Message) bool {
	size := 0
	for _, m := range messages {
		for i := range m.Parts {
			size += len(m.Parts[i].Bytes)
		}
	}
	return size >= minAhead
}

func (a *lookAhead) moveTo(message int) { a.reached.Store(int64(message)) }

// start is called when the replay meets a part that the cache does not know. Only the first call counts.
func (a *lookAhead) start(ctx context.Context) {
	if !a.wasStarted && runtime.GOMAXPROCS(0) > 1 && isLong(a.request.Messages[a.reached.Load()+1:]) {
		a.running.Go(func() { a.run(ctx) })
	}
	a.wasStarted = true
}

// stop returns once the request's bytes are no longer read.
func (a *lookAhead) stop() {
	a.moveTo(len(a.request.Messages))
	a.running.Wait()
}

// run has a replay of its own, which seeks all stored values and learns none. Once the
// other has learnt one, it asks the cache under other keys, and so scans each part itself.
func (a *lookAhead) run(ctx context.Context) {
	defer func() { _ = recover() }() // that part stays unknown, so the replay meets the same fault
	own := a.engine.Recalling("")
	p := replay{trial: trial{own, &Turn{Stage: SendPrompt}}, request: a.request, sought: generationKey(own.memory.stored.Generation)}
	for i := len(a.request.Messages) - 1; int64(i) > a.reached.Load(); i-- {
		for _, part := range a.request.Messages[i].Parts {
			if key := p.cleanKey(&part); !a.request.Cache.has(key) {
				if d, _, err := p.decideText(ctx, part.Text); err == nil && len(d.Rulings) == 0 {
					a.request.Cache.add(key)
				}
			}
		}
	}
}
