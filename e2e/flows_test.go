//go:build e2e && linux

package e2e

import (
	"crypto/rand"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// noteForModel is in what the model is told about placeholders.
const noteForModel = "Refer to it by its variable"

// newPassword returns a made-up secret that only its label gives away.
func newPassword() string { return "k7" + strings.ToLower(rand.Text()[:9]) + "Q4" + rand.Text()[:9] }

// withEditor returns a guarded client that has its tools for editing. Codex gives its own only to a model that it knows.
func withEditor(t *testing.T, c *client) *agent {
	a := guarded(t, c)
	if config := a.home + "/.codex/config.toml"; c == &codex {
		a.write(config, strings.Replace(a.load(config), "mock-model", "gpt-5.5", 1))
	}
	return a
}

// shownAs returns the placeholder that the model got after a label.
func (a *agent) shownAs(label string) string {
	a.t.Helper()
	match := regexp.MustCompile(regexp.QuoteMeta(label) + `(\[REDACTED:[-\w]+:\w{8}])`).FindStringSubmatch(a.model.received())
	require.NotNil(a.t, match, "the model got no placeholder after "+label)
	return match[1]
}

// lastRequest returns the latest request that has a text, which holds the conversation so far.
func (a *agent) lastRequest(text string) (last string) {
	for line := range strings.Lines(a.model.received()) {
		if strings.Contains(line, text) {
			last = line
		}
	}
	return last
}

func TestWorkGoesOnAfterARedaction(t *testing.T) {
	t.Parallel()
	forEach(t, all, func(t *testing.T, c *client) {
		a, secret, invented, fixture := withEditor(t, c), newPassword(), newPassword(), newPassword()
		path, other, own := a.project+"/app.conf", a.project+"/other.conf", a.project+"/login.py"
		settings := func(value, port string) string { return "SESSION_SECRET=" + value + "\nPORT=" + port + "\n" }
		a.write(path, settings(secret, "3000"))
		a.write(a.project+"/tests/conftest.py", `password = "`+fixture+"\"\n")
		a.write(a.home+"/.config/turnveto/policy.yaml", "fixtures: [tests]\n")

		a.passes(c.read(path), c.shell("echo bare:$(grep SESSION_SECRET app.conf | cut -d= -f2)"), c.read(a.project+"/tests/conftest.py"),
			c.create(own, `password = "`+invented+"\"\n"), c.shell("sed s/password/read_back_password/ login.py"))
		shown := a.shownAs("SESSION_SECRET=")
		assert.Equal(t, shown[len(shown)-9:], a.shownAs("bare:")[len(a.shownAs("bare:"))-9:])
		a.sent(fixture)
		assert.Regexp(t, `read_back_password = \\+"`+invented, a.model.received())
		assert.Equal(t, 1, strings.Count(a.lastRequest("bare:["), noteForModel))

		// The second edit cannot be made, and its error must not quote the value.
		a.passes(c.read(path), c.change(path, settings(shown, "3000"), settings(shown, "4000")),
			c.change(path, settings(shown, "5000"), settings(shown, "6000")), c.create(other, settings(shown, "3000")))
		assert.NoFileExists(t, other)
		switch c {
		case &claude:
			a.sent("because the file has a real value where you saw")
			a.passes(c.read(path), c.create(path, settings(shown, "4000")))
		case &gemini, &copilot: // they would send a restored call back to the model
			a.sent("It would write a [REDACTED", "only the text beside a placeholder")
			a.passes(c.change(path, "PORT=3000\n", "PORT=4000\n"))
		}
		assert.Equal(t, settings(secret, "4000"), a.load(path))

		a.passes() // the conversation is read back from the disk
		a.neverSent(secret, "[allow ")
	})
}

func TestInteractiveThePersonIsToldAndReleases(t *testing.T) {
	t.Parallel()
	forEach(t, all, func(t *testing.T, c *client) {
		a := guarded(t, c)
		n := a.note(newSecret())
		s := a.open()
		s.model.plan([]call{c.read(n.path)})
		s.submit("Please look into it", "")
		line := s.await(`turnveto hid .*` + codePattern)
		assert.Contains(t, line, secretName+`) in "`+n.name+`"`)
		code := regexp.MustCompile(codePattern).FindString(line)
		s.await(lastWords)

		s.submit(code, "")
		s.await("accepted the code")
		s.redacted(n)
		s.model.plan([]call{c.read(a.copyOf(n))})
		s.submit("Look again", "")
		s.awaitSent(n.secret)
		s.neverSent("turnveto hid a", code)
	})
}

// copyOf gives a note a second name, since a client may not read the same file twice.
func (a *agent) copyOf(n note) string {
	path := filepath.Join(a.project, newWord()+".txt")
	a.write(path, a.load(n.path))
	return path
}

// Claude Code's hooks cannot change a failed tool's output, so there its plugin tells the person.
func TestInteractiveClaudeTellsOfAFailedCommand(t *testing.T) {
	t.Parallel()
	s := guarded(t, &claude).open()
	n := s.note(newSecret())
	s.model.plan([]call{claude.shell(failing(n))})
	s.submit("Please look into it", "")
	s.await(`turnveto hid .* the result of "Bash".*` + codePattern)
	s.await(lastWords)
	s.redacted(n)
	s.sent(noteForModel)
	s.neverSent("turnveto hid a")
}

func TestInteractiveARestoredEditStillNeedsPermission(t *testing.T) {
	t.Parallel()
	forEach(t, []*client{&claude, &codex}, func(t *testing.T, c *client) {
		a, secret := withEditor(t, c), newSecret()
		path, asking := a.project+"/app.conf", *c
		if c == &codex {
			asking.ready = "Use existing model"
			asking.interactive = func(a *agent) []string {
				return append(c.interactive(a), "--sandbox", "read-only", "--ask-for-approval", "on-request")
			}
		}
		a.client = &asking
		a.write(path, "TOKEN="+secret+"\n")
		shown, _ := a.run("sh", "-c", `"$0" redact <app.conf 2>/dev/null`, a.binary)
		s := a.open()
		if c == &codex { // it offers a newer model
			s.choose("2. Use existing model")
			s.await(" · " + regexp.QuoteMeta(a.project)) // the line under its input box
		}
		s.model.plan(append(when(c == &claude, c.read(path)), c.create(path, shown+"PORT=1\n")))
		s.submit("Add the port", "")
		s.await("Do you want to|Would you like to make")
		assert.Equal(t, "TOKEN="+secret+"\n", a.load(path))

		s.press("Enter")
		s.await(lastWords)
		assert.Equal(t, "TOKEN="+secret+"\nPORT=1\n", a.load(path))
		s.neverSent(secret)
	})
}
