// Draws the page from the data that report.py embeds. Text enters the page as text, never as HTML.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const TEXT_COLUMNS = {
  variant: "Set",
  standard_name: "Standard's name",
  family: "Family",
  impl: "Implementation",
  setting: "Setting",
  origin: "From",
  status: "Status",
};
const NUMBER_COLUMNS = {
  bits: "Security bits",
  capacity: "Signatures",
  signature: "Signature size",
  keygen: "Key generation",
  sign: "Signing",
  sign_worst: "Signing, worst",
  verify: "Verification",
  expected: "Verification, expected",
  verify_worst: "Verification, worst case",
  verify_stack: "Verification stack",
  flash: "Flash",
  verify_flash: "Verifier's flash",
};
const COLUMNS = { ...TEXT_COLUMNS, ...NUMBER_COLUMNS };
const order = { field: null, direction: 1 };
const views = {};
const NARROW = 700; // pixels

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function cell(row, field) {
  const value = row[field];
  if (field in TEXT_COLUMNS) return element("td", value);
  if (value == null) return element("td", "–", "number");
  const text = field === "capacity" ? `2^${value}` : value.toLocaleString("en-US");
  return element("td", text + (row.marks[field] ?? ""), "number");
}

// Rows without the figure come last in either direction.
function compare(a, b) {
  const [x, y] = [a[order.field], b[order.field]];
  if (x == null || y == null) return (x == null) - (y == null);
  return order.direction * (typeof x === "string" ? x.localeCompare(y, "en", { numeric: true }) : x - y);
}

function isShown(row) {
  return Object.keys(TEXT_COLUMNS).every((field) => ["", row[field]].includes(byId(`only-${field}`).value));
}

function menu(field) {
  const header = element("td", "");
  if (field in TEXT_COLUMNS) {
    const choices = [...new Set(data.rows.map((row) => row[field]).filter(Boolean))];
    choices.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const select = Object.assign(element("select", ""), { id: `only-${field}`, ariaLabel: COLUMNS[field], autocomplete: "off" });
    select.append(new Option("All", ""), ...choices.map((choice) => new Option(choice, choice)));
    select.addEventListener("change", drawTable);
    header.append(select);
  }
  return header;
}

function drawTable() {
  const rows = data.rows.filter(isShown).sort(compare);
  const lines = rows.map((row) => {
    const line = document.createElement("tr");
    line.append(...Object.keys(COLUMNS).map((field) => cell(row, field)));
    return line;
  });
  document.querySelector("tbody").replaceChildren(...lines);
  byId("count").textContent = `${rows.length} of ${data.rows.length} rows`;
}

function heading(field) {
  const header = element("th", "", field in NUMBER_COLUMNS ? "number" : "");
  header.append(element("button", COLUMNS[field]));
  header.addEventListener("click", () => {
    order.direction = order.field === field ? -order.direction : 1;
    order.field = field;
    document.querySelector("th[aria-sort]")?.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", order.direction > 0 ? "ascending" : "descending");
    drawTable();
  });
  return header;
}

// A log axis runs from tick to tick, so that it has labels even if all its values are equal.
function spanTicks(channel, values) {
  if (channel.scale?.type !== "log") return;
  const amounts = values.map((row) => row[channel.field]);
  const [least, most] = [Math.min(...amounts), Math.max(...amounts)];
  const ticks = channel.axis.values;
  channel.scale.domain = [ticks.findLast((tick) => tick < least) ?? least, ticks.find((tick) => tick > most) ?? most];
}

// A saved plot has no page around it, so each carries its title and its conditions.
async function drawPlot(id, values, text, subtitle) {
  views[id]?.finalize();
  if (values.length === 0) return byId(id).replaceChildren(element("p", "No record."));
  const spec = { ...structuredClone(data.plots[id]), data: { values }, width: "container" };
  const room = byId(id).clientWidth;
  spec.title = { text, subtitle, limit: room - 20, frame: "bounds" };
  if (id === "size" && room < NARROW) {
    spec.encoding.x.scale.padding = 10;
    spec.layer[1].layer.pop(); // the labels, for which there is no room
  }
  Object.values(spec.encoding).forEach((channel) => spanTicks(channel, values));
  views[id] = await vegaEmbed(byId(id), spec, { actions: false, renderer: "svg" });
  const save = element("button", "Save as SVG", "save");
  save.addEventListener("click", async () => {
    const image = new Blob([await views[id].view.toSVG()], { type: "image/svg+xml" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(image), download: `${id}.svg` }).click();
  });
  byId(id).append(save);
}

