// Elements are built from text nodes only. The page's policy forbids every way to parse a string as markup.

const byId = id => document.getElementById(id);

// h("a.link", {href}, children…) makes an element. Children and attributes that are empty or false are left out.
function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (name === "style") Object.assign(element.style, value);
      else if (value || value === 0) element.setAttribute(name, value);
    }
  }
  element.append(...present(children));
  return element;
}

const present = items => items.flat(Infinity).filter(Boolean);

// What the reader has done outlives each redraw, so that new data does not close what they are reading.
const view = {
  words: [], severity: "", status: "", node: "", job: "",
  open: new Map(), shown: new Map(), zoom: null, printing: false, target: "",
};

// replace redraws part of the page, and gives the focus back to the control of the same name.
function replace(parent, ...children) {
  const name = parent.contains(document.activeElement) && document.activeElement.dataset.name;
  parent.replaceChildren(...present(children));
  if (name) parent.querySelector(`[data-name="${CSS.escape(name)}"]`)?.focus({preventScroll: true});
}

const button = (spec, name, onclick, ...children) => h("button" + spec, {type: "button", "data-name": name, onclick}, children);

// fold builds its content when it is first opened.
function fold(spec, name, openAtFirst, summary, content) {
  const details = h("details" + spec, h("summary", {"data-name": name}, summary));
  const fill = () => details.childElementCount === 1 && details.append(h("div.content", content()));
  let open = view.open.get(name) ?? openAtFirst;
  if ((details.open = open)) fill();
  details.addEventListener("toggle", () => {
    if (details.open !== open) view.open.set(name, (open = details.open));
    if (open) fill();
  });
  return details;
}

// paged shows the first few items, and more on request.
function paged(spec, name, items, first, noun, draw, frame = rows => rows) {
  const list = h("div" + spec);
  const fill = () => {
    let shown = view.shown.get(name) ?? first;
    if (items.length <= shown + 1) shown = items.length; // the button would take as much room
    const rest = items.length - shown, step = Math.min(rest, Math.max(50, Math.min(shown, 500)));
    const more = () => {
      view.shown.set(name, shown + step);
      fill();
      if (step === rest) {
        list.tabIndex = -1;
        list.focus({preventScroll: true});
      }
    };
    replace(list, frame(items.slice(0, shown).map(draw)), rest > 0 && (view.printing
      ? h("p.more.dim", `and ${plural(rest, "more " + noun)}`)
      : button(".more", name + "/more", more, step < rest ? `Show ${number(step)} more of ${plural(rest, noun)}` : `Show ${plural(rest, "more " + noun)}`)));
  };
  fill();
  return list;
}

// table leaves out the columns that are empty in every row. A column is [heading, value of an item, class].
function table(name, items, first, noun, columns) {
  const used = columns.filter(([, value]) => items.some(value));
  const cell = (tag, style) => style ? `${tag}.${style}` : tag;
  return paged(".table", name, items, first, noun,
    item => h("tr", used.map(([label, value, style]) => h(cell("td", style), {"data-label": label}, marked(value(item))))),
    rows => h("table", h("thead", h("tr", used.map(([label, , style]) => h(cell("th", style), {scope: "col"}, label)))), h("tbody", rows)));
}

// marked highlights the words of the search in a text.
function marked(text) {
  if (typeof text !== "string" || !view.words.length) return text;
  const words = view.words.map(word => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const parts = text.split(new RegExp(`(${words.join("|")})`, "i")), most = 200;
  return [parts.slice(0, most).map((part, i) => i % 2 ? h("mark", part) : part), parts.slice(most).join("")];
}

const grouping = new Intl.NumberFormat("en-US");
const number = n => grouping.format(n);
const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const shortID = id => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(id) ? id.slice(0, 8) : id;
const facts = (...items) => h("span.facts", present(items).map(item => h("span", marked(item))));

function byteSize(n) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(n, 1)) / 3));
  return power ? `${(n / 1000 ** power).toFixed(1)} ${" kMGT"[power]}B` : `${n} B`;
}

function duration(ms) {
  const s = Math.round(ms / 1000), m = Math.floor(s / 60), hours = Math.floor(m / 60);
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (s < 60) return `${s} s`;
  if (m < 60) return `${m} min` + (s % 60 ? ` ${s % 60} s` : "");
  if (hours < 48) return `${hours} h` + (m % 60 ? ` ${m % 60} min` : "");
  return `${number(Math.round(hours / 24))} days`;
}

// Times are milliseconds, 0 when unknown, and shown in UTC: the logs of one report can be in several zones.
const timeOf = text => Date.parse(text) || 0;
const stamp = time => new Date(time).toISOString().slice(0, 19).replace("T", " ");

function timeSpan(first, last) {
  if (!(first ||= last)) return "";
  const from = stamp(first), to = stamp(last || first);
  if (from === to) return `${from} UTC`;
  return `${from} to ${from.slice(0, 10) === to.slice(0, 10) ? to.slice(11) : to} UTC`;
}

function copyButton(name, label, text) {
  const control = button(".small", name, async () => {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      // A page that is served without TLS has no clipboard interface.
      document.addEventListener("copy", event => {
        event.clipboardData.setData("text/plain", text());
        event.preventDefault();
      }, {once: true});
      if (!document.execCommand("copy")) return;
    }
    control.textContent = "Copied";
    setTimeout(() => (control.textContent = label), 1500);
  }, label);
  return control;
}
