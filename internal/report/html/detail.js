
// The explanation of one site. Its fields are those of htmlSite in html.go.

function codeBlock(lines) {
  const parts = lines.flatMap((line) => [
    element("span", "number", String(line.number)),
    line.before,
    line.marked && element("mark", "", line.marked),
    line.after,
    "\n",
  ]);
  return element("pre", "", ...parts);
}

function stepItem(step) {
  return element("li", "", step.note, " ", element("small", "", step.place), step.source && element("pre", "", step.source));
}

function commandItem(way) {
  const command = element("pre", "", way.text);
  const copy = button("copy", async () => {
    try {
      await navigator.clipboard.writeText(way.text);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(command); // the browser keeps the clipboard from this page
      copy.textContent = "Selected";
    }
  }, "Copy");
  copy.ariaLive = "polite";
  return element("div", "", element("p", "purpose", `${way.label}:`), element("div", "command", command, copy));
}

function section(title, tag, items) {
  return items?.length > 0 && element("section", "", element("h3", "", title), element(tag, "", ...items));
}

function explanation(site) {
  const facts = site.facts.flatMap((f) => [element("dt", "", f.label), element("dd", "", f.label === "Target" || f.label === "or" ? element("code", "", f.text) : f.text)]);
  const ways = [...(site.ways ?? []).map(commandItem), ...(site.remedy ? [element("p", "", site.remedy)] : [])];
  return element("div", site.risk,
    element("h2", "", site.headline),
    element("small", "", `${site.rule} · ${site.place} · ${site.func}`),
    codeBlock(site.code),
    element("dl", "", ...facts),
    section("Where the target comes from", "ol", site.from?.map(stepItem)),
    section("Callers that decide it, and are sites too", "ul", site.deciders?.map(stepItem)),
    section("An approval ends with a change to", "ul", site.pinned?.map((text) => element("li", "", text))),
    section("Ways to settle it", "div", ways));
}
