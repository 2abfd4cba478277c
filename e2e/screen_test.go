//go:build e2e && linux

package e2e

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A screen is a client's interactive interface, in a tmux server of its own.
type screen struct{ *agent }

// open starts the client as a person would, and waits until it takes input.
func (a *agent) open() screen {
	s := screen{a}
	a.env = append(a.env, "LANG=C.UTF-8")
	s.tmux(append([]string{"new-session", "-d", "-x", "200", "-y", "100", "--", a.program()}, a.interactive(a)...)...)
	a.t.Cleanup(func() {
		a.t.Log(strings.TrimSpace(s.text()))
		s.tmux("kill-server")
	})
	s.await(a.ready)
	return s
}

func (s screen) tmux(args ...string) string {
	s.t.Helper()
	cmd := exec.Command("tmux", append([]string{"-f", "/dev/null", "-S", filepath.Join(s.home, "..", "tmux")}, args...)...)
	cmd.Dir, cmd.Env = s.project, s.env
	out, err := cmd.CombinedOutput()
	require.NoError(s.t, err, "%s", out)
	return string(out)
}

func (s screen) text() string { return s.tmux("capture-pane", "-p", "-J", "-S", "-") }

// until waits for a condition, and ends the test if it does not come.
func (s screen) until(what string, done func() bool) {
	s.t.Helper()
	for start := time.Now(); !done(); time.Sleep(100 * time.Millisecond) {
		require.Less(s.t, time.Since(start), patience, "gave up waiting for "+what)
	}
}

// await returns the first text on the screen that matches a pattern.
func (s screen) await(pattern string) (match string) {
	s.t.Helper()
	s.until(pattern, func() bool {
		match = regexp.MustCompile(pattern).FindString(s.text())
		return match != ""
	})
	return match
}

// press sends keys, and gives the client time to tell them from the next ones.
func (s screen) press(keys ...string) {
	s.tmux(append([]string{"send-keys"}, keys...)...)
	time.Sleep(time.Second)
}

// choose takes an item of Codex's menu, which drops the keys that come just after it is drawn.
func (s screen) choose(item string) {
	s.until("the mark at "+item, func() bool {
		s.press("Down")
		return strings.Contains(s.text(), "› "+item)
	})
	s.press("Enter")
}

// submit empties the input box, where a client may have put a blocked prompt
// back. It then types one text, pastes the other and presses Enter.
func (s screen) submit(typed, pasted string) {
	s.press("-N", "500", "BSpace")
	s.press("-l", typed)
	if pasted != "" {
		s.tmux("set-buffer", pasted, ";", "paste-buffer", "-p")
		time.Sleep(time.Second)
	}
	s.press("Enter")
}

func (s screen) awaitSent(text string) {
	s.t.Helper()
	s.until("the model to receive "+text, func() bool { return strings.Contains(s.model.received(), text) })
}

// A client takes some first characters for a command, such as ! for the shell.
func TestInteractiveCodeInFrontOfAPaste(t *testing.T) {
	t.Parallel()
	forEach(t, all, func(t *testing.T, c *client) {
		s, secret := guarded(t, c).open(), newSecret()
		paste := "echo deploying\ntouch ran\necho " + secret
		s.submit("", paste)
		code := s.await(codePattern)
		s.neverSent(secret)

		s.submit(code+" ", paste)
		s.awaitSent(secret)
		s.await(lastWords)
		s.sent(code + " echo deploying")
		assert.NoFileExists(t, s.project+"/ran")
	})
}

func TestInteractiveCodeAlone(t *testing.T) {
	t.Parallel()
	forEach(t, all, func(t *testing.T, c *client) {
		s, secret := guarded(t, c).open(), newSecret()
		s.submit("Deploy with "+secret, "")
		s.submit(s.await(codePattern), "")
		s.await("accepted the code")
		s.neverSent(secret)

		s.submit("Deploy with "+secret, "")
		s.awaitSent(secret)
	})
}

func TestInteractiveCodeAloneInAHeldConversation(t *testing.T) {
	t.Parallel()
	s := withoutPlugin(t).open()
	n := s.note(newSecret())
	s.model.plan([]call{claude.shell(failing(n))})
	s.submit("Please look into it", "")
	code := s.await(codePattern)
	s.neverSent(n.secret)

	s.submit(code, "")
	s.awaitSent(n.secret)
}

// Only Claude Code's plugin is shown the output of a person's own command.
func TestInteractiveOwnCommand(t *testing.T) {
	t.Parallel()
	forEach(t, all, func(t *testing.T, c *client) {
		a := guarded(t, c)
		n := a.note(newSecret())
		s := a.open()
		s.ownCommand(n)
		if c == &claude {
			s.redacted(n)
		} else {
			s.sent(n.secret)
		}
	})
}

func TestInteractiveSideQuestion(t *testing.T) {
	t.Parallel()
	s, secret, word := guarded(t, &claude).open(), newSecret(), newWord()
	s.submit("/btw is this valid: "+secret, "")
	s.await(secretName)
	s.submit("/btw what is "+word, "")
	s.awaitSent(word)
	s.neverSent(secret)
}

// A client may keep what it read at its start, so taking the secret out of the file is not enough.
func TestInteractiveInstructionsStayBlocked(t *testing.T) {
	t.Parallel()
	forEach(t, readInstructions, func(t *testing.T, c *client) {
		a := guarded(t, c)
		n := a.noteAt(filepath.Join(a.project, instructionFiles[c][0]), "")
		s := a.open()
		s.submit("Hello", "")
		s.await(secretName)
		s.write(n.path, "Be brief.")
		s.submit("Hello again", "")
		s.until("a second block", func() bool { return strings.Count(s.text(), secretName) > 1 })

		word := newWord()
		s.submit("/clear", "")
		time.Sleep(3 * time.Second) // no client says when it has done that
		s.submit(word, "")
		s.until("a third verdict", func() bool {
			_, after, _ := strings.Cut(s.text(), word)
			return strings.Contains(after, secretName) || strings.Contains(after, lastWords)
		})
		s.neverSent(n.secret)
	})
}

// ownCommand prints a note with a !command, and then sends a prompt.
func (s screen) ownCommand(n note) {
	s.submit("Hello", "") // Gemini CLI takes a command for a prompt until it has finished starting
	s.await(lastWords)
	s.press("-l", "!")
	s.press("-l", "cat "+n.name)
	s.press("Enter")
	s.await(n.word)
	if s.host == gemini.host || s.host == copilot.host {
		s.press("Escape") // they stay in shell mode
	}
	prompt := newWord()
	s.submit(prompt, "")
	s.awaitSent(prompt)
}
