
// The filters, the list and the keys. The filters live in the address, as in
// "#risk=high", so that a view can be linked to.

const ROWS_AT_ONCE = 200; // more are added as the list is scrolled
const FIELDS = ["q", "status", "rule", "origin"];

const sites = JSON.parse(byId("data").textContent); // the gravest first
const list = byId("list");
let filters; // a URLSearchParams
let shown = [];
let chosen = -1; // an index into shown

const isPending = (s) => s.status === "debt" || s.status === "violation";

function hasStatus(site, status) {
  if (!status) return site.status !== "off" && site.status !== "proven";
  return status === "all" || status === site.status || (status === "pending" && isPending(site));
}

function searchText(s) {
  s.text ??= [s.rule, s.place, s.func, s.call, s.headline, ...s.facts.map((f) => f.text), ...(s.from ?? []).map((step) => step.note)].join("\n").toLowerCase();
  return s.text;
}

// matching returns the sites that pass every filter but that of risk.
function matching() {
  const [query, status, rule, origin] = FIELDS.map((name) => filters.get(name));
  const words = (query ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const path = filters.getAll("in");
  return sites.filter((s) =>
    hasStatus(s, status) && (!rule || s.rule === rule) && (!origin || s.origin === origin) &&
    path.every((name, i) => s.path[i] === name) && words.every((word) => searchText(s).includes(word)));
}

function setFilter(name, ...values) {
  filters.delete(name);
  for (const value of values.filter(Boolean)) filters.append(name, value);
  history.replaceState(null, "", `#${filters}`);
  draw();
}

function readAddress() {
  filters = new URLSearchParams(location.hash.slice(1));
  for (const name of FIELDS) byId(name).value = filters.get(name) ?? "";
  draw();
}

function draw() {
  const ofAnyRisk = matching();
  const risk = filters.get("risk");
  shown = ofAnyRisk.filter((s) => !risk || s.risk === risk);
  for (const card of document.querySelectorAll("[data-risk]")) {
    const members = ofAnyRisk.filter((s) => s.risk === card.dataset.risk);
    card.querySelector("b").textContent = members.length.toLocaleString("en");
    card.querySelector("small").textContent = `${members.filter(isPending).length.toLocaleString("en")} to review`;
    card.ariaPressed = String(card.dataset.risk === risk);
  }
  byId("count").textContent = `${shown.length.toLocaleString("en")} of ${count(sites.length, "site")}`;
  byId("reset").disabled = filters.size === 0;
  drawTargets();
  list.replaceChildren();
  list.scrollTop = 0;
  addRows();
  choose(0);
}

function drawTargets() {
  const path = filters.getAll("in");
  const hadFocus = byId("trail").contains(document.activeElement);
  byId("trail").replaceChildren(...["All targets", ...path].map((name, i) => button("", () => setFilter("in", ...path.slice(0, i)), name)));
  if (hadFocus) byId("trail").lastChild.focus();
  drawTreemap(byId("treemap"), targetTree(shown, path, path.at(-1)), (node) => {
    setFilter("in", ...node.path);
    choose(shown.indexOf(node.sites[0]));
  });
}

function addRows() {
  const start = list.children.length;
  list.append(...shown.slice(start, start + ROWS_AT_ONCE).map((s, i) => {
    const row = element("li", s.risk,
      element("code", "", s.target), element("span", "risk", s.risk),
      element("small", "", `${s.place} · ${s.rule}`), element("small", s.status, s.status));
    Object.assign(row, { id: `site-${start + i}`, role: "option", title: s.call, ariaSetSize: shown.length, ariaPosInSet: start + i + 1 });
    row.addEventListener("click", () => choose(start + i));
    return row;
  }));
}

function choose(index) {
  list.children[chosen]?.removeAttribute("aria-selected");
  chosen = Math.min(Math.max(index, 0), shown.length - 1);
  if (chosen < 0) {
    list.removeAttribute("aria-activedescendant");
    byId("detail").replaceChildren(element("p", "", sites.length > 0 ? "No site passes these filters." : "The run found no site."));
    return;
  }
  while (list.children.length <= chosen) addRows();
  list.children[chosen].ariaSelected = "true";
  list.setAttribute("aria-activedescendant", list.children[chosen].id);
  byId("detail").replaceChildren(explanation(shown[chosen]));
  byId("detail").scrollTop = 0;
}

function drawProgress() {
  const reviewed = sites.filter((s) => s.status === "allowed" || s.status === "disposable").length;
  const total = reviewed + sites.filter(isPending).length;
  Object.assign(byId("progress"), { max: total || 1, value: total ? reviewed : 1 });
  byId("progress").labels[0].textContent = total ? `${reviewed.toLocaleString("en")} of ${count(total, "site")} reviewed` : "Nothing to review";
  byId("settled").textContent = sites.length > total ? `No review is needed for ${(sites.length - total).toLocaleString("en")} more.` : "";
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) {
    if (event.key === "Enter" && event.target.id === "q") list.focus();
    return;
  }
  const moves = { j: 1, k: -1, ...(event.target === list && { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity }) };
  if (event.key in moves) {
    choose(chosen + moves[event.key]);
    list.focus({ preventScroll: true });
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
  } else if (event.key === "/") {
    byId("q").focus();
  } else if (event.key === "c") {
    document.querySelector(".copy")?.click();
  } else if (event.key === "Escape") {
    setFilter("in", ...filters.getAll("in").slice(0, -1));
  } else {
    return;
  }
  event.preventDefault();
}

for (const name of FIELDS) {
  if (name !== "q") byId(name).append(...[...new Set(sites.map((s) => s[name]))].sort().map((value) => new Option(value, value)));
  byId(name).addEventListener("input", (event) => setFilter(name, event.target.value));
}
for (const card of document.querySelectorAll("[data-risk]")) {
  card.addEventListener("click", () => setFilter("risk", card.ariaPressed === "true" ? "" : card.dataset.risk));
}
byId("reset").addEventListener("click", () => {
  location.hash = "";
  byId("q").focus();
});
byId("theme").addEventListener("click", () => {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});
list.addEventListener("scroll", () => {
  if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) addRows();
});
byId("treemap").addEventListener("keydown", moveInTreemap);
document.addEventListener("keydown", onKey);
addEventListener("hashchange", readAddress);
drawProgress();
readAddress();
new ResizeObserver(drawTargets).observe(byId("treemap"));
