// Draws the page from the data that report.py embeds. Text enters the page as text, never as HTML.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const TEXT_COLUMNS = { variant: "Set", impl: "Implementation", source: "From", status: "Status" };
const NUMBER_COLUMNS = {
  bits: "Security bits",
  capacity: "Signatures",
  signature: "Signature size",
  keygen: "Key generation",
  sign: "Signing",
  sign_worst: "Signing, worst",
  verify: "Verification",
  verify_worst: "Verification, worst case",
  verify_stack: "Verification stack",
  flash: "Flash",
  verify_flash: "Verifier's flash",
};
const COLUMNS = { ...TEXT_COLUMNS, ...NUMBER_COLUMNS };
const order = { field: null, direction: 1 };
const views = {};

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
  const text = [...Object.keys(TEXT_COLUMNS), "standard_name"].map((field) => row[field]).join(" ");
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const isAllowed = !byId("approved").checked || row.status === "approved";
  return isAllowed && words.every((word) => text.toLowerCase().includes(word));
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

async function drawPlot(id, values) {
  views[id]?.finalize();
  if (values.length === 0) return byId(id).replaceChildren(element("p", "No record."));
  const spec = { ...structuredClone(data.plots[id]), data: { values }, width: "container" };
  Object.values(spec.encoding).forEach((channel) => spanTicks(channel, values));
  views[id] = await vegaEmbed(byId(id), spec, { actions: false, renderer: "svg" });
  const save = element("button", "Save as SVG", "save");
  save.addEventListener("click", async () => {
    const image = new Blob([await views[id].view.toSVG()], { type: "image/svg+xml" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(image), download: `${id}.svg` }).click();
  });
  byId(id).append(save);
}

async function drawSeries() {
  const { impl, source, shipped, backdrop = [] } = data.plotted[byId("series").selectedIndex] ?? {};
  const rowsOf = (label) => data.rows.filter((row) => row.impl === impl && row.source === label);
  const rows = rowsOf(source);
  const isOwn = (row) => rows.some((own) => own.variant === row.variant);
  const merged = [...rowsOf(shipped).filter((row) => !isOwn(row)), ...rows];
  const bars = merged.filter((row) => row.design);
  byId("series-name").textContent = byId("series").value;
  byId("merged").hidden = merged.length === rows.length;
  const isBehind = (row) => backdrop.some(([name, label]) => row.impl === name && row.source === label);
  await drawPlot("size", [...data.rows.filter(isBehind), ...merged].filter((row) => row.family && row.verify));
  await drawPlot("hash-keygen", bars.filter((row) => row.keygen));
  await drawPlot("hash-verify", bars.filter((row) => row.verify));
}

async function drawLife() {
  const lives = Object.values(data.lives)[byId("life-variant").selectedIndex] ?? {};
  const points = ([series, costs]) => costs.map((cycles, index) => ({ series, index, cycles }));
  await drawPlot("life", Object.entries(lives).flatMap(points));
}

document.querySelector("thead tr").append(...Object.keys(COLUMNS).map(heading));
byId("notes").append(...data.notes.map((note) => element("li", note)));
byId("series").append(...data.plotted.map((each) => element("option", `${each.impl}, ${each.source}`)));
byId("life-variant").append(...Object.keys(data.lives).map((name) => element("option", name)));
byId("filter").addEventListener("input", drawTable);
byId("approved").addEventListener("change", drawTable);
byId("series").addEventListener("change", drawSeries);
byId("life-variant").addEventListener("change", drawLife);
drawTable();
await drawSeries();
await drawLife();
document.body.dataset.drawn = "true";
