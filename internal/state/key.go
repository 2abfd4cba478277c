package state

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/turnveto/turnveto/internal/system/safefile"
)

const (
	idKeyFile     = "id.key"     // may be shared, so that machines agree on ids
	secretKeyFile = "secret.key" // never shared: override codes and the audit chain

	keyPrefix  = "turnveto-key-" // then the version, a space and the key
	keyLen     = 64              // hex digits in a key of ours
	minKeyLen  = 16              // bytes in a key that a person supplies
	maxKeyFile = 4 << 10

	idLen = 8
	// CodeLen is the length of an override code.
	CodeLen = 6
	// digits is Crockford's base 32, which has no letter that is taken for another.
	digits = "0123456789abcdefghjkmnpqrstvwxyz"
)

// A Key is an HMAC key.
type Key []byte

// Sum returns the HMAC-SHA-256 of data for one purpose.
func (k Key) Sum(purpose string, data []byte) []byte {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(purpose + "\x00"))
	mac.Write(data)
	return mac.Sum(nil)
}

// ID returns the id of a finding's value, or "" if there is no key.
func (s *Store) ID(value string) string {
	// A text may have many thousands of findings, and most of an HMAC's cost is in setting it up.
	mac, ok := s.idMACs.Get().(*idMAC)
	if !ok {
		key, err := s.idKey()
		if err != nil {
			return ""
		}
		mac = &idMAC{Hash: hmac.New(sha256.New, key)}
	}
	defer s.idMACs.Put(mac)
	mac.Reset()
	mac.buf = append(append(mac.buf[:0], "id\x00"...), value...)
	mac.Write(mac.buf)
	clear(mac.buf)
	mac.buf = mac.Sum(mac.buf[:0])
	return spell(mac.buf[:idLen])
}

// An idMAC is an HMAC under the key of ids, with room for a message or a sum.
type idMAC struct {
	hash.Hash
	buf []byte
}

// Code returns the override code for exactly this set of finding ids in this
// conversation, or "" if there is no key.
func (s *Store) Code(conversation string, ids []string) string {
	key, err := s.secretKey()
	if err != nil {
		return ""
	}
	set := slices.Compact(slices.Sorted(slices.Values(ids)))
	sum := key.Sum("override", []byte(strings.Join(set, ",")+"\x00"+conversation))
	return strings.ToUpper(spell(sum[:CodeLen]))
}

// Secret returns the key that never leaves this machine.
func (s *Store) Secret() (Key, error) { return s.secretKey() }

// UseKeyFile makes ids under the key in path: a copy of an id.key, or any long
// secret. It must come before any other use of the store.
func (s *Store) UseKeyFile(path string) error {
	text, err := safefile.ReadText(path, maxKeyFile)
	if err != nil {
		return err
	}
	key := Key(bytes.TrimSpace(text))
	if bytes.HasPrefix(key, []byte(keyPrefix)) {
		if key, err = parseKey(path, key); err != nil {
			return err
		}
	} else if len(key) < minKeyLen {
		return fmt.Errorf("%s: a key needs at least %d characters", path, minKeyLen)
	}
	s.useIDKey(key)
	return nil
}

func (s *Store) useIDKey(key Key) {
	s.idKey, s.idMACs = func() (Key, error) { return key, nil }, sync.Pool{}
}

// Respell puts a typed id or code in lower case, and corrects the letters that
// are taken for digits.
func Respell(typed string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case 'o':
			return '0'
		case 'i', 'l':
			return '1'
		}
		return r
	}, strings.ToLower(typed))
}

func spell(sum []byte) string {
	for i, b := range sum {
		sum[i] = digits[b%32]
	}
	return string(sum)
}

// keyLoader returns a function that loads a key once. After a failure it tries
// again, though not for every finding, so that a long-running process recovers.
func (s *Store) keyLoader(name string) func() (Key, error) {
	const retryAfter = 10 * time.Second
	var mu sync.Mutex
	var key Key
	var err error
	var tried time.Time
	return func() (Key, error) {
		mu.Lock()
		defer mu.Unlock()
		if key == nil && time.Since(tried) > retryAfter {
			key, err = s.loadKey(name)
			tried = time.Now()
		}
		return key, err
	}
}

// loadKey reads a key, making it first if need be.
func (s *Store) loadKey(name string) (Key, error) {
	path := filepath.Join(s.dir, name)
	data, err := safefile.ReadText(path, maxKeyFile)
	if errors.Is(err, fs.ErrNotExist) {
		if err = createKey(path); err == nil || errors.Is(err, fs.ErrExist) {
			data, err = safefile.Read(path, maxKeyFile)
		}
	}
	if err != nil {
		return nil, err
	}
	return parseKey(path, data)
}

func createKey(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	random := make([]byte, keyLen/2)
	rand.Read(random)
	return safefile.Create(path, fmt.Appendf(nil, "%s%d %x\n", keyPrefix, version, random), 0o600)
}

func parseKey(path string, data []byte) (Key, error) {
	rest, ours := bytes.CutPrefix(bytes.TrimSpace(data), []byte(keyPrefix))
	number, key, _ := bytes.Cut(rest, []byte(" "))
	format, _ := strconv.Atoi(string(number))
	if ours && format > version {
		return nil, Newer(path)
	}
	if _, err := hex.AppendDecode(nil, key); err != nil || !ours || format != version || len(key) != keyLen {
		return nil, Damaged(path)
	}
	return key, nil
}
