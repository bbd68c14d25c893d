package guard

import (
	"io/fs"
	"strings"
	"testing"
)

func forbidSteps(t *testing.T, r *Root) {
	r.top.seam = func(s step) error {
		t.Errorf("unexpected step %s", s)
		return fs.ErrPermission
	}
}

func TestDryRunMatchesApply(t *testing.T) {
	r := newRoot(t, layout{"conf": "old", "gen": "known", "a/notes": "one", "b/notes": "two", "src": "three"})
	p := r.Plan()
	p.Replace("conf", []byte("new"), snapshotOf(t, r, "conf"))
	p.Create("x/y/f", []byte("f"), 0o644)
	p.Create("x/y/g", []byte("g"), 0o644)
	p.Remove("gen", Content([]byte("known")))
	p.Remove("none", Proof{})
	p.Remove("a/notes", Proof{}, Backup("bak"))
	p.Remove("b/notes", Proof{}, Backup("bak"))
	p.Move("src", "bak/notes.1")

	forbidSteps(t, r)
	dry, err := p.DryRun()
	must(t, err)
	r.top.seam = nil
	real, err := p.Apply()
	must(t, err)
	wantEqual(t, real, dry)
	wantTree(t, r, layout{"conf": "new", "x/y/f": "f", "x/y/g": "g", "a/": "", "b/": "", "bak/notes": "one", "bak/notes.1": "three", "bak/notes.2": "two"})
}

func TestOneInvalidStepStopsAPlan(t *testing.T) {
	create := func(names ...string) func(*Plan) {
		return func(p *Plan) {
			for _, name := range names {
				p.Create(name, nil, 0o644)
			}
		}
	}
	for name, c := range map[string]struct {
		add  func(*Plan)
		want error
	}{
		"exists":              {create("d/f"), ErrConflict},
		"bad name":            {create("../f"), ErrRefused},
		"below a file":        {create("d/f/x/y"), ErrRefused},
		"too long":            {create("new/" + strings.Repeat("n", 300)), ErrRefused},
		"twice":               {create("n", "n"), ErrRefused},
		"file, then below":    {create("n", "n/x"), ErrRefused},
		"below, then file":    {create("n/x", "n"), ErrRefused},
		"letter case":         {create("n/Readme", "n/README"), ErrRefused},
		"full case folding":   {create("straße", "STRASSE"), ErrRefused},
		"case of a parent":    {create("Docs/a", "docs/b"), ErrRefused},
		"Unicode form":        {create("caf\u00e9", "cafe\u0301"), ErrRefused},
		"link":                {create("d/new/deep/f", "l/new/deep/f"), ErrRefused},
		"link to a new one":   {create("later/x/f", "dangling/x/f"), ErrRefused},
		"stale":               {func(p *Plan) { p.Replace("d/f", nil, Snapshot{}) }, ErrConflict},
		"unproven":            {func(p *Plan) { p.Remove("d", Proof{}) }, ErrUnproven},
		"missing source":      {func(p *Plan) { p.Move("none", "n") }, fs.ErrNotExist},
		"write in a removal":  {func(p *Plan) { p.Remove("d", UnprovenForce()); p.Create("d/g", nil, 0o644) }, ErrRefused},
		"backup in a removal": {func(p *Plan) { p.Remove("g", Proof{}, Backup("d")); p.Remove("d", UnprovenForce()) }, ErrRefused},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRoot(t, layout{"d/f": "mine", "g": "mine"})
			if strings.HasPrefix(name, "link") {
				needUnix(t)
				layout{"l": arrow + "d", "dangling": arrow + "later"}.build(t, r.Path("."))
			}
			p := r.Plan()
			p.Create("first/f", nil, 0o644)
			c.add(p)
			forbidSteps(t, r)
			dry, dryErr := p.DryRun()
			real, err := p.Apply()
			wantError(t, err, c.want)
			wantEqual(t, real, dry)
			wantEqual(t, err.Error(), dryErr.Error())
			for _, v := range real {
				wantEqual(t, v.Outcome, Kept)
			}
		})
	}
}

func TestPlanStopsAtALateFailure(t *testing.T) {
	r := newRoot(t, layout{"gen": "known"})
	p := r.Plan()
	p.Create("a", []byte("a"), 0o644)
	p.Remove("gen", Content([]byte("known")))
	p.Create("b", []byte("b"), 0o644)
	before(r, stepCreate, 1, writing(t, r, layout{"gen": "edited"}))
	got, err := p.Apply()
	wantError(t, err, ErrConflict)
	wantEqual(t, []Outcome{got[0].Outcome, got[1].Outcome, got[2].Outcome}, []Outcome{Created, Kept, Kept})
	wantTree(t, r, layout{"a": "a", "gen": "edited"})
}

func TestApplyPreviewed(t *testing.T) {
	for name, change := range map[string]layout{
		"nothing": {}, "another outcome": {"gen": "edited"}, "no longer absent": {"none": "new"}, "no longer valid": {"first": "mine"},
		"more to remove": {"cache/new": ""}, "other content to move": {"src/f": "edited"}, "another backup name": {"bak/notes": ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRoot(t, layout{"gen": "known", "cache/f": "", "src/f": "", "notes": "mine"})
			p := r.Plan()
			p.Create("first", nil, 0o644)
			for _, name := range []string{"gen", "none", "notes"} {
				p.Remove(name, Content([]byte("known")), Backup("bak"))
			}
			p.Remove("cache", UnprovenForce())
			p.Move("src", "dest")
			_, err := p.ApplyPreviewed()
			wantError(t, err, ErrRefused)
			dry, err := p.DryRun()
			must(t, err)
			if len(change) == 0 {
				real, err := p.ApplyPreviewed()
				must(t, err)
				wantEqual(t, real, dry)
				return
			}
			change.build(t, r.Path("."))
			forbidSteps(t, r)
			_, err = p.ApplyPreviewed()
			wantError(t, err, ErrConflict)
		})
	}
}
