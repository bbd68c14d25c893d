package report

import (
	"slices"

	"github.com/destructlint/destructlint/internal/diff"
)

func diffText(d *diff.Result, o Options) *page {
	p := &page{Options: o}
	others := otherSites(d)
	for _, c := range others {
		s, status := standing(c)
		p.linef("%-7s  %s  %s:%d  %s  (%s)", c.Verb, printable(string(s.Rule)),
			printable(o.fromDir(s.File)), s.Line, printable(clip(s.Call, excerptCells)), status)
	}
	for _, f := range guardEdits(d) {
		p.linef("%s  %s", p.paint(cyan, printable(f.title)), printable(o.place(f)))
	}
	if len(others)+len(d.Guard) > 0 {
		p.blank()
	}
	for _, f := range slices.Concat(reviews(d), decisions(d, o.fromDir), loosenings(d), findings(d.Head, o)) {
		p.finding(f)
	}
	for _, remark := range remarks(d) {
		p.linef("%s %s", p.paint(cyan, "note:"), printable(remark))
	}
	if len(d.Loosenings) > 0 && !d.Accepted {
		p.linef("%s this change loosens the gate; %s", p.paint(cyan, "note:"), acceptAdvice)
	}
	p.summary(d.Head)
	p.linef("since %s (merge base %.12s): %s", printable(d.Ref), d.Commit, movement(d))
	p.verdict(d.Outcome(), diffTally(d))
	return p
}
