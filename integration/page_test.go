package integration

import (
	"fmt"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
)

func pageSite(line int, status site.Status, risk site.Risk, target string) site.Site {
	const call = "os.RemoveAll(dir)"
	return site.Site{
		Span: site.Span{File: "/app/store.go", Line: line, Column: 2, EndLine: line, EndColumn: 2 + len(call)},
		Rule: "fs.remove-all", Status: status, Func: "store.Evict", Call: call, Source: "\t" + call, Certain: true,
		Account: site.Account{
			Target: target, Origin: site.Keyed, Risk: risk, Weight: line,
			From: []site.Step{{File: "/app/main.go", Line: 1, Note: "the name is an argument"}},
		},
	}
}

func pageOf(t *testing.T, source string, sites ...site.Site) string {
	t.Helper()
	r := &site.Report{Sites: sites, Modules: []site.Module{{Path: source, Policy: &allowlist.Policy{}}}}
	o := report.Options{Format: report.HTML, Dir: "/app", Source: func(string) []string { return []string{source} }}
	var page strings.Builder
	if err := report.List(&page, r, report.Layout{}, o); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func smallPage(t *testing.T) string {
	allowed := pageSite(40, site.Allowed, site.Medium, "<home>/.app/cache/<key>")
	allowed.Entry = &allowlist.Entry{Reason: "Thumbnails are drawn again."}
	return pageOf(t, "name := os.Args[1]",
		pageSite(10, site.Debt, site.High, "<home>/.app/work/<id>"), pageSite(20, site.Debt, site.High, "<flag --out>"),
		pageSite(30, site.Violation, site.Low, "<home>/.app/app.pid"), allowed, pageSite(50, site.Off, site.High, "<test>"))
}

// rows is the lines of the sites in the list.
const rows = `all("#list li").map((row) => row.textContent.match(/store.go:(\d+)/)[1])`

// search types into the search box. Unlike a keyboard, chromedp types the slash
// that opens the box even though the page has taken it.
func (b *browser) search(words string) { b.press("/", kb.Backspace, words) }

func TestPage(t *testing.T) {
	b := newBrowser(t)
	for _, tt := range []struct {
		name string
		run  func(*browser)
	}{
		{"filters", testFilters}, {"keyboard", testKeyboard}, {"picture", testPicture}, {"light and dark", testColorSchemes},
		{"text stays text", testTextStaysText}, {"5000 sites", testManySites}, {"a real run", testRealRun},
	} {
		t.Run(tt.name, func(t *testing.T) { tt.run(&browser{t, b.ctx}) })
	}
}

func testFilters(b *browser) {
	b.open(smallPage(b.t), "")
	b.want(rows, "20,10,40,30")
	b.want(`text("#reviewed label")`, "1 of 4 sites reviewed")
	b.want(`all("#detail pre").map((pre) => pre.textContent.trim())`, `20os.RemoveAll(dir),name := os.Args[1],destructlint allow store.go:20 --reason "…"`)
	b.do(chromedp.Click(chromedp.CSS(`[data-risk="high"]`)))
	b.want(rows+`+ location.hash`, "20,10#risk=high")
	b.do(chromedp.Click(chromedp.CSS("#reset")))
	b.want(rows, "20,10,40,30")
	b.open(smallPage(b.t), "#risk=high&status=all")
	b.want(rows, "20,10,50")
	b.open(pageOf(b.t, "example.com/app"), "")
	b.want(`text("#detail")`, "The run found no site.")
}

func testKeyboard(b *browser) {
	b.open(smallPage(b.t), "")
	b.press("j", kb.ArrowDown, kb.End, "k")
	b.want(`text('[aria-selected] code')`, "<home>/.app/cache/<key>")
	b.want(`text("#detail").includes("Thumbnails are drawn again.")`, "true")
	b.search("thumb cache")
	b.want(rows, "40")

	b.open(smallPage(b.t), "")
	reading := cdpbrowser.SetPermissionParams{Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-read"}, Setting: cdpbrowser.PermissionSettingGranted}
	if _, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetPermission, reading); err != nil {
		b.t.Fatal(err)
	}
	b.press("j", "c")
	b.want(`navigator.clipboard.readText()`, `destructlint allow store.go:10 --reason "…"`)

	b.open(smallPage(b.t), "")
	b.press(kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.ArrowRight)
	b.want(`document.activeElement.ariaLabel`, "<home>/.app: 3 sites (1 high, 1 medium, 1 low)")
	b.press(kb.Enter)
	b.want(rows+`+ " in " + text("#trail :last-child")`, "10,40,30 in .app")
	b.want(`document.activeElement.parentNode.id`, "treemap")
	b.press(kb.Escape, kb.Escape)
	b.want(rows, "20,10,40,30")
}

func testPicture(b *browser) {
	many := []site.Site{pageSite(1, site.Debt, site.Low, "pid")}
	for line := range 3 {
		many = append(many, pageSite(line+2, site.Debt, site.High, "work"))
	}
	b.open(pageOf(b.t, "app", many...), "#in=Files")
	b.want(`Math.round(all("#treemap button").map((tile) => tile.offsetWidth * tile.offsetHeight).reduce((work, pid) => work / pid))`, "3")
	b.want(`all("#treemap button").map((tile) => tile.style.background.match(/--(\w+)-fill/)[1])`, "high,low")
}

func testColorSchemes(b *browser) {
	const isDark = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128`
	b.open(smallPage(b.t), "")
	b.prefer("dark")
	b.want(isDark, "true")
	b.prefer("light")
	b.want(isDark, "false")
	b.do(chromedp.Click(chromedp.CSS("#theme")))
	b.want(isDark, "true")
}

func testTextStaysText(b *browser) {
	const text = `</script></title><!--<script><img src=x onerror="document.title=1">&amp; {{.}} ${1}`
	s := pageSite(2, site.Allowed, site.High, text)
	s.Source, s.Call, s.Func, s.Why, s.Message, s.From[0].Note, s.Entry = text, text, text, text, text, text, &allowlist.Entry{Reason: text}
	b.open(pageOf(b.t, text, s), "")
	b.want(`all("img").length + " " + all("script").length`, "0 2")
	for _, css := range []string{"h1 span", "#list code", "#detail h2", "#detail dd:last-child", "#detail li pre"} {
		b.want(fmt.Sprintf("text(%q)", css), text)
	}
}

func largePage(t *testing.T) string {
	sites := make([]site.Site, 5000)
	for i := range sites {
		sites[i] = pageSite(i+1, site.Debt, site.Risks()[i%3], fmt.Sprintf("<home>/d%d/e%d/f%d", i%7, i%300, i))
	}
	return pageOf(t, "name := os.Args[1]", sites...)
}

// The page stays quick because it draws only a few of the sites at a time.
func testManySites(b *browser) {
	b.open(largePage(b.t), "")
	b.want(`text("#count")`, "5,000 of 5,000 sites")
	b.want(`all("*").length < 4000`, "true")
	b.search("f4999")
	b.want(rows, "5000")
	b.do(chromedp.Click(chromedp.CSS("#reset")))
	b.want(`text("#count")`, "5,000 of 5,000 sites")
	b.press(kb.Enter, kb.End)
	b.want(`document.querySelector("[aria-selected]").ariaPosInSet`, "5000")
}

func testRealRun(b *browser) {
	s := newScratch(b.t)
	s.copyFrom("examples")
	b.open(s.must(binary(b.t), "list", "--format", "html"), "#rule=git.reset-hard")
	b.want(`text("#detail mark")`, `{"reset", "--hard", "origin/main"}`)
	b.want(`text("#detail pre").includes("func Pull(")`, "true")
}
