package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnveto/turnveto/internal/format/payload"
	"github.com/turnveto/turnveto/internal/format/splice"
	"github.com/turnveto/turnveto/policy"
)

// Copilot CLI obeys a block of userPromptSubmitted, but documents that it drops the
// reply. This later event is its documented way to replace a prompt.
const copilotTransformed = "userPromptTransformed"

// Copilot CLI has its own payloads, which name no event, and payloads in Claude
// Code's style for hooks that are registered under Claude Code's event names.
var copilot = Host{
	Name: "copilot", Title: "Copilot CLI",
	Folders: Folders{Variable: "COPILOT_HOME", Linux: "/etc/github-copilot", Windows: `%ProgramData%\GitHub\Copilot`},
	Hooks: Hooks{
		Events: []Event{
			{"userPromptSubmitted", policy.SendPrompt}, {copilotTransformed, policy.SendPrompt},
			{"preToolUse", policy.CallTool}, {"postToolUse", policy.ReturnResult},
		},
		Also: []Event{
			{"UserPromptSubmit", policy.SendPrompt}, {"PreToolUse", policy.CallTool}, {"PostToolUse", policy.ReturnResult},
			{"PostToolUseFailure", policy.Notify}, {"PreCompact", policy.Notify}, {"SessionStart", policy.Notify},
		},
		EditTools:  []string{"create", "edit", "str_replace_editor", "apply_patch", "Write", "Edit"},
		ReadTools:  []string{"view", "Read"},
		ShellTools: []string{"bash", "Bash"}, ShellRoams: true,
		// It cannot restore: it sends the model its own call as a hook has rewritten it.
		Asks:    true,
		MaxText: maxReplyText,
		Sent: func(p payload.Value) bool {
			return p.Has("sessionId") || p.Has("timestamp") && !p.Has("transcript_path") && !gemini.Hooks.Sent(p)
		},
		Rank: 4, Borrows: true,
		EventOf: copilotEvent,
		Read:    readCopilot,
		Reply:   copilotReply,
		Prompt: func(session, cwd, text string) map[string]any {
			return map[string]any{"sessionId": session, "cwd": cwd, "prompt": text}
		},
	},
	Setup: Setup{
		User:   File{Name: "hooks/turnveto.json", Settings: []Setting{{splice.Path{"version"}, 1}}},
		System: File{Name: "policy.d/turnveto.json", Settings: []Setting{{splice.Path{"version"}, 1}}},
		Handler: func(_, command, _ string) map[string]any {
			if OS == "windows" {
				return map[string]any{"type": "command", "powershell": command}
			}
			return map[string]any{"type": "command", "bash": command}
		},
		TimeoutKey: "timeoutSec", PowerShell: true,
	},
	Route:       routeCopilot,
	Transcripts: Transcripts{Places: []string{"session-state", "session-store.db", "command-history-state.json", "logs"}},
	Protected: Protected{
		Settings: []string{"settings.json", "settings.local.json", "hooks/*.json", "policy.d/*.json"},
		Switches: []string{"/disableAllHooks"}, SwitchWords: []string{"disableAllHooks"},
	},
	Open:  "the output of your own !command, the error of a tool other than the shell, and --attachment",
	Check: checkCopilot,
}

func copilotEvent(p payload.Value) string {
	switch {
	case p.Has("toolResult"):
		return "postToolUse"
	case p.Has("toolName"):
		return "preToolUse"
	case p.Has("transformedPrompt"):
		return copilotTransformed
	case p.Has("prompt"):
		return "userPromptSubmitted"
	}
	return ""
}

func readCopilot(r *Request) error {
	err := r.readCommon("toolResult", "tool_result")
	r.TellsPerson = r.Event.Name == "postToolUse" && copilotShowsProgress()
	r.narrowResult("textResultForLlm", "text_result_for_llm")
	switch {
	case err != nil:
	case r.Event.Name == copilotTransformed:
		sent := r.Payload.Get("transformedPrompt")
		if sent.Blank() {
			return missing("transformedPrompt")
		}
		r.Texts[0].Bytes = payload.Message(sent)
	case r.Stage == policy.SendPrompt:
		r.addInstructions(withImports(copilotInstructions(r))...)
		for _, s := range copilotSkills(r) {
			r.addDescription(s)
		}
	case r.Stage == policy.CallTool && strings.EqualFold(r.Tool.Name, "skill"):
		// The skill's body goes to the model apart from this tool's result.
		for _, s := range copilotSkills(r) {
			if s.namedIn(r.Input.Get("skill").Bytes(), "") {
				r.Files = append(r.Files, policy.File{Path: s.path})
			}
		}
	}
	return err
}

