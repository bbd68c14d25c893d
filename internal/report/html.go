package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// The parts of the page. The scripts share one scope, in this order.
var (
	//go:embed html/page.html
	pageTemplate string
	//go:embed html/page.css
	pageStyle string
	//go:embed html/dom.js
	domScript string
	//go:embed html/treemap.js
	treemapScript string
	//go:embed html/detail.js
	detailScript string
	//go:embed html/page.js
	pageScript string
)

// An htmlSite is what the page's scripts know about a site.
type htmlSite struct {
	explanation
	Target string      `json:"target"`
	Path   []string    `json:"path"` // its place in the tree of targets
	Origin site.Origin `json:"origin"`
	Call   string      `json:"call"`
}

// writeHTML writes one page that needs no other file. Foreign text reaches it
// only through the template's escaping, and its content security policy admits
// nothing but its own script and style.
func writeHTML(w io.Writer, r *site.Report, o Options) error {
	sites := triage.Sites(r, func(*site.Site) bool { return true })
	slices.SortStableFunc(sites, triage.Compare)
	x, data := newExplainer(r, o), make([]htmlSite, len(sites))
	for i, s := range sites {
		data[i] = htmlSite{x.explain(s), printable(shortTarget(s)), targetPath(s), s.Origin, printable(clip(s.Call, excerptCells))}
		for j, element := range data[i].Path {
			data[i].Path[j] = printable(element)
		}
	}
	var modules, problems []string
	for _, m := range r.Modules {
		modules = append(modules, m.Path)
	}
	for _, p := range untoldProblems(r) {
		f := o.problem(p)
		problems = append(problems, printable(withCause(withCause(f.code, o.place(f)), p.Message)))
	}
	// A browser hashes the text with plain line feeds, however it was checked out.
	style := strings.ReplaceAll(pageStyle, "\r", "")
	script := strings.ReplaceAll("\"use strict\";\n"+domScript+treemapScript+detailScript+pageScript, "\r", "")
	return template.Must(template.New("page").Parse(pageTemplate)).Execute(w, struct {
		Program, Coverage, Version, Review string
		Incomplete                         bool
		Problems                           []string
		Sites                              []htmlSite
		Style                              template.CSS
		Script                             template.JS
		StyleHash, ScriptHash              string
	}{
		printable(some(modules)), printable(strings.Join(o.coverage(r.Coverage), "; ")), o.Version, o.command("review"),
		r.Outcome() == site.Failed, problems, data, template.CSS(style), template.JS(script), policyHash(style), policyHash(script),
	})
}

// policyHash names an inline script or style in a content security policy.
func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
