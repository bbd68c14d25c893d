package approve

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// A Scanner takes the census that the user has asked for, once adjust has
// changed its options. It serves the commands that need more than one.
type Scanner func(adjust func(*scan.Options)) (*site.Report, error)

// maxRounds bounds the scans of one inference. Each reaches through one more interface.
const maxRounds = 20

// Infer plans to make the inferred sinks those that the code calls for.
func Infer(scanner Scanner, v View) (*Plan, error) {
	r, err := scanner(func(o *scan.Options) { o.Infer = true })
	if err != nil {
		return nil, err
	}
	if err := needVersion2(r.Modules, "infer"); err != nil {
		return nil, err
	}
	d, err := newDraft(r, v)
	if err != nil {
		return nil, err
	}
	if err := d.infer(scanner); err != nil {
		return nil, err
	}
	return d.finish("The inferred sinks are up to date.")
}

func needVersion2(modules []site.Module, what string) error {
	switch {
	case slices.ContainsFunc(modules, func(m site.Module) bool { return m.Policy.Version >= 2 }):
		return nil
	case slices.ContainsFunc(modules, func(m site.Module) bool { return m.Text != nil }):
		return fmt.Errorf(`%s needs a policy of version 2; run "destructlint upgrade" first`, what)
	}
	return fmt.Errorf(`%s needs a policy; run "destructlint init" first`, what)
}

// infer scans again with the sinks that each census calls for, until one calls
// for no others. That census becomes the draft's.
func (d *draft) infer(scanner Scanner) error {
	for range maxRounds {
		changes := make(map[string]allowlist.Change)
		for _, m := range d.report.Modules {
			if missing, surplus := judge.Inference(m); len(missing)+len(surplus) > 0 {
				changes[m.Dir] = allowlist.Change{Version: 2, AddSinks: missing, RemoveSinks: surplus}
			}
		}
		if len(changes) == 0 {
			d.recordSinks()
			return nil
		}
		if err := d.rescan(scanner, changes); err != nil {
			return err
		}
	}
	return errors.New("nothing was written, because the inferred sinks keep changing from one scan to the next; this is a fault of destructlint")
}

// rescan takes the census as it would be after a change to some modules' policies.
func (d *draft) rescan(scanner Scanner, changes map[string]allowlist.Change) error {
	policies := make(map[string][]byte)
	for _, m := range d.report.Modules {
		text, path := m.Text, policyfile.Path(m.Dir)
		if change, changed := changes[m.Dir]; changed {
			var err error
			if text, err = allowlist.Edit(text, change); err != nil {
				return policyfile.Locate(path, err)
			}
		}
		if text != nil {
			policies[path] = text
		}
	}
	r, err := scanner(func(o *scan.Options) {
		overlay := make(map[string][]byte)
		maps.Copy(overlay, o.Overlay)
		maps.Copy(overlay, policies)
		o.Overlay, o.Infer, o.Dependencies = overlay, true, d.report.Dependencies
	})
	if err != nil {
		return err
	}
	return d.use(r)
}

// recordSinks has each file get the inferred sinks under which the draft's census was taken.
func (d *draft) recordSinks() {
	for _, m := range d.report.Modules {
		f := d.files[m.Dir]
		f.Settings.AddSinks, f.Settings.RemoveSinks = judge.InferredChanges(f.Module.Policy.Sinks, m.Policy.Sinks)
	}
}
