// The combatants of an encounter at a glance.

import { h } from "../dom.js";
import { combatantSchema, trimmed } from "../schema.js";
import { label, number, shown, t } from "../words.js";

const LONGEST_FACT = 200;
// The service's own record of a turn, which the log tells better.
const BOOKKEEPING = ["turn"];

export function roster({ ruleset, combatants, hidden, turn }) {
  const schema = combatantSchema(ruleset);
  return combatants.map((who) =>
    h(
      who.id === turn ? "article.member.acting" : "article.member",
      { "data-id": who.id },
      h(
        "h3",
        who.name,
        who.id === turn && [" ", h("span.badge", t("to act", "ходит"))],
        hidden.includes(who.id) && [" ", h("span.badge.house", t("hidden", "скрыто"))],
      ),
      h("div.bars", pools(who)),
      h("ul.facts", facts(who, schema)),
    ),
  );
}

/** A bar for each pair of fields such as `currentHp` and `hp`. */
function pools(who) {
  return Object.keys(who)
    .filter((name) => /^current[A-Z]/.test(name))
    .map((name) => {
      const whole = name.slice("current".length).toLowerCase();
      const share = Math.max(who[name] / who[whole], 0);
      return (
        who[whole] > 0 &&
        h(
          "div.bar",
          h("span", label(whole)),
          h(
            share < 1 / 3 ? "span.track.low" : "span.track",
            h("span", { style: { width: `${share * 100}%` } }),
          ),
          h("b", number(who[name])),
          h("span.muted", `/ ${number(who[whole])}`),
        )
      );
    });
}

/** Whatever is out of the ordinary and short to say, apart from lists such as weapons and skills. */
function facts(who, schema) {
  return Object.entries(trimmed(who, schema))
    .filter(([name]) => "default" in (schema.properties[name] ?? {}))
    .filter(([name]) => !BOOKKEEPING.includes(name))
    .filter(([, value]) => !(value[0]?.id ?? value[0]?.name))
    .map(([name, value]) => {
      const title = label(name, schema.properties[name]);
      return value === true ? title : `${title}: ${shown(value)}`;
    })
    .filter((text) => text.length <= LONGEST_FACT)
    .map((text) => h("li", text));
}