async function drawChoice() {
  const { title, hertz, conditions = [], points = [] } = data.views[byId("device").selectedIndex] ?? {};
  const amount = (id) => (byId(id).valueAsNumber > 0 ? byId(id).valueAsNumber : undefined);
  const kind = byId("kind").value;
  const limits = {
    signatures: amount("signatures"),
    cycles: amount("max-verify") && (amount("max-verify") * hertz) / 1000,
    flash: amount("max-flash"),
    approved: kind !== "any",
    bits: Number(kind) || 0,
  };
  const milliseconds = (cycles) => (1000 * cycles) / hertz;
  const marks = points.map((point) => ({ ...point, time: milliseconds(point.expected), fits: fits(point, limits) }));
  const hasOurs = marks.some((point) => !point.mine);
  const fitting = marks.filter((point) => point.fits && point.offered && point.mine !== hasOurs);
  const pick = recommend(fitting, limits, data.rules);
  byId("answer").textContent = pick
    ? `${fitting.length} of the measured builds fit. Use ${pick.name} in ${pick.impl}: it verifies in ${pick.time.toFixed(1)} ms, ` +
      `${milliseconds(pick.verify_cycles).toFixed(1)} ms at worst, in ${pick.flash_bytes.toLocaleString("en-US")} bytes of flash.`
    : "None of the measured builds fits.";
  byId("command").textContent = pick ? `hbsm4 export ${pick.variant} hbs --impl ${pick.impl} --verify-only` : "";
  byId("mixed").hidden = !marks.some((point) => point.mine);
  await drawPlot("size", marks, "Signature size and verification time", [title, ...conditions]);
}

async function drawHashes() {
  const sources = [...new Set(data.bars.map((row) => row.source))].join("; ");
  const subtitle = ["m4, w = 16, h = 5, no wait states", `From: ${sources}. A model is not silicon.`];
  await drawPlot("hash-keygen", data.bars.filter((row) => row.keygen), "Key generation by hash", subtitle);
  await drawPlot("hash-verify", data.bars.filter((row) => row.expected), "Verification by hash", subtitle);
}

async function drawLife() {
  const [name, lives = {}] = Object.entries(data.lives)[byId("life-variant").selectedIndex] ?? [];
  const points = ([series, costs]) => costs.map((cycles, index) => ({ series, index, cycles }));
  await drawPlot("life", Object.entries(lives).flatMap(points), "Signing cost over a key's life", [name, "A model is not silicon."]);
}

// One drawing at a time, each from the controls as they then are.
let drawing = Promise.resolve();
function redraw(...steps) {
  delete document.body.dataset.drawn;
  const mine = (drawing = drawing.then(async () => {
    for (const step of steps) await step();
    if (drawing === mine) document.body.dataset.drawn = "true";
  }));
}

byId("headings").append(...Object.keys(COLUMNS).map(heading));
byId("menus").append(...Object.keys(COLUMNS).map(menu));
byId("notes").append(...data.notes.map((note) => element("li", note)));
byId("device").append(...data.views.map((each) => element("option", each.title)));
byId("life-variant").append(...Object.keys(data.lives).map((name) => element("option", name)));
byId("question").addEventListener("input", () => redraw(drawChoice));
byId("question").addEventListener("submit", (event) => event.preventDefault());
byId("life-variant").addEventListener("change", () => redraw(drawLife));
matchMedia(`(width < ${NARROW}px)`).addEventListener("change", () => redraw(drawChoice));
// After Back, a browser may restore the controls without an event of their own.
addEventListener("pageshow", () => setTimeout(() => redraw(drawTable, drawChoice, drawHashes, drawLife)));
