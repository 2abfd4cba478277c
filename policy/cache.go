package policy

import (
	"hash/maphash"
	"sync"

	"github.com/turnveto/turnveto/internal/state"
)

const (
	cacheSets = 1 << 15 // with cacheWays keys of 16 bytes in each: 2 MiB
	cacheWays = 4
)

// A Cache remembers texts in which one policy found nothing, so that a long
// history is scanned again only when a value has been learnt, and the messages that it blocked.
// It holds only hashes, has a fixed size and is safe for concurrent use. A nil
// Cache remembers nothing.
type Cache struct {
	seeds [4]maphash.Seed // random, so that no one can prepare a collision
	mu    sync.Mutex
	sets  [][cacheWays]cacheKey // the most recently used comes first in each
}

type cacheKey [2]uint64

// NewCache returns an empty cache.
func NewCache() *Cache { return newCache(cacheSets) }

func newCache(sets int) *Cache {
	seeds := [4]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed(), maphash.MakeSeed(), maphash.MakeSeed()}
	return &Cache{seeds: seeds, sets: make([][cacheWays]cacheKey, sets)}
}

// cleanKey returns the key that says that a text is clean, given a key for the values that were sought in it.
func (c *Cache) cleanKey(text []byte, sought cacheKey) cacheKey {
	return c.join(sought, c.textKey(text))
}

// generationKey returns the key for the stored values. It is never the zero key, with which prefixKeys begins.
func generationKey(g state.Generation) cacheKey { return cacheKey{uint64(g), 1} }

// join returns a key for two keys in order.
func (c *Cache) join(first, second cacheKey) cacheKey {
	if c == nil {
		return cacheKey{}
	}
	both := [2]cacheKey{first, second}
	return cacheKey{maphash.Comparable(c.seeds[2], both), maphash.Comparable(c.seeds[3], both)}
}

func (c *Cache) textKey(text []byte) cacheKey {
	if c == nil {
		return cacheKey{}
	}
	return cacheKey{maphash.Bytes(c.seeds[0], text), maphash.Bytes(c.seeds[1], text)}
}

// prefixKeys returns for each part the key that says that a message which ended with it was blocked.
func (c *Cache) prefixKeys(parts []Part) (keys []cacheKey) {
	var key cacheKey
	for i := 0; c != nil && i < len(parts); i++ {
		key = c.join(key, c.textKey(parts[i].stable()))
		keys = append(keys, key)
	}
	return keys
}

func (c *Cache) has(key cacheKey) bool {
	if c == nil {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	set := &c.sets[key[0]%uint64(len(c.sets))]
	for i := range set {
		if set[i] == key {
			set[0], set[i] = set[i], set[0]
			return true
		}
	}
	return false
}

func (c *Cache) add(key cacheKey) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	set := &c.sets[key[0]%uint64(len(c.sets))]
	copy(set[1:], set[:])
	set[0] = key
}
