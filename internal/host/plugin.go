package host

import (
	"bytes"

	"github.com/go-faster/jx"

	"github.com/turnveto/turnveto/internal/format/payload"
	"github.com/turnveto/turnveto/policy"
)

// The exchange with a plugin is in docs/plugin-protocol.md.
const (
	// PluginName is the plugin's name in its host.
	PluginName = "turnveto"
	// PluginEvent stands for an event in the command line that the plugin runs.
	PluginEvent   = "plugin"
	pluginVersion = "1"
)

// readPlugin reads what the requests of all plugins have in common. A prompt is left to the host.
func readPlugin(r *Request) error {
	p := r.Payload
	if string(p.Get("version").Raw) != pluginVersion {
		return policy.Fault{Cause: "payload", What: "the plugin's request is not of version " + pluginVersion, Remedy: "Run turnveto install " + r.Host.Name + " again, and restart " + r.Host.Title + "."}
	}
	kind := p.Get("kind").Str()
	r.Session, r.Dir = p.Get("session_id").Str(), p.Get("cwd").Str()
	r.Tool.Name, r.Input = p.Get("tool_name").Str(), p.Get("tool_input")
	r.TellsPerson, r.TellsModel = string(p.Get("notice").Raw) == "true", string(p.Get("note").Raw) == "true"
	var err error
	switch kind {
	case "edit":
		r.Stage = policy.CallTool
		err = r.readCall(r.Input)
	case "prompt":
		r.Stage = policy.SendPrompt
	case "model_body":
		// The body comes as a string, so that it goes on byte for byte.
		if r.Texts, r.Body = []policy.Text{}, p.Get("body").Bytes(); len(r.Body) == 0 {
			return missing("body")
		}
	case "user_text":
		err = readPluginTexts(r, policy.Prompt)
	case "tool_result", "model_request":
		err = readPluginTexts(r, policy.ToolResult)
	default:
		return BadPayload("the plugin's request is of an unknown kind" + Shown(kind))
	}
	r.Kind = kind
	return err
}

func readPluginTexts(r *Request, path policy.Path) error {
	list := r.Payload.Get("texts")
	if list.Kind != jx.Array {
		return missing("texts")
	}
	texts, err := list.Items()
	r.Texts = make([]policy.Text, len(texts))
	for i, text := range texts {
		if text.Kind != jx.String {
			return BadPayload("the request's texts are not all strings")
		}
		r.Texts[i] = policy.Text{Bytes: text.Raw, JSON: true, Path: path}
	}
	return err
}

func pluginReply(r *Request, v policy.Verdict) string {
	const head = `{"version":` + pluginVersion + `,`
	switch {
	case r.restored != nil:
		return head + `"action":"allow","tool_input":` + string(r.restored) + "}"
	case v.Outcome == policy.Allowed:
		return head + `"action":"allow"}`
	case v.Outcome == policy.Redacted:
		told := member("notice", v.Notice) + member("note", v.Note)
		if r.Body != nil {
			return head + `"action":"redact","body":` + payload.Quote(string(v.Texts[0])) + told + "}"
		}
		texts := make([][]byte, len(v.Texts))
		for i, text := range v.Texts {
			if texts[i] = text; text == nil {
				texts[i] = []byte("null")
			}
		}
		return head + `"action":"redact","texts":[` + string(bytes.Join(texts, []byte(","))) + "]" + told + "}"
	}
	return head + `"action":"block","message":` + payload.Quote(v.Message) + "}"
}
