// Exact odds as charts: a bar for each flag and named result, and a histogram for each number.

import { h } from "./dom.js";
import { label, number, percent, shown, t } from "./words.js";

const MOST_COLUMNS = 64;
const LONGEST_FRACTION = 15;
const RESULTS = ["CRITICAL_SUCCESS", "SUCCESS", "FAILURE", "CRITICAL_FAILURE"];

export function oddsCharts(odds) {
  if (!odds.outcomes) {
    const told = Object.keys(odds).filter((name) => odds[name]?.fraction);
    return [
      h(
        "div.bars",
        told.map((name) => bar(label(name), odds[name])),
      ),
      h("p.muted", t("Any other odds are withheld.", "Остальные шансы скрыты.")),
    ];
  }
  const { fraction, probability, ...fields } = odds.outcomes[0];
  const names = Object.keys(fields);
  if (!names.length)
    return h("p.muted", t("Nothing is left to chance.", "Исход не зависит от случая."));
  const flags = names.filter((name) => odds[name]?.fraction);
  const numbers = names.filter((name) => odds[name]?.values);
  const named = names.filter((name) => !odds[name]);
  return [
    flags.length > 0 &&
      h(
        "div.bars",
        flags.map((name) => bar(label(name), odds[name])),
      ),
    named.map((name) => marginal(odds.outcomes, name)),
    h(
      "div.histograms",
      numbers.map((name) => histogram(label(name), odds[name])),
    ),
  ];
}

function bar(title, { probability, fraction }) {
  return h(
    "div.bar",
    h("span", title),
    h("span.track", h("span", { style: { width: `${probability * 100}%` } })),
    h("b", percent(probability)),
    h("span.muted", { title: fraction }, fraction?.length <= LONGEST_FRACTION && fraction),
  );
}

function marginal(outcomes, name) {
  const chances = new Map();
  for (const row of outcomes)
    chances.set(row[name], (chances.get(row[name]) ?? 0) + row.probability);
  const rank = (value) => (RESULTS.includes(value) ? RESULTS.indexOf(value) : Number(value));
  const rows = [...chances].sort(([a], [b]) => rank(a) - rank(b) || 0);
  const success =
    chances.has("CRITICAL_SUCCESS") &&
    percent(chances.get("CRITICAL_SUCCESS") + (chances.get("SUCCESS") ?? 0));
  return h(
    "figure",
    h(
      "figcaption",
      h("b", label(name)),
      success && h("span.muted", t(` any success ${success}`, ` любой успех: ${success}`)),
    ),
    h(
      "div.bars",
      rows.map(([value, probability]) =>
        bar(value === null ? t("None", "Нет") : shown(value), { probability }),
      ),
    ),
  );
}

function histogram(title, { mean, values }) {
  const columns = binned(values);
  const [tallest, next = tallest] = columns.map((column) => column.chance).sort((a, b) => b - a);
  // One towering column, such as that of no injury, would flatten the rest; it is cut and labelled.
  const top = columns.length > 6 && tallest > 3 * next ? 1.5 * next : tallest;
  const every = Math.ceil(columns.length / 8);
  const column = ({ name, tick, chance }, place) =>
    h(
      chance > top ? "li.cut" : "li",
      { title: `${name}: ${percent(chance)}`, "aria-label": `${name}: ${percent(chance)}` },
      h(
        "span.column",
        { style: { height: `${Math.min(chance / top, 1) * 100}%` } },
        (chance === tallest || columns.length <= 6) && h("span.peak", percent(chance)),
      ),
      place % every === 0 && h("span.tick", tick),
    );
  return h(
    "figure",
    h(
      "figcaption",
      h("b", title),
      h("span.muted", t(` mean ${number(mean)}`, ` в среднем ${number(mean)}`)),
    ),
    h("ol.histogram", columns.map(column)),
  );
}

/** Columns of equal width. The least value has its own, and the last takes in the thin tail. */
function binned(values) {
  const least = values[0].value;
  let sum = 0;
  const most =
    values.length > 12
      ? values.find((row) => (sum += row.probability) >= 0.999).value
      : values.at(-1).value;
  const width = Math.ceil((most - least) / MOST_COLUMNS) || 1;
  const count = Math.ceil((most - least) / width) + 1;
  const columns = Array.from({ length: count }, (_, place) => {
    const high = least + place * width;
    const low = place ? high - width + 1 : high;
    const open = place === count - 1 && values.at(-1).value > high;
    const name = open
      ? `${number(low)}+`
      : low === high
        ? number(low)
        : `${number(low)}…${number(high)}`;
    return { name, tick: open ? name : number(high), chance: 0 };
  });
  for (const { value, probability } of values) {
    columns[Math.min(Math.ceil((value - least) / width), count - 1)].chance += probability;
  }
  return columns;
}
