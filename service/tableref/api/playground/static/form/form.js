// A form made from a JSON Schema, which edits a value in place. It shows the fields that are
// required or set, and offers the rest. A field's path is the one that the API's errors name.

import { fill, h } from "../dom.js";
import { bare } from "../schema.js";
import { label, shown, t } from "../words.js";
import { adder } from "./adder.js";
import { control, hint, startingValue } from "./controls.js";

const MOST_OPEN = 3;
const join = (path, name) => (path ? `${path}.${name}` : name);

export class Form {
  /**
   * `layout(form)` lays it out with `fields` and `list`. `changed()` follows every edit.
   * `combatants()` gives those whom a field can name, and `suggest(path)` values for a text field.
   * `offers(schema)` says whether the user may add a field.
   */
  constructor({
    layout,
    changed = () => {},
    combatants = () => [],
    suggest = () => [],
    offers = () => true,
  }) {
    Object.assign(this, { layout, changed, combatants, suggest, offers });
    this.element = h("div.form");
    this.unfolded = new Map();
    this.revealed = new Set();
    this.namers = [];
  }

  draw() {
    this.namers = [];
    this.hidden = new Set();
    return fill(this.element, this.layout(this));
  }

  /** After an edit that adds or removes something: draw again, and focus near `path`. */
  reshaped(path) {
    this.draw();
    const place = this.find(path);
    if (place) unfold(place);
    (
      place?.querySelector("input, select, textarea") ?? place?.querySelector("summary, button")
    )?.focus();
    this.changed();
  }

  find(path) {
    return [...this.element.querySelectorAll("[data-path]")].find(
      (place) => place.dataset.path === path,
    );
  }

