// Incidents and anomalies: cause, fix and evidence, then symptoms and allocations as a tree.

const linkTo = f => "#" + encodeURIComponent(f.id).replaceAll("%2F", "/");
const toneOf = f => f.status === "recovered" ? "recovered" : ["critical", "warning"].includes(f.severity) ? f.severity : "info";
const part = (title, ...content) => present(content).length > 0 && h("div.part", h("h4", title), content);

// prose shows what stands between backticks as code.
const prose = text => text.split(/`([^`\n]+)`/).map((piece, i) => i % 2 ? h(piece.length < 32 ? "code.short" : "code", marked(piece)) : marked(piece));

const command = (name, text) => h("div.command", h("pre", text), copyButton(name, "Copy", () => text));

// advice keeps a rule's paragraphs. Indented lines are commands or config.
function advice(name, text) {
  return (text.match(/(?:^ {2}.*\n?)+|^.*\S.*$/gm) ?? []).map((block, i) =>
    block.startsWith("  ") ? command(`${name}/${i}`, block.replace(/^ {2}/gm, "").trimEnd()) : h("p", prose(block)));
}

function reference(url) {
  if (!/^https?:\/\/\S+$/.test(url)) return h("li", url);
  return h("li", h("a", {href: url, rel: "noreferrer noopener", target: "_blank"}, url.replace(/^https?:\/\//, "")));
}

// excerpt shows rows of one log, each as [line number, text, class]. Long ones are cut until the reader asks.
function excerpt(name, e, rows, about) {
  const box = h(e.line > 0 ? "figure.log" : "figure.log.unnumbered"), most = {lines: 14, characters: 1500};
  const cut = text => {
    const start = text.split("\n", most.lines).join("\n").slice(0, most.characters);
    return start.length < text.length ? start + " …" : text;
  };
  const fill = () => {
    const whole = view.open.get(name) ?? false;
    box.classList.toggle("whole", whole);
    replace(box,
      h("figcaption", h("span.where", marked(inFolder(e.source)), e.line > 0 && `:${e.line}`), about,
        rows.some(([, text, style]) => style === ".around" || cut(text) !== text) &&
          button(".small", name, () => (view.open.set(name, !whole), fill()), whole ? "Shorten" : "Expand")),
      rows.map(([line, text, style]) => h("div.line" + style, h("span.number", line > 0 && String(line)), h("pre", marked(whole ? text : cut(text))))));
  };
  fill();
  return box;
}

function evidence(name, all, first) {
  let records = all.filter(e => !e.stderr);
  const found = e => view.words.length > 0 && holdsWords(lower(e.text));
  records = [...records.filter(found), ...records.filter(e => !found(e))];
  return records.length > 0 && paged(".stack", name + "/evidence", records, first, "record", (e, i) => {
    const before = e.before ?? [], next = e.line + e.text.split("\n").length;
    return excerpt(`${name}/evidence/${i}`, e, [
      ...before.map((text, n) => [e.line && e.line - before.length + n, text, ".around"]),
      [e.line, e.text, ".hit"],
      ...(e.after ?? []).map((text, n) => [e.line && next + n, text, ".around"]),
    ], facts(e.alloc && `alloc ${shortID(e.alloc)}`, e.node && shortID(e.node)));
  });
}

function lastWords(name, findings) {
  const logs = new Map();
  for (const f of findings) {
    for (const [source, lines] of groupBy(f.evidence.filter(e => e.stderr), e => e.source)) {
      if (!logs.has(source)) logs.set(source, lines);
    }
  }
  // The evidence has just shown a log that says only one thing.
  const [shown] = findings[0].evidence;
  for (const [source, lines] of logs) if (shown && !shown.stderr && lines.every(e => e.text === shown.text)) logs.delete(source);
  return logs.size > 0 && paged(".stack", name + "/stderr", [...logs.values()], 1, "log", (lines, i) =>
    excerpt(`${name}/stderr/${i}`, lines[0], lines.map(e => [e.line, e.text, ""])));
}

function diagnosis(f, firstEvidence) {
  return [
    f.status === "unconfirmed" && h("p.hint", "The input ends too soon to tell whether this lasted."),
    f.inferred && h("p.hint", "Inferred: it fits the cause in all but time."),
    h("div.advice" + (f.cause.length > 1.2 * f.fix.length ? ".long-cause" : f.fix.length > 1.2 * f.cause.length ? ".long-fix" : ""), part("Cause", advice(f.id + "/cause", f.cause)),
      h("div.fix", part("Fix", advice(f.id + "/fix", f.fix), f.references.length > 0 && h("ul.references", f.references.map(reference))))),
    part("Evidence", evidence(f.id, f.evidence, firstEvidence)),
  ];
}

function reach(allocs, nodes) {
  return [
    allocs.length > 2 ? plural(allocs.length, "allocation") : allocs.length > 0 && `alloc${allocs.length > 1 ? "s" : ""} ${allocs.map(shortID).join(", ")}`,
    nodes.length > 1 ? plural(nodes.length, "node") : nodes.length > 0 && `node ${shortID(nodes[0])}`,
  ];
}

const idsOf = hits => hits.map(hit => hit.alloc.id);

function allocationRow({alloc, task, first, last}) {
  return h("div.leaf", h("span.id", marked(alloc.id)), facts(alloc.job && `job ${alloc.job}`, alloc.group && `group ${alloc.group}`,
    task && `task ${task}`, alloc.previous && `replaces ${shortID(alloc.previous)}`), h("span.when", timeSpan(first, last).slice(11)));
}

// placeTree lists nodes, each with its allocations.
function placeTree(name, incident, allHits, allNodes) {
  const hits = matchingHits(incident, allHits), byNode = groupBy(hits, hit => hit.alloc.node);
  const worstFirst = [...byNode.keys()].sort((a, b) => byNode.get(b).length - byNode.get(a).length);
  const nodes = distinct([...worstFirst, ...matchingNodes(incident, allNodes)]);
  const leaves = (node, first) => paged(".tree", `${name}/${node}/allocs`, byNode.get(node), first, "allocation", allocationRow);
  return [
    nodes.length > 0 && paged(".tree", name + "/nodes", nodes, 5, "node", node => {
      const on = byNode.get(node), label = h("span.node", marked(node));
      return on ? fold(".branch", `${name}/${node}`, nodes.length <= 3 || hits.length <= 10,
        [label, facts(plural(on.length, "allocation"))], () => leaves(node, 5)) : h("div.leaf", label);
    }),
    byNode.has("") && leaves("", 5),
  ];
}

// jobTally says which jobs suffer most, where there are too many allocations to see that from the tree.
function jobTally(incident) {
  const hits = matchingHits(incident, incident.hits), most = 6;
  const jobs = [...groupBy(hits, hit => hit.alloc.job)].filter(([job]) => job).sort((a, b) => b[1].length - a[1].length);
  return hits.length > 10 && jobs.length > 1 && h("div.jobs", facts(
    jobs.slice(0, most).map(([job, on]) => `${job} (${number(on.length)})`), jobs.length > most && plural(jobs.length - most, "more job")));
}

function symptom(f) {
  const {incident} = f, sought = view.words.filter(word => !incident.places.includes(word) && !incident.root.text.includes(word));
  const open = view.printing || sought.some(word => f.text.includes(word));
  const differs = f.hits.length !== incident.hits.length || f.nodes.length !== incident.nodes.length;
  const element = fold(`.branch.finding.${toneOf(f)}`, f.id, open, [
    h("span.dot"), h("span.title", prose(f.title)),
    facts(plural(f.count, "record"), differs && reach(idsOf(f.hits), f.nodes), f.status !== "active" && f.status, f.inferred && "inferred"),
    h("span.when", f.first > 0 && incident.root.first > 0 && (f.first >= incident.root.first
      ? `${duration(f.first - incident.root.first)} later` : `${duration(incident.root.first - f.first)} earlier`)),
  ], () => [
    h("div.about", facts(h("a", {href: linkTo(f)}, marked(f.rule)), f.severity, timeSpan(f.first, f.last))),
    diagnosis(f, 1), !view.printing && part("Seen on", placeTree(f.id + "/seen", incident, f.hits, f.nodes)),
  ]);
  element.classList.toggle("target", view.target === f.id);
  return element;
}

function incidentCard(incident, i) {
  const {root, findings, jobs} = incident, name = root.id;
  const span = root.last ? root : bounds(findings); // a task's own output may have no times
  const commands = distinct(findings.map(f => f.collect));
  const card = fold(`.card.finding.${toneOf(root)}`, name, incident.kind === "open" && (i < 3 || view.printing), [
    h("span.badge", root.status === "recovered" ? root.status : root.severity),
    h("h3", prose(root.title)),
    facts(incident.kind === "open" && root.status !== "recovered" && h("b", root.status), root.cluster && `cluster ${root.cluster}`,
      jobs.length > 2 ? plural(jobs.length, "job") : jobs.length > 0 && `job${jobs.length > 1 ? "s" : ""} ${jobs.join(", ")}`,
      reach(idsOf(incident.hits), incident.nodes), plural(root.count, "record"), timeSpan(span.first, span.last)),
  ], () => [
    diagnosis(root, 1),
    part("The last lines that the task wrote", lastWords(name, findings)),
    part("The input lacks a log that would tell more", commands.slice(0, 3).map((text, n) => command(`${name}/collect/${n}`, text))),
    part("Symptoms", findings.length > 1 && paged(".tree", name + "/symptoms", findings.slice(1), 8, "symptom", symptom)),
    part("Affected", jobTally(incident), placeTree(name + "/affected", incident, incident.hits, incident.nodes)),
    h("div.foot", h("a", {href: linkTo(root), title: "Link to this finding"}, marked(root.rule)),
      copyButton(name + "/link", "Copy link", () => location.href.split("#")[0] + linkTo(root))),
  ]);
  card.classList.toggle("target", view.target === name);
  return card;
}

function familyCards([first, ...rest], i) {
  const name = "alike/" + familyKey(first), jobs = distinct(rest.flatMap(incident => incident.jobs));
  const allocations = rest.reduce((n, incident) => n + incident.hits.length, 0);
  return [incidentCard(first, i), rest.length > 0 && fold(".branch.alike", name, view.printing, [
    h("span.title", `${plural(rest.length, "more incident")} of this kind`),
    facts(allocations > 0 && plural(allocations, "allocation"), jobs.slice(0, 4).join(", ") + (jobs.length > 4 ? ` and ${number(jobs.length - 4)} more` : "")),
  ], () => paged(".stack", name, rest, 20, "incident", incident => incidentCard(incident, Infinity)))];
}

function anomalyCard(a, model) {
  const near = a.near && model.incidents.find(incident => incident.root.rule === a.near)?.root;
  const name = "anomaly/" + a.level + a.template;
  return fold(`.card.finding.anomaly.${a.level === "error" ? "critical" : "warning"}`, name, view.words.length > 0, [
    h("span.badge", a.level || "other"), h("h3", marked(a.template.slice(0, 600))),
    facts(plural(a.count, "record"), reach(a.allocs, a.nodes), timeSpan(a.first, a.last), a.near && `near ${a.near}`),
  ], () => [
    evidence(name, a.evidence, 2),
    near && h("p.dim", "It may belong to ", h("a", {href: linkTo(near)}, near.title), "."),
  ]);
}
