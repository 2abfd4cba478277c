package main

import (
	"fmt"
	"strings"

	"github.com/turnveto/turnveto/bench/workload"
	"github.com/turnveto/turnveto/internal/format/document/sample"
)

// large times the hook on large payloads, each beside an empty program that reads the same.
func (ws *workspace) large() error {
	code, err := goCode(1e6)
	if err != nil {
		return err
	}
	secrets := code + workload.Text(workload.Findings, 1e3)
	pdf, err := ws.write("report.pdf", sample.PDF(workload.Pieces(workload.Text(workload.Prose, 250e3))[:50]...))
	if err != nil {
		return err
	}
	result := func(name, text, want string) *job {
		return ws.turn("Tool result, "+name, workload.ClaudeResult(text), want, "--host", "claude")
	}
	const redacted, allowed = "[REDACTED:", `"allow"`
	table("Whole process", "Median, ms", "Empty program, ms", "Times that", "Resident, MB")
	for _, row := range []struct {
		rounds int
		*job
	}{
		{300, result("30 KB of code", code[:30e3], "{}")},
		{100, result("1 MB of code", code, "{}")},
		{100, result("1 MB of code with a secret", secrets, redacted)},
		{30, result("1 MB of names, emails and SSNs", workload.Text(workload.Contacts, 1e6), redacted)},
		{30, result("1 MB of notes on patients", workload.Text(workload.Records, 1e6), redacted)},
		{3, result("50 MB of contacts, which is refused", workload.Text(workload.Contacts, 50e6), "more than 200000")},
		{100, ws.turn("Hermes's plugin, 1 MB of code with a secret", workload.HermesResult(secrets), redacted, "--event", "plugin")},
		{100, ws.turn("Hermes's plugin, a request of 1 MB", workload.HermesRequest(code), allowed, "--event", "plugin")},
		{100, ws.turn("Prompt after 3 MB of Hermes's history", workload.Payload(workload.Text(workload.Prose, 1e3), 3e6), "{}")},
		{30, ws.turn("Prompt that attaches a PDF of 50 full pages", workload.ClaudePrompt("Summarise @"+pdf), "{}", "--host", "claude")},
	} {
		floor := &job{name: "empty", argv: []string{ws.path("empty")}, stdin: row.stdin}
		if err := ws.timeJobs(row.rounds, floor, row.job); err != nil {
			return err
		}
		peak, err := ws.peak(row.job)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.2f | %.2f | %.1f | %.0f |\n", row.name, ms(row.median()), ms(floor.median()), ms(row.median())/ms(floor.median()), peak)
	}
	return nil
}

// goCode returns so many bytes of the Go files in Go's own tree, tests left out.
func goCode(size int) (string, error) {
	root, err := goRoot()
	if err != nil {
		return "", err
	}
	var code strings.Builder
	err = walk(root+"src/go", func(name string, data []byte) error {
		if strings.HasSuffix(name, ".go") && !strings.Contains(name, "test") {
			code.Write(data)
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return strings.ToValidUTF8(code.String()[:size], ""), nil
}
