// The page's sections, its keys and links, and the daemon's refresh.

let model = buildModel(JSON.parse(byId("data").textContent));
let updated = Date.now(), unreachable = false;

const heading = (title, about) => h("div.heading", h("h2", title), about && h("span.dim", about));
const troubled = () => model.live ? [...model.live.sources, ...model.live.sinks].filter(s => s.last_error) : [];

function drawVerdict() {
  const {tone, headline, detail} = model.verdict, read = bounds(model.sources);
  document.title = `${headline} · allocwatch`;
  replace(byId("verdict"), h("div.verdict." + tone, h("span.sign", {"aria-hidden": "true"}, {clear: "✓", unsure: "?"}[tone] ?? "!"),
    h("div", h("h1", headline), h("p", facts(detail.replace(/\.$/, ""), timeSpan(read.first, read.last),
      model.live && h(unreachable ? "span.pulse.critical" : "span.pulse.clear", h("span.dot"), unreachable ? "Not live" : "Live"))))),
    model.cluster?.summary.length > 0 && paged(".state", "state", model.cluster.summary, 5, "line", sentence => h("p", prose(sentence))));
}

function drawNotices() {
  const notices = present([
    unreachable && h("p.notice.critical", `The daemon does not answer. This is what it knew at ${timeSpan(updated)}.`),
    troubled().slice(0, 3).map(s => h("p.notice.warning", h("a", {href: "#daemon"}, s.name), ` is ${s.state}: ${s.last_error}`)),
    view.target && !model.links.has(view.target) && h("p.notice.info", "The finding in this link is not in the report. It may have ended."),
  ]);
  // A screen reader announces each change here.
  if (notices.map(n => n.textContent).join("") !== byId("notices").textContent) replace(byId("notices"), notices);
}

function drawFilters(matching) {
  const roots = model.incidents.map(incident => incident.root);
  const choice = (name, label, values) => (values.length > 1 || view[name]) && h(view[name] ? "select.set" : "select", {
    "aria-label": name, "data-name": "filter/" + name, onchange: event => ((view[name] = event.target.value), draw()),
  }, new Option(label, ""), distinct([...values, view[name]]).map(value => new Option(value, value, false, value === view[name])));
  const names = key => distinct(model.incidents.flatMap(incident => incident[key])).sort(new Intl.Collator("en", {numeric: true}).compare);
  replace(byId("filters"),
    choice("severity", "Any severity", distinct(roots.map(f => f.severity))), choice("status", "Any status", distinct(roots.map(f => f.status))),
    choice("node", "Any node", names("nodes")), choice("job", "Any job", names("jobs")),
    filtering() && [h("span.dim", {role: "status"}, `Filtered: ${number(matching)} of ${number(model.incidents.length + model.anomalies.length)} shown`),
      button(".small", "filter/clear", () => (clearFilters(), draw()), "Clear")]);
}

function clearFilters() {
  Object.assign(view, {words: [], severity: "", status: "", node: "", job: ""});
  byId("search").value = "";
}

function drawDaemon() {
  const state = s => h(s.last_error ? "span.pulse.critical" : "span.pulse.clear", h("span.dot"), s.state);
  const {sources, sinks} = model.live;
  replace(byId("daemon"), heading("Daemon"), h("div.stack",
    table("daemon/sources", sources, 12, "source", [["Source", s => s.name, "path"], ["State", state],
      ["Lag", s => s.lag > 0 ? duration(s.lag / 1e6) : "none", "count"], ["Last error", s => s.last_error]]),
    sinks.length ? table("daemon/sinks", sinks, 12, "sink", [["Sink", s => s.name, "path"], ["State", state],
      ["Waiting", s => number(s.queue), "count"], ["Last error", s => s.last_error]]) : h("p.dim", "No sink is set up.")));
}

function drawRead() {
  const skipped = (title, items) => part(title, items.length > 0 && table(title, items, 8, "input", [["Source", s => inFolder(s.source), "path"], ["Reason", s => s.reason]]));
  const found = model.sources.filter(s => holdsWords(lower(s.name, s.node)) && (!view.node || s.node === view.node));
  let sources = found.length ? found : model.sources;
  if (sources.length > 12) sources = sources.toSorted((a, b) => Boolean(b.level) - Boolean(a.level) || b.lines - a.lines);
  replace(byId("read"), heading("What was read", `${plural(model.stats.lines, "line")}, ${byteSize(model.stats.bytes)}${model.folder && ", in " + model.folder}`),
    (model.notes ?? []).map(note => h("p.notice.info", prose(note))),
    sources.length > 0 && table("sources", sources, 12, "source", [
      ["Source", s => inFolder(s.name), "path"], ["Format", s => s.format], ["Node", s => shortID(s.node), "tight"], ["Lines", s => number(s.lines), "count"],
      ["Lowest level", s => s.level, "tight"], ["Time", s => timeSpan(s.first, s.last), "time"]]),
    skipped("Could not be had", model.cluster?.gaps ?? []), skipped("Not read in full", model.skipped.filter(s => s.failed)), skipped("Skipped", model.skipped.filter(s => !s.failed)),
    part("Muted", model.muted && table("muted", model.muted, 8, "mute",
      [["Reason", m => m.reason], ["Findings", m => number(m.findings), "count"], ["Records", m => number(m.records), "count"]])));
}

function drawTimeline() {
  replace(byId("timeline"), timeline(model, model.incidents.filter(incidentMatches), drawTimeline));
}

