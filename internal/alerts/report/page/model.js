// The report as the page uses it, and what the search and the filters leave of it.

const lower = (...parts) => present(parts).join("\n").toLowerCase();
const distinct = items => [...new Set(items)].filter(Boolean);
const evidenceText = evidence => evidence.map(e => [e.source, e.text]);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

function bounds(spans) {
  let first = Infinity, last = 0;
  for (const span of spans) {
    if (span.first || span.last) [first, last] = [Math.min(first, span.first || span.last), Math.max(last, span.last || span.first)];
  }
  return {first: last && first, last};
}

function buildModel(data) {
  const allocs = data.allocs.map(([id, job, group, node, previous]) => ({id, job, group, node, previous, text: lower(id, job, group, node)}));
  const incidents = [], links = new Map();
  data.report.findings.forEach((finding, i) => {
    const f = {...finding, first: timeOf(finding.first_seen), last: timeOf(finding.last_seen)};
    f.hits = data.hits[i].map(([index, task, first, last]) => ({alloc: allocs[index], task, first, last}));
    f.text = lower(f.title, f.rule, f.cause, f.fix, f.cluster, f.tasks, evidenceText(f.evidence));
    f.id = f.key || f.rule;
    for (let n = 2; links.has(f.id); n++) f.id = `${f.key || f.rule}~${n}`; // two findings can share a key
    if (!f.caused_by || !incidents.length) incidents.push({kind: data.kinds[incidents.length], root: f, findings: []});
    f.incident = incidents.at(-1);
    f.incident.findings.push(f);
    links.set(f.id, f);
  });
  for (const incident of incidents) {
    const {findings} = incident;
    // A cause is as bad as the worst that it still brings about.
    const worst = ["critical", "warning"].find(severity => findings.some(f => f.severity === severity && (f === incident.root || f.status !== "recovered")));
    incident.root.severity = worst ?? incident.root.severity;
    incident.hits = [...groupBy(findings.flatMap(f => f.hits), hit => hit.alloc)].map(([alloc, hits]) =>
      ({alloc, task: distinct(hits.map(hit => hit.task)).join(", "), ...bounds(hits)}));
    incident.nodes = distinct([...findings.flatMap(f => f.nodes), ...incident.hits.map(hit => hit.alloc.node)]);
    // An allocation's job comes with its namespace, and a finding's without.
    const jobs = distinct(incident.hits.map(hit => hit.alloc.job)), bare = new Set(jobs.map(job => job.slice(job.indexOf("/") + 1)));
    incident.jobs = distinct([...jobs, ...findings.flatMap(f => f.jobs ?? []).filter(job => !bare.has(job))]);
    incident.places = lower(incident.nodes, incident.jobs, incident.hits.map(hit => hit.alloc.text));
    incident.text = lower(incident.places, findings.map(f => f.text));
  }
  const anomalies = data.report.anomalies.map(a => ({
    allocs: [], nodes: [], ...a, first: timeOf(a.first_seen), last: timeOf(a.last_seen),
    text: lower(a.template, a.allocs, a.nodes, evidenceText(a.evidence)),
  }));
  const sources = data.report.sources.map(s => ({...s, first: timeOf(s.first), last: timeOf(s.last)}));
  return {...data.report, verdict: data.verdict, folder: data.folder, live: data.live, incidents, links, anomalies, sources};
}

// A family is incidents that failed in the same way, in different jobs. Where there are many, the first stands for all.
const familyKey = ({root}) => [root.rule, root.title, root.status].join("/");
const families = incidents => incidents.length > 3 ? [...groupBy(incidents, familyKey).values()] : incidents.map(incident => [incident]);

const inFolder = name => name.startsWith(model.folder) ? name.slice(model.folder.length) : name;

const filtering = () => Boolean(view.words.length || view.severity || view.status || view.node || view.job);
const holdsWords = text => view.words.every(word => text.includes(word));

function incidentMatches(incident) {
  return holdsWords(incident.text) &&
    (!view.severity || incident.root.severity === view.severity) && (!view.status || incident.root.status === view.status) &&
    (!view.node || incident.nodes.includes(view.node)) && (!view.job || incident.jobs.includes(view.job));
}

const anomalyMatches = a => holdsWords(a.text) && !view.severity && !view.status && !view.job && (!view.node || a.nodes.includes(view.node));

// Words that name an allocation, job or node narrow the lists of an incident. Its other words leave them whole.
const placeWords = incident => view.words.filter(word => incident.places.includes(word));

function matchingHits(incident, hits) {
  const words = placeWords(incident);
  return hits.filter(({alloc}) => (!view.node || alloc.node === view.node) && (!view.job || alloc.job === view.job) &&
    words.every(word => alloc.text.includes(word)));
}

// matchingNodes returns those of the nodes that the reader asked for, by their own name or by an allocation's.
function matchingNodes(incident, nodes) {
  const words = placeWords(incident), occupied = new Set(matchingHits(incident, incident.hits).map(hit => hit.alloc.node));
  return nodes.filter(node => occupied.has(node) ||
    !view.job && (!view.node || node === view.node) && words.every(word => node.toLowerCase().includes(word)));
}
