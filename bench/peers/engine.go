package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/turnveto/turnveto/bench/workload"
	"github.com/turnveto/turnveto/detect"
	"github.com/turnveto/turnveto/patterns"
)

// bestOf is the number of runs of which the fastest counts, as in hyperscan/scan.c.
const bestOf = 7

func fastestRun(run func() error) (fastest time.Duration, err error) {
	fastest = time.Hour
	for range bestOf {
		start := time.Now()
		err = errors.Join(err, run())
		fastest = min(fastest, time.Since(start))
	}
	return fastest, err
}

// engine times one core's throughput through each interface.
func (ws *workspace) engine() error {
	files, err := ws.transcripts(0)
	if err != nil {
		return err
	}
	text := bytes.Join(files, []byte("\n"))
	file, err := ws.write("engine.txt", text)
	if err != nil {
		return err
	}
	ctx, scanner := context.Background(), detect.New(detect.Config{})
	scan := func(text []byte) func() error {
		return func() error { _, err := scanner.Scan(ctx, text); return err }
	}
	command := func(argv ...string) func() error {
		return func() error {
			shell := append([]string{"/bin/sh", "-c", `exec "$@" <"$0" >/dev/null`, file}, argv...)
			return ws.timeJobs(0, &job{name: argv[0], argv: shell})
		}
	}
	table(fmt.Sprintf("%.0f MB of transcripts", float64(len(text))/1e6), "MB/s")
	for _, row := range []struct {
		name string
		run  func() error
	}{
		{"`cat`", command("/bin/cat")},
		{"`Scan`", scan(text)},
		{"`ScanReader`", func() error {
			return scanner.ScanReader(ctx, bytes.NewReader(text), func(detect.Finding) error { return nil })
		}},
		{"`Redact`", func() error {
			return scanner.Redact(ctx, io.Discard, bytes.NewReader(text), func(detect.Finding) (string, bool) { return "", true })
		}},
		{"`turnveto check`, whole process", command(ws.path("turnveto"), "check")},
		{"`turnveto redact`, whole process", command(ws.path("turnveto"), "redact")},
	} {
		took, err := fastestRun(row.run)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.0f |\n", row.name, rate(len(text), took))
	}
	if err := ws.hyperscan(file, len(text)); err != nil {
		return err
	}
	table("Hostile text", "MB/s at 1 MB", "MB/s at 10 MB")
	hostile := func(name string, text func(size int) []byte) {
		small, errSmall := fastestRun(scan(text(1e6)))
		large, errLarge := fastestRun(scan(text(10e6)))
		err = errors.Join(err, errSmall, errLarge)
		fmt.Printf("| %s | %.0f | %.0f |\n", name, rate(1e6, small), rate(10e6, large))
	}
	for _, kind := range workload.Packed() {
		hostile(string(kind), func(size int) []byte { return []byte(workload.Text(kind, size)) })
	}
	hostile("packed-keywords, with another word every 400 bytes", brokenKeywords)
	keyword := slowestKeyword(scanner)
	hostile("the slowest keyword, repeated (`"+keyword+"`)", func(size int) []byte { return repeated(keyword, size) })
	return err
}

// brokenKeywords returns packed keywords in stretches that are too short for the engine to pass over.
func brokenKeywords(size int) []byte {
	const stretch = 400 // bytes
	stretches := slices.Chunk([]byte(workload.Text(workload.PackedKeywords, size)), stretch)
	return bytes.Join(slices.Collect(stretches), []byte(" lorem "))[:size]
}

func repeated(s string, size int) []byte { return bytes.Repeat([]byte(s), size/len(s)) }

// slowestKeyword tries every keyword of the catalogue, with a space or an equals sign after it.
// The text is longer than two blocks, since copies are sought again in the earlier ones.
func slowestKeyword(scanner *detect.Scanner) (slowest string) {
	var longest time.Duration
	for _, r := range patterns.Builtin() {
		for _, k := range r.Keywords {
			for _, piece := range []string{k.Text + " ", k.Text + "="} {
				text, took := repeated(piece, 600e3), time.Hour
				for try := 0; try < 3 && took > longest; try++ { // the first may compile a pattern
					start := time.Now()
					_, _ = scanner.Scan(context.Background(), text) // it fails only when its context ends
					took = min(took, time.Since(start))
				}
				if took > longest {
					slowest, longest = piece, took
				}
			}
		}
	}
	return slowest
}

// hyperscan adds rows for Hyperscan, which only matches: it decodes nothing,
// and has none of the rules that are finders.
func (ws *workspace) hyperscan(file string, size int) error {
	if built := exec.Command("cc", "-O2", "-o", ws.path("hyperscan"), "bench/peers/hyperscan/scan.c", "-lhs").Run() == nil; !built {
		fmt.Println("| Hyperscan | not measured: it needs cc and libhyperscan-dev |")
		return nil
	}
	for _, prefixed := range []bool{false, true} {
		var list strings.Builder
		for _, r := range patterns.Builtin() {
			if r.Pattern != "" && (!prefixed || r.Trigger == patterns.Prefix) {
				fmt.Fprintln(&list, r.Pattern)
			}
		}
		cmd := exec.Command(ws.path("hyperscan"), file)
		cmd.Stdin = strings.NewReader(list.String())
		out, err := cmd.Output()
		if err != nil {
			return fmt.Errorf("hyperscan: %w", err)
		}
		var seconds float64
		var n int
		if _, err := fmt.Sscan(string(out), &seconds, &n); err != nil {
			return fmt.Errorf("hyperscan: %w", err)
		}
		which := map[bool]string{false: "all %d patterns", true: "only the %d that begin with a literal"}[prefixed]
		fmt.Printf("| Hyperscan, "+which+" | %.0f |\n", n, float64(size)/1e6/seconds)
	}
	return nil
}
