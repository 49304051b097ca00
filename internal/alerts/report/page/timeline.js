// The timeline: a lane for each finding, node and allocation, over the plot of warnings and errors.

const second = 1000, minute = 60 * second, hour = 60 * minute, day = 24 * hour;
const tickSteps = [second, 2 * second, 5 * second, 15 * second, 30 * second, minute, 2 * minute, 5 * minute, 15 * minute, 30 * minute,
  hour, 3 * hour, 6 * hour, 12 * hour, day, 2 * day, 7 * day, 30 * day, 91 * day, 365 * day];
const earliestFirst = (a, b) => a.first - b.first;

// placeLanes gives each node its own bars and those of its allocations. A bar is {finding, first, last}.
function placeLanes(findings) {
  const nodes = new Map();
  const nodeNamed = name => nodes.get(name) ?? nodes.set(name, {name, bars: [], allocs: new Map()}).get(name);
  for (const [incident, own] of groupBy(findings, f => f.incident)) {
    const wanted = new Set(matchingNodes(incident, incident.nodes));
    for (const finding of own) {
      // Where only the whole finding's times are known, a lane shows those, and says so.
      const whole = many => ({finding, ...bounds([finding]), rough: many});
      const byNode = groupBy(matchingHits(incident, finding.hits), hit => hit.alloc.node);
      for (const [name, hits] of byNode) {
        const node = nodeNamed(name), bars = hits.map(hit => hit.first ? {finding, ...bounds([hit])} : whole(finding.hits.length > 1));
        hits.forEach(({alloc}, i) => node.allocs.get(alloc)?.push(bars[i]) ?? node.allocs.set(alloc, [bars[i]]));
        node.bars.push({finding, ...bounds(bars), rough: bars.some(bar => bar.rough)});
      }
      for (const name of finding.nodes) {
        if (wanted.has(name) && !byNode.has(name)) nodeNamed(name).bars.push(whole(finding.nodes.length > 1));
      }
    }
  }
  const start = bars => bounds(bars.some(bar => !bar.rough) ? bars.filter(bar => !bar.rough) : bars).first;
  return [...nodes.values()].map(node => ({
    ...node, first: start(node.bars),
    allocs: [...node.allocs].map(([alloc, bars]) => ({alloc, bars, first: start(bars)})).sort(earliestFirst),
  })).sort(earliestFirst);
}

function padded({first, last}, share) {
  const room = Math.max((last - first) * share, 2 * second);
  return {first: first - room, last: last + room};
}