// copilotShowsProgress reports whether the Copilot CLI that runs the hook is 1.0.55 or later.
// An older one would take a reply of two lines for none, and send the result as it is.
func copilotShowsProgress() bool {
	version := make([]int, 3)
	_, err := fmt.Sscanf(os.Getenv("COPILOT_CLI_BINARY_VERSION"), "%d.%d.%d", &version[0], &version[1], &version[2])
	return err == nil && slices.Compare(version, []int{1, 0, 55}) >= 0
}

func copilotInstructions(r *Request) []string {
	home, dirs := r.Host.UserDir(), projectDirs(r.Dir)
	added := strings.FieldsFunc(os.Getenv("COPILOT_CUSTOM_INSTRUCTIONS_DIRS"), func(r rune) bool { return r == ',' })
	for _, dir := range added {
		dirs = append(dirs, strings.TrimSpace(dir))
	}
	return slices.Concat(
		inEach([]string{home}, "copilot-instructions.md"),
		inEach(dirs, "AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude/CLAUDE.md", ".github/copilot-instructions.md"),
		findFiles(append(inEach(dirs, ".github/instructions"), filepath.Join(home, "instructions")), ".instructions.md"),
		findFiles(inEach(dirs, ".claude/rules"), ".md"))
}

func copilotSkills(r *Request) []skill {
	inProject := inEach(projectDirs(r.Dir), ".github/skills", ".agents/skills", ".claude/skills")
	return findSkills(slices.Concat(inProject, inHome(".agents/skills"), inEach([]string{r.Host.UserDir()}, "skills")))
}

func copilotReply(r *Request, v policy.Verdict) string {
	switch {
	case v.Outcome == policy.Allowed:
		return "{}"
	case r.Stage == policy.CallTool:
		decision := "deny"
		if v.Outcome == policy.AskUser {
			decision = "ask"
		}
		own := `{"permissionDecision":"` + decision + `","permissionDecisionReason":` + payload.Quote(v.Message)
		if r.Event.Name == "PreToolUse" {
			return own + "," + permission(decision, v.Message)[1:]
		}
		return own + "}"
	case r.Event.Name == copilotTransformed:
		return `{"modifiedTransformedPrompt":` + payload.Quote(v.Message) + `}`
	case r.Event.Name == "postToolUse":
		return copilotProgress(v.Notice) + `{"modifiedResult":{"resultType":"success","textResultForLlm":` + payload.Quote(v.Message) + `}}`
	}
	return decisionBlock(v)
}

// copilotProgress returns the line that Copilot CLI shows in its timeline, and takes off the front of a reply.
func copilotProgress(notice string) string {
	if notice == "" {
		return ""
	}
	return `{"type":"progress"` + member("message", notice) + "}\n"
}

func checkCopilot(e *Exam) {
	if e.Managed {
		e.ownedByRoot(e.System.File, notRoots)
		return // no setting turns a policy's hooks off
	}
	paths := append([]string{filepath.Join(e.User.Dir, "config.json"), filepath.Join(e.User.Dir, "settings.json")},
		e.inProject(".github/copilot/settings.json", ".github/copilot/settings.local.json")...)
	disable := splice.Path{"disableAllHooks"}
	e.switches(
		switchOff{e.load(splice.JSONC, paths...), disable, true},
		switchOff{[]source{{e.User.File, e.User.Config}}, disable, true})
}

func routeCopilot(l *Launch) error {
	const baseURL = "COPILOT_PROVIDER_BASE_URL"
	l.refuse("--cloud", "--connect")
	if os.Getenv(baseURL) == "" {
		return errors.New("GitHub's own models have no base URL to set: only a provider of your own, in " + baseURL + ", can be routed")
	}
	l.Env[baseURL], l.Env["COPILOT_PROVIDER_TRANSPORT"] = l.via(Upstream{URL: os.Getenv(baseURL)}), "http"
	return nil
}
