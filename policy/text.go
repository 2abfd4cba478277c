package policy

import (
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/turnveto/turnveto/detect"
	"github.com/turnveto/turnveto/internal/format/document"
	"github.com/turnveto/turnveto/internal/format/jsonspan"
	"github.com/turnveto/turnveto/patterns/placeholder"
)

// decideText scans one text and the documents in it, and decides their findings.
// If there are any, it also returns a function that gives the text without what is blocked.
func (t trial) decideText(ctx context.Context, text Text) (d *Decision, redacted func() []byte, err error) {
	var flat *jsonspan.Text
	scanned := text.Bytes
	if text.JSON {
		flat = jsonspan.Flatten(text.Bytes)
		scanned = flat.Bytes
	}
	rest, documents := withoutDocuments(scanned, flat)
	findings, err := t.scan(ctx, rest, text.Path, t.Conversation)
	if err != nil {
		return nil, nil, err
	}
	from := ""
	if text.Path == ToolResult {
		from = t.Source.File
	}
	d = t.decideAt(text, from, findings)
	own := *d
	standIns, err := t.decideEmbedded(ctx, d, text, documents)
	if len(d.Rulings) == 0 {
		flat.Release()
		return d, nil, err
	}
	return d, func() []byte {
		if text.JSON {
			return flat.Rewrite(placeholders(&own), standIns...)
		}
		return jsonspan.Apply(scanned, jsonspan.Merge(
			jsonspan.Editor{Files: true}.FitLines(scanned, 0, standIns), jsonspan.Editor{}.FitLines(scanned, 0, placeholders(&own))))
	}, err
}

// withoutDocuments returns a text with its documents blanked, and the documents in order: those in
// base64, and mail as it is saved. That may be the whole text or, if flat is not nil, a string of its JSON.
func withoutDocuments(text []byte, flat *jsonspan.Text) (rest []byte, documents []document.Embedded) {
	takeMail := func(start, end int) {
		if document.IsMail(text[start:end]) {
			documents = append(documents, document.Embedded{Start: start, End: end, Data: text[start:end]})
		}
	}
	if flat == nil {
		takeMail(0, len(text))
	} else {
		flat.Strings(takeMail)
	}
	rest = document.Without(text, documents)
	encoded := document.FindEmbedded(rest)
	documents = append(documents, encoded...)
	slices.SortFunc(documents, func(a, b document.Embedded) int { return a.Start - b.Start })
	return document.Without(rest, encoded), documents
}

// decideAt decides findings, and gives each its place in a text for a person. The file is the one that the text is from, or "".
func (t trial) decideAt(text Text, file string, findings []detect.Finding) *Decision {
	d := t.newDecision(text.Path, t.Conversation)
	if file != "" && len(t.fixtures) > 0 {
		d.isFixture = sync.OnceValue(func() bool { return t.memory.project.isFixture(file, t.fixtures) })
	}
	for i := range d.decide(findings).Rulings {
		if r := &d.Rulings[i]; text.Name != "" {
			r.Where = "line " + strconv.Itoa(r.Line) + " of " + text.Name
		} else {
			r.Where = text.Where
		}
	}
	return d
}

// decideAll decides some texts and the turn's files, which travel by a path, as
// one. It also reports whether a text that is in the history already is blocked.
func (t trial) decideAll(ctx context.Context, texts []Text, files Path) (all *Decision, inHistory bool, err error) {
	all = t.Decide(files, nil, t.Conversation)
	for _, text := range texts {
		d, _, err := t.decideText(ctx, text)
		if err != nil {
			return nil, false, err
		}
		inHistory = inHistory || text.Earlier && d.Action == Block
		all.add(d)
	}
	for _, file := range t.Files {
		d, err := t.decideFile(ctx, file, files)
		if err != nil {
			return nil, false, err
		}
		if all.add(d); hasFindings(d.Rulings) {
			path, _ := t.resolve(file.Path) // decideFile has done so too
			all.files = append(all.files, path)
		}
	}
	return all, inHistory, nil
}

// add takes in the rulings on another text.
func (d *Decision) add(other *Decision) {
	if d.Action = max(d.Action, other.Action); len(d.Rulings) == 0 {
		d.Rulings = other.Rulings
	} else {
		d.Rulings = append(d.Rulings, other.Rulings...)
	}
}

// redactText returns a text with a placeholder for each blocked finding, or nil if it has none.
func (t trial) redactText(ctx context.Context, text Text) ([]byte, *Decision, error) {
	d, redacted, err := t.decideText(ctx, text)
	if err != nil || d.Action != Block {
		return nil, d, err
	}
	t.learn(d)
	return redacted(), d, nil
}

// placeholders returns the edit for each blocked finding.
func placeholders(d *Decision) []jsonspan.Edit {
	edits := make([]jsonspan.Edit, 0, len(d.Rulings))
	for i := range d.Rulings {
		if r := &d.Rulings[i]; r.Action == Block {
			edits = append(edits, jsonspan.Edit{Start: r.Start, End: r.End, With: placeholder.Format(r.Rule.ID, r.ID)})
		}
	}
	return edits
}
