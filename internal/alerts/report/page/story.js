// One allocation's story: every record about it, with those of findings marked.

function story({allocation: a, records}, model) {
  const findings = new Map(model.incidents.flatMap(incident => incident.findings).reverse().map(f => [f.rule, f]));
  const shown = records.filter(m => holdsWords(lower(m.source, m.text))), named = new Map();
  for (const m of shown) if (m.rule && !named.has(m.rule)) named.set(m.rule, m);
  const manyTasks = distinct(records.map(m => m.task)).length > 1;
  const row = m => {
    const f = findings.get(m.rule), time = timeOf(m.time);
    return h("div.moment" + (f ? ".marked." + toneOf(f) : ""),
      h("span.clock", {title: time && stamp(time)}, time ? new Date(time).toISOString().slice(11, 23) : "no time"),
      h("span.where", {title: m.source}, marked(`${m.source.split(/[/\\]/).at(-1)}:${m.line}`)),
      h("div", h("pre", {title: m.text.slice(0, 1000)}, manyTasks && m.task && h("span.dim", m.task + " "), marked(m.brief.slice(0, 2000))),
        f && named.get(m.rule) === m && h("a", {href: linkTo(f)}, f.title)));
  };
  const span = bounds(records.map(m => ({first: timeOf(m.time), last: 0})));
  return [heading(`Allocation ${shortID(a.id)}`, facts(a.job && `job ${a.job}`, a.node && `node ${shortID(a.node)}`, plural(records.length, "record"), timeSpan(span.first, span.last))),
    paged(".story", "story", shown, 300, "record", row)];
}