function draw() {
  const incidents = model.incidents.filter(incidentMatches), anomalies = model.anomalies.filter(anomalyMatches);
  const kinds = groupBy(incidents, incident => incident.kind);
  const cards = (kind, title, about) => kinds.has(kind) &&
    [heading(title, about), paged(".stack", "cards/" + kind, families(kinds.get(kind)), kind === "open" ? 20 : 8, kind === "noise" ? "kind" : "incident", familyCards)];
  drawVerdict();
  drawNotices();
  drawFilters(incidents.length + anomalies.length);
  replace(byId("incidents"), cards("open", "Incidents"),
    filtering() && !incidents.length && !anomalies.length && h("p.empty", "Nothing matches."));
  replace(byId("story"), model.timeline && story(model.timeline, model));
  drawTimeline();
  replace(byId("quiet"), cards("recovered", "Recovered", "Trouble that ended"), cards("noise", "Known noise", "Harmless, and each says why"));
  replace(byId("anomalies"), anomalies.length > 0 && [heading("Trouble that no rule knows", "Warnings and errors, grouped by their shape"),
    paged(".stack", "anomalies", anomalies, 8, "kind", a => anomalyCard(a, model))]);
  if (model.live) drawDaemon();
  drawRead();
  replace(byId("nav"), [["incidents", "Incidents", kinds.get("open")?.length], ["story", "Story"], ["timeline", "Timeline"], ["anomalies", "Anomalies", anomalies.length],
    ["daemon", "Daemon"], ["read", "Read"]].map(([id, label, n]) =>
    byId(id).childElementCount > 0 && h("a", {href: "#" + id, "data-name": id}, label, n > 0 && h("span.tally", number(n)))));
}

// followLink opens the finding that the address names, wherever a filter or a long list has put it.
function followLink() {
  let name = location.hash.slice(1);
  try {
    name = model.links.has(name) ? name : decodeURIComponent(name);
  } catch { /* a stray % is part of the name */ }
  const f = model.links.get(name), section = !f && byId(name);
  view.target = section ? "" : name;
  if (f) {
    const {incident} = f, showUpTo = (list, index) => view.shown.set(list, Math.max(view.shown.get(list) ?? 20, index + 1));
    if (!incidentMatches(incident)) clearFilters();
    view.open.set(incident.root.id, true).set(f.id, true);
    const all = families(model.incidents.filter(other => other.kind === incident.kind && incidentMatches(other))), family = all.find(f => f.includes(incident));
    showUpTo("cards/" + incident.kind, all.indexOf(family));
    if (family[0] !== incident) view.open.set("alike/" + familyKey(incident), true);
    showUpTo("alike/" + familyKey(incident), family.indexOf(incident));
    showUpTo(incident.root.id + "/symptoms", incident.findings.indexOf(f));
  }
  draw();
  const summary = document.querySelector(".target > summary");
  summary?.focus({preventScroll: true});
  (summary || section || null)?.scrollIntoView();
}

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  try {
    localStorage.setItem("allocwatch-theme", theme);
  } catch { /* a file or a sandbox may have no storage */ }
}

function switchTheme() {
  const now = document.documentElement.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  setTheme(now === "dark" ? "light" : "dark");
}

function moveFocus(by) {
  const stops = [...document.querySelectorAll(".finding > summary")].filter(s => !s.parentElement.parentElement.closest("details:not([open])"));
  const at = stops.indexOf(document.activeElement.closest(".finding")?.firstElementChild);
  const next = stops[at < 0 ? 0 : at + by];
  next?.focus({preventScroll: true});
  next?.scrollIntoView({block: "center"});
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
  if (event.key !== "Escape" && event.target.matches("input, select")) return;
  const action = {
    "/": () => byId("search").focus(), j: () => moveFocus(1), k: () => moveFocus(-1), t: switchTheme, "?": () => byId("help").showModal(),
    Escape: () => (clearFilters(), byId("search").blur(), draw()),
  }[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}

// refresh leaves the page alone while the reader selects text or has a menu open.
async function refresh() {
  const busy = () => !getSelection().isCollapsed || document.querySelector(".brush") || CSS.supports("selector(:open)") && document.querySelector("select:open");
  if (document.hidden || busy()) return;
  try {
    const reply = await fetch(location.origin + location.pathname + "?format=data", {signal: AbortSignal.timeout(10 * second)});
    if (!reply.ok) throw new Error(reply.statusText);
    [model, updated, unreachable] = [buildModel(await reply.json()), Date.now(), false];
  } catch {
    unreachable = true;
  }
  if (!busy()) draw();
}

function start() {
  try {
    if (localStorage.getItem("allocwatch-theme")) setTheme(localStorage.getItem("allocwatch-theme"));
  } catch { /* as in setTheme */ }
  let typing;
  byId("search").addEventListener("input", event => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      view.words = distinct(event.target.value.toLowerCase().split(/\s+/));
      draw();
    }, 80);
  });
  byId("theme").addEventListener("click", switchTheme);
  byId("keys").addEventListener("click", () => byId("help").showModal());
  byId("close-help").addEventListener("click", () => byId("help").close());
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followLink);
  // A link to the address that the page already has changes no hash.
  addEventListener("click", event => event.target.closest("a")?.href === location.href && followLink());
  addEventListener("beforeprint", () => ((view.printing = true), draw()));
  addEventListener("afterprint", () => ((view.printing = false), draw()));
  matchMedia("(max-width: 719px)").addEventListener("change", drawTimeline);

  byId("page").hidden = false;
  byId("plain").hidden = true;
  try {
    followLink();
  } catch (error) {
    [byId("page").hidden, byId("plain").hidden] = [true, false]; // a browser that is too old gets the text report
    throw error;
  }
  if (model.live) {
    const poll = () => setTimeout(() => refresh().finally(poll), 3 * second);
    poll();
    document.addEventListener("visibilitychange", refresh);
  }
}

start();