function timeline(model, incidents, redraw) {
  const all = incidents.filter(incident => incident.kind !== "noise").flatMap(incident => incident.findings);
  const findings = all.filter(f => f.first || f.last).sort(earliestFirst);
  const step = (model.activity_step || 1) * second;
  const activity = (model.activity ?? []).map(a => ({...a, first: timeOf(a.time), last: timeOf(a.time) + step}));
  if (!findings.length && !activity.length) return null;

  const everything = padded(bounds([...findings, ...activity, ...model.sources]), 0.01);
  const open = findings.filter(f => f.incident.kind === "open");
  const trouble = findings.length ? padded(bounds(open.length ? open : findings), 0.08) : everything;
  const closer = trouble.last - trouble.first < (everything.last - everything.first) / 3;
  const range = view.zoom === "all" ? everything : view.zoom ?? (closer ? trouble : everything);
  const length = range.last - range.first, share = time => Math.min(1, Math.max(0, (time - range.first) / length));
  const place = ({first, last}) => ({left: `${share(first) * 100}%`, width: `${(share(last) - share(first)) * 100}%`});
  const visible = span => span.last >= range.first && span.first <= range.last;
  const zoomTo = zoom => () => ((view.zoom = zoom), redraw());

  const lane = (spec, label, bars) => {
    const shown = bars.filter(visible), rows = Math.min(shown.length, 5);
    return h("div.lane" + spec, h("div.label", label), h("div.track", shown.map((bar, i) => {
      const f = bar.finding, about = `${f.title}\n${timeSpan(bar.first, bar.last)}${bar.rough ? " (the whole finding's times)" : ""}`;
      return h(`a.bar.${toneOf(f)}${f.caused_by ? ".symptom" : ""}${bar.rough ? ".rough" : ""}`, {
        href: linkTo(f), title: about, "aria-label": about, tabindex: -1,
        style: {...place(bar), top: `calc(5px + (100% - 9px) * ${i % rows / rows})`, height: `calc((100% - 9px) / ${rows} - 1px)`},
      });
    })));
  };
  const kinds = [...groupBy(findings, f => [f.title, f.status, !f.caused_by].join("/")).values()];
  const findingLane = ([f, ...alike]) => lane("", h("a", {href: linkTo(f), title: f.title, "data-name": "lane/" + f.id}, h(`span.dot.${toneOf(f)}${f.caused_by ? ".symptom" : ""}`), f.title.replaceAll("`", "")),
    [{finding: f, ...bounds([f, ...alike])}]);
  const allocLanes = node => paged(".allocs", `lanes/${node.name}/allocs`, node.allocs, 8, "allocation", ({alloc, bars}) =>
    lane(".alloc", h("span", {title: alloc.id}, h("span.id", marked(shortID(alloc.id))), " ", marked(alloc.job || alloc.group)), bars));
  const nodes = placeLanes(findings), few = nodes.reduce((n, node) => n + node.allocs.length, 0) <= 16 || nodes.length === 1;
  const nodeLane = node => {
    const own = lane(".host", h("span", {title: node.name}, h("span.node", marked(shortID(node.name)) || "Node not known"), " ",
      node.allocs.length > 0 && h("span.dim", plural(node.allocs.length, "alloc"))), node.bars);
    return node.allocs.length ? fold(".lanes", "lanes/" + node.name, few, own, () => allocLanes(node)) : own;
  };

  const ticks = ticksOf(range), grid = h("div.grid", ticks.map(({time}) => h("i", {style: {left: `${share(time) * 100}%`}})));
  const steps = activity.filter(visible), peak = steps.reduce((most, a) => Math.max(most, a.warnings + a.errors), 0);
  const plot = h("div.track.plot", steps.map(a => h("div.step", {
    style: place(a), title: `${timeSpan(a.first, a.last)}\n${plural(a.errors, "error")}, ${plural(a.warnings, "warning")}`,
  }, [["warning", a.warnings], ["critical", a.errors]].map(([tone, n]) => n > 0 && h("i." + tone, {style: {height: `${n / peak * 100}%`}})))));
  dragToZoom(plot, (from, to) => zoomTo(padded({first: range.first + from * length, last: range.first + to * length}, 0))());

  const key = (style, label) => h("span.key", h("span.dot" + style), label);
  return [
    h("div.heading", h("h2", "Timeline"), h("span.dim", timeSpan(range.first, range.last)), h("span.controls",
      findings.length > 0 && button(".small", "zoom/trouble", zoomTo(trouble), "Fit incidents"), button(".small", "zoom/all", zoomTo("all"), "Everything"))),
    h(findings.length ? "div.chart" : "div.chart.bare", grid,
      findings.length > 0 && [h("h4", "Findings, earliest first"), paged("", "lanes/findings", kinds, 10, "finding", findingLane)],
      nodes.length > 0 && [h("h4", "Nodes and allocations"), paged("", "lanes/nodes", nodes, 10, "node", nodeLane)],
      h("div.lane.activity", h("div.label", h("h4", "Log records"), key(".warning", "warnings"), key(".critical", "errors"),
        peak > 0 && h("span.dim", `at most ${number(peak)} in ${duration(step)}`)), plot),
      h("div.lane.axis", h("div.label"), h("div.track", ticks.map(({time, label}) => h("span", {style: {left: `${share(time) * 100}%`}}, label))))),
    h("p.legend", findings.length > 0 && [key(".critical", "critical"), key(".warning", "warning"), key(".symptom", "symptom"), key(".recovered", "recovered")],
      nodes.some(node => node.bars.some(bar => bar.rough)) && key(".info.rough", "at some time in this span"),
      findings.length < all.length && h("span", `Not shown: ${plural(all.length - findings.length, "finding")} with no time.`),
      h("span.pointer", "Drag across the plot to zoom.")),
  ];
}

function ticksOf({first, last}) {
  const most = innerWidth < 720 ? 3 : 8, step = tickSteps.find(s => (last - first) / s <= most) ?? (last - first) / most, ticks = [];
  const [from, to] = step >= day ? [0, 10] : last - first > day ? [5, 16] : [11, step >= minute ? 16 : 19];
  for (let time = Math.ceil(first / step) * step; time <= last; time += step) ticks.push({time, label: stamp(time).slice(from, to)});
  return ticks;
}

// dragToZoom calls zoom with the ends of a selection, each from 0 to 1.
function dragToZoom(plot, zoom) {
  plot.addEventListener("pointerdown", down => {
    if (down.button) return;
    const box = plot.getBoundingClientRect(), brush = plot.appendChild(h("div.brush")), drag = new AbortController();
    const ends = event => [down, event].map(e => Math.min(1, Math.max(0, (e.clientX - box.left) / box.width))).sort((a, b) => a - b);
    const on = (type, handle) => plot.addEventListener(type, handle, {signal: drag.signal});
    plot.setPointerCapture(down.pointerId);
    on("pointermove", event => {
      const [from, to] = ends(event);
      Object.assign(brush.style, {left: `${from * 100}%`, width: `${(to - from) * 100}%`});
    });
    on("pointerup", event => Math.abs(event.clientX - down.clientX) > 5 && zoom(...ends(event)));
    on("lostpointercapture", () => (drag.abort(), brush.remove()));
  });
}
