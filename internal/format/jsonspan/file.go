package jsonspan

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/turnveto/turnveto/patterns/ascii"
)

// replaceFile returns the edits that put a text in place of the attachment in a string.
// A provider rejects a file that is not what its labels say, so the labels change too.
func replaceFile(t *Tree, id ID, text string) []Edit {
	replace := func(id ID, with string) Edit { return Edit{int(t.Node(id).Start), int(t.Node(id).End), with} }
	holder := t.Node(id).Parent
	for _, object := range [...]ID{holder, t.Node(holder).Parent} {
		if block := textBlock(t, object, text); block != "" {
			return []Edit{replace(object, block)}
		}
	}
	encoded := base64.StdEncoding.EncodeToString([]byte(text))
	if bytes.HasPrefix(t.Scalar(id), []byte("data:")) {
		encoded = "data:text/plain;base64," + encoded
	}
	edits := []Edit{replace(id, `"`+encoded+`"`)}
	for _, name := range mediaTypeNames {
		if label := t.Member(holder, name); label != 0 {
			edits = append(edits, replace(label, `"text/plain"`))
		}
	}
	if label := t.Member(t.Node(holder).Parent, "format"); label != 0 && string(t.Key(holder)) == "source" { // Bedrock
		edits = append(edits, replace(label, `"txt"`))
	}
	return edits
}

// textBlock returns a block of text that can stand where an object does, or "" if the object is no known block for a file.
func textBlock(t *Tree, object ID, text string) string {
	member := func(path ...string) string {
		if n := t.Node(t.Member(object, path...)); n.End > n.Start {
			return string(t.Text[n.Begin():n.End]) + ","
		}
		return ""
	}
	switch string(t.Scalar(t.Member(object, "type"))) {
	case "document", "file", "resource": // Anthropic, OpenAI's chat, MCP
		return `{"type":"text",` + member("cache_control") + `"text":"` + escapeText(text) + `"}`
	case "input_file": // OpenAI's responses
		return `{"type":"input_text","text":"` + escapeText(text) + `"}`
	case "pdf": // Claude Code's Read
		lines := strconv.Itoa(strings.Count(text, "\n") + 1)
		return `{"type":"text","file":{` + member("file", "filePath") + `"content":"` + escapeText(text) +
			`","numLines":` + lines + `,"startLine":1,"totalLines":` + lines + `}}`
	}
	return ""
}

// escapeText returns a text as it is written between the quotes of a string.
func escapeText(text string) string {
	if ascii.All([]byte(text), func(c byte) bool { return c-' ' <= '~'-' ' && c != '"' && c != '\\' }) {
		return text // as every placeholder is
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`) // encoding/json is slow to start
	}
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted[1 : len(quoted)-1])
}