  /** The fields of an object, or `only` some of them. */
  fields(object, schema, path, only) {
    const { properties, required = [] } = bare(schema);
    const names = only ?? Object.keys(properties);
    const shows = (name) =>
      (name in object && object[name] !== null) ||
      required.includes(name) ||
      this.revealed.has(join(path, name));
    const ordered = [...new Set([...Object.keys(object), ...names])].filter((name) =>
      names.includes(name),
    );
    const others = names.filter((name) => !shows(name) && this.offers(bare(properties[name])));
    for (const name of others) this.hidden.add(join(path, name));
    const add = (name) => {
      const inner = bare(properties[name]);
      const empty = inner.items && !inner.default?.length;
      object[name] = empty
        ? [this.#newItem([], bare(inner.items), name)]
        : startingValue(inner, this);
      this.reshaped(join(path, name));
    };
    const field = (name) => {
      const remove = () => {
        delete object[name];
        this.revealed.delete(join(path, name));
        this.reshaped(`${path}+`);
      };
      return this.field(
        object,
        name,
        bare(properties[name]),
        join(path, name),
        !required.includes(name) && remove,
      );
    };
    const those = (wanted) =>
      ordered.filter((name) => shows(name) && wanted(bare(properties[name]))).map(field);
    return h(
      "div.fields",
      { "data-path": path },
      those((inner) => inner["x-combatant"]),
      those((inner) => !inner["x-combatant"] && !isGroup(inner)),
      others.length > 0 &&
        adder(
          path,
          others.map((name) => [name, bare(properties[name])]),
          add,
        ),
      those(isGroup),
    );
  }

  field(holder, key, schema, path, remove, title = label(key, schema)) {
    const remover = remove && removeButton(title, remove);
    if (isGroup(schema)) {
      const value = (holder[key] ??= schema.items ? [] : {});
      const plain = !bare(schema.items ?? {}).properties;
      const adds = plain
        ? t("+ Add", "+ Ещё")
        : t(`+ Add to ${title}`, `+ Ещё: ${title.toLowerCase()}`);
      const body = schema.items
        ? this.list(value, schema, path, { adds })
        : this.fields(value, schema, path);
      const count = schema.items && h("span.count", value.length);
      return this.group(path, [title, count], body, !(value.length > 2 * MOST_OPEN), remover);
    }
    const input = control(holder, key, schema, path, this);
    const text = input.selectedOptions?.[0]?.text ?? input.value;
    const wide = text.length > (input.options ? 10 : 12) || /\S{13}|.{24}/.test(title);
    return h(
      `div.field${input.type === "checkbox" ? ".flag" : ""}${wide ? ".wide" : ""}`,
      { "data-path": path },
      h("label", { for: input.id }, title),
      remover,
      input,
      input.suggestions,
      hint(input, schema),
    );
  }

  /** The items of a list, and a button that `adds` one. `extra(place)` goes at the top of each. */
  list(items, schema, path, { adds, extra, folded = false }) {
    const each = bare(bare(schema).items);
    const named = bare(each.properties?.name ?? {}).enum;
    const item = (value, place) => {
      const at = `${path}[${place}]`;
      const remove = () => {
        items.splice(place, 1);
        this.revealed.clear();
        this.reshaped(`${path}+`);
      };
      if (!each.properties) return this.field(items, place, each, at, remove, `${place + 1}`);
      const title = () =>
        (named ? label(value.name) : value.name) ??
        value.id ??
        value.key ??
        gist(value) ??
        `${place + 1}`;
      const heading = h("span", title());
      this.namers.push(() => fill(heading, title()));
      const body = [extra?.(place), this.fields(value, each, at)];
      return this.group(
        at,
        heading,
        body,
        !folded && items.length <= MOST_OPEN,
        removeButton(title(), remove),
      );
    };
    const add = () => {
      items.push(this.#newItem(items, each, path));
      this.reshaped(`${path}[${items.length - 1}]`);
    };
    return h(
      each.properties ? "div.items" : "div.fields",
      { "data-path": path },
      items.map(item),
      h("div.add", { "data-path": `${path}+` }, h("button.quiet", { onclick: add }, adds)),
    );
  }

  #newItem(items, schema, path) {
    const fresh = startingValue(schema, this);
    if (schema.required?.includes("id")) fresh.id ??= unusedId(items, path);
    return fresh;
  }

  group(path, title, body, open, remover) {
    const remember = (event) => this.unfolded.set(path, !event.currentTarget.parentElement.open);
    return h(
      "div.group",
      h(
        "details",
        { open: this.unfolded.get(path) ?? open },
        h("summary", { onclick: remember }, title),
        body,
      ),
      remover,
    );
  }

  /** Brings headings and lists of combatants up to date, and leaves what is being typed alone. */
  rename() {
    for (const rename of this.namers) rename();
  }

  edited() {
    this.rename();
    this.changed();
  }

  /** Puts each fault of a problem beside its field. With no problem, it clears them. */
  showFaults(problem) {
    for (const old of this.element.querySelectorAll(".fault")) old.remove();
    for (const input of this.element.querySelectorAll("[aria-invalid]"))
      input.removeAttribute("aria-invalid");
    const faults = problem?.field ? [problem.body, ...(problem.body.others ?? [])] : [];
    const unseen = faults.filter((fault) => this.hidden?.has(fault.field));
    for (const fault of unseen) this.revealed.add(fault.field);
    if (unseen.length) this.draw();
    faults.forEach((fault, place) => this.#showFault(fault, `fault-${place}`));
  }

  #showFault({ field, detail }, id) {
    let path = field ?? "";
    while (path && !this.find(path)) path = path.replace(/[.[]?[^.[]*$/, "");
    const place = path && this.find(path);
    if (!place) return;
    unfold(place);
    const note = h("p.fault", { id }, path === field ? detail.replace(`${field}: `, "") : detail);
    if (!place.matches(".field")) return place.prepend(note);
    place.append(note);
    const input = place.querySelector("input, select, textarea");
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-errormessage", id);
  }
}

function isGroup(schema) {
  return Boolean(schema.properties || schema.items);
}

function gist(object) {
  const [name, value] = Object.entries(object).find(([, value]) => value != null) ?? [];
  return name && `${label(name)} ${shown(value)}`;
}

function unfold(place) {
  for (
    let fold = place.closest("details:not(.adder)");
    fold;
    fold = fold.parentElement.closest("details")
  ) {
    fold.open = true;
  }
}

function removeButton(title, onclick) {
  const name = t(`Remove ${title}`, `Убрать: ${title}`);
  return h("button.remove", { onclick, "aria-label": name, title: name }, "×");
}

function unusedId(items, path) {
  const stem = path.split(".").pop().replace(/s$/, "");
  let count = items.length + 1;
  while (items.some((item) => item.id === `${stem}${count}`)) count++;
  return `${stem}${count}`;
}
