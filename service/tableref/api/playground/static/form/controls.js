// The input for one plain value, chosen by its schema.

import { fill, h, prose, select } from "../dom.js";
import { bare } from "../schema.js";
import { description, label } from "../words.js";

const NUMERAL = /^[+-]?\d+(\.\d+)?$/;

export function control(holder, key, schema, path, form) {
  const id = `field-${path}`;
  const value = holder[key];
  const storing = (read) => (event) => {
    holder[key] = read(event.target);
    form.edited();
  };
  if (schema.type === "boolean") {
    return h("input", {
      id,
      type: "checkbox",
      checked: value ?? schema.default,
      onchange: storing((box) => box.checked),
    });
  }
  const choices = choicesFor(schema, path, form);
  if (choices) {
    const list = select({ id, onchange: storing((list) => list.value || undefined) }, []);
    const offer = () => {
      const pairs = choices();
      const now = holder[key] ?? schema.default ?? "";
      if (!pairs.some(([name]) => name === now)) pairs.unshift([now, now]);
      fill(
        list,
        pairs.map(([name, text]) => h("option", { value: name }, text)),
      ).value = now;
    };
    offer();
    if (!schema.enum) form.namers.push(offer);
    return list;
  }
  const input = h("input", {
    id,
    value: typeof value === "object" && value ? JSON.stringify(value) : (value ?? ""),
    placeholder: typeof schema.default === "object" ? null : schema.default,
    // A phone's number pad has no minus sign.
    inputmode: schema.minimum >= 0 ? "decimal" : null,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onchange: storing((box) => typed(box.value, schema)),
  });
  input.suggestions = h("datalist", { id: `${id}-suggestions` });
  input.addEventListener("focus", () => {
    fill(
      input.suggestions,
      form.suggest(path).map(([name, text]) => h("option", { value: name }, text)),
    );
    if (input.suggestions.children.length) input.setAttribute("list", input.suggestions.id);
  });
  return input;
}

/** For a field with a closed set of values, a function that gives them with their labels. */
function choicesFor(schema, path, form) {
  if (schema.enum) return () => schema.enum.map((name) => [name, label(name, schema)]);
  if (schema["x-combatant"])
    return () => form.combatants().map((who) => [who.id, who.name ?? who.id]);
  return path === "action.weapon" && form.suggest(path).length ? () => form.suggest(path) : null;
}

/** What was typed, as JSON. Nonsense goes through as text, for the service to explain. */
function typed(raw, schema) {
  const text = raw.trim();
  if (!text) return undefined;
  if (schema.type === "string") return text;
  if (schema["x-scalar"]) return NUMERAL.test(text) ? Number(text) : text;
  const numeral = text.replace("−", "-").replace(/,(?=\d{1,2}$)/, ".");
  if (NUMERAL.test(numeral)) return Number(numeral);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function hint(input, schema) {
  const text = [...new Set([description(schema), description(schema.notation)])].join(" ").trim();
  if (!text) return null;
  input.setAttribute("aria-describedby", `${input.id}-hint`);
  return h("p.hint", { id: `${input.id}-hint` }, prose(text));
}

/** What a field holds when it has just been added. Adding a flag means setting it. */
export function startingValue(field, form) {
  const schema = bare(field);
  if (schema.type === "boolean") return !schema.default;
  if (schema.default != null) return structuredClone(schema.default);
  if (schema.items) return [startingValue(schema.items, form)];
  if (schema.properties) {
    return Object.fromEntries(
      (schema.required ?? []).map((name) => [name, startingValue(schema.properties[name], form)]),
    );
  }
  return schema["x-combatant"] ? form.combatants()[0]?.id : schema.enum?.[0];
}
