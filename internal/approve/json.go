package approve

import (
	"encoding/json"
	"io"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

type jsonPlan struct {
	Version    int        `json:"version"`
	DryRun     bool       `json:"dry_run"`
	Files      []jsonFile `json:"files"`
	Diff       string     `json:"diff"`
	Violations int        `json:"remaining_violations"`
	Problems   int        `json:"remaining_problems"`
}

type jsonFile struct {
	File     string     `json:"file"`
	Created  bool       `json:"created"`
	Changes  []jsonStep `json:"changes"`
	Excluded []string   `json:"excluded"`

	SinksAdded   []jsonSink       `json:"sinks_added"`
	SinksRemoved []jsonSink       `json:"sinks_removed"`
	Declared     []jsonDisposable `json:"declared"`
	Retracted    []jsonDisposable `json:"retracted"`
}

type jsonSink struct {
	Func    string   `json:"func"`
	Rule    string   `json:"rule"`
	Targets []string `json:"targets,omitempty"`
	When    []string `json:"when,omitempty"`
}

type jsonDisposable struct {
	Under      string `json:"under,omitempty"`
	TrustNames bool   `json:"trust_names,omitempty"`
	Pin        string `json:"pin,omitempty"`
	Name       string `json:"name,omitempty"`
	Reason     string `json:"reason"`
}

type jsonStep struct {
	Action Action     `json:"action"`
	File   string     `json:"file,omitempty"`
	Line   int        `json:"line,omitempty"`
	Column int        `json:"column,omitempty"`
	Old    *jsonEntry `json:"old,omitempty"`
	New    *jsonEntry `json:"new,omitempty"`
}

type jsonEntry struct {
	Kind   allowlist.Kind `json:"kind"`
	Func   string         `json:"func"`
	Rule   string         `json:"rule"`
	Call   string         `json:"call"`
	Pin    string         `json:"pin"`
	Checks []string       `json:"checks"`
	Reason string         `json:"reason"`
	Target string         `json:"target,omitempty"`
}

// WriteJSON writes the plan for a program.
func (p *Plan) WriteJSON(w io.Writer, v View) error {
	out := jsonPlan{1, v.DryRun, []jsonFile{}, p.Diff(v), p.After.Count(site.Violation), len(p.After.Problems)}
	for _, f := range p.Files {
		file := jsonFile{
			relative(v.Dir, f.Path()), f.Module.Text == nil, []jsonStep{}, []string{},
			sinksJSON(f.Settings.AddSinks), sinksJSON(f.Settings.RemoveSinks), disposablesJSON(f.Settings.Declare), disposablesJSON(f.Settings.Retract),
		}
		for _, step := range f.Steps {
			change := jsonStep{Action: step.Action, Old: entryJSON(step.Old), New: entryJSON(step.New)}
			if s := step.Site; s != nil {
				change.File, change.Line, change.Column = relative(v.Dir, s.File), s.Line, s.Column
			}
			file.Changes = append(file.Changes, change)
		}
		for _, x := range f.Settings.Exclude {
			file.Excluded = append(file.Excluded, x.File.Text)
		}
		out.Files = append(out.Files, file)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

func entryJSON(e *allowlist.Entry) *jsonEntry {
	if e == nil {
		return nil
	}
	return &jsonEntry{e.Kind, e.Func, e.Rule, e.Call, e.Pin, append([]string{}, e.Checks...), e.Reason, e.Target}
}

func sinksJSON(sinks []allowlist.Sink) []jsonSink {
	out := []jsonSink{}
	for _, s := range sinks {
		out = append(out, jsonSink{s.Func.Text, s.Rule.Text, s.Targets.List(), s.When.List()})
	}
	return out
}

func disposablesJSON(declared []allowlist.Disposable) []jsonDisposable {
	out := []jsonDisposable{}
	for _, x := range declared {
		out = append(out, jsonDisposable{x.Under.Text, x.TrustNames, x.Pin, x.Name.Text, x.Reason})
	}
	return out
}
