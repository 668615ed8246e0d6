// The ruling, the odds and the code for the draft as it stands.

import { answered } from "../../client.js";
import { fill, h, latest } from "../dom.js";
import { oddsCharts } from "../odds.js";
import { breakdown, namesOf, promptBox } from "../ruling.js";
import { client, failure } from "../service.js";
import { lang, t } from "../words.js";
import { draft, wholeRequest } from "./draft.js";
import { snippets } from "./snippets.js";

const nextRuling = latest();
const nextOdds = latest();

/** `showFaults(problem)` marks the form, and `carryOn(ruling)` takes the combatants into it. */
export function results({ showFaults, carryOn }) {
  const { ruleset, kind } = draft;
  const summary = h("div.summary", { id: "summary", role: "status", tabindex: -1 });
  const [details, chart, code] = [h("div"), h("div"), h("div")];
  const card = (name, title, ...body) =>
    h(`section.card.${name}`, { "aria-label": title }, h("h2", title), body);
  const rulingCard = card("ruling", t("Ruling", "Решение"), summary, details);
  const oddsCard = card("odds", t("Exact odds", "Точные шансы"), chart);
  let charted;

  async function rule(request) {
    const signal = nextRuling();
    rulingCard.ariaBusy = true;
    try {
      const ruling = await client().resolve(ruleset, kind, request, { signal });
      draft.seed = request.dice?.seed ? draft.seed : ruling.seed;
      request = { ...request, dice: { ...request.dice, seed: ruling.seed } };
      showFaults(null);
      showRuling(request, ruling);
    } catch (error) {
      if (signal.aborted) return;
      showFaults(error);
      fill(
        summary,
        failure(error),
        error.field &&
          h("button.quiet", { onclick: goToFault }, t("Go to the field", "Перейти к полю")),
      );
      fill(details);
    }
    rulingCard.ariaBusy = false;
    fill(code, snippets(ruleset, kind, lang === "en" ? request : { ...request, lang }));
  }

  function showRuling(request, ruling) {
    const nameOf = namesOf(ruling.combatants);
    const answer = async (option) => {
      await rule(answered(request, ruling, option));
      (details.querySelector(".prompt button") ?? summary).focus();
    };
    fill(summary, h("p", ruling.summary));
    fill(
      details,
      ruling.prompt && promptBox(ruling.prompt, nameOf, answer),
      breakdown(ruling, nameOf),
      ruling.events.length > 0 &&
        h(
          "button",
          { id: "carry-on", onclick: () => carryOn(ruling) },
          t("Go on from this state", "Продолжить с этого состояния"),
        ),
    );
  }

  async function chartOdds({ prompts, dice, ...rest }) {
    const request = { ...rest, dice: { rolls: dice?.rolls } };
    if (charted === JSON.stringify(request)) return;
    charted = JSON.stringify(request);
    const signal = nextOdds();
    oddsCard.ariaBusy = true;
    try {
      const fixed =
        dice?.rolls?.length > 0 &&
        h(
          "p.muted",
          t("The dice that are given are held fixed.", "Заданные кубики считаются уже выпавшими."),
        );
      fill(chart, fixed, oddsCharts(await client().odds(ruleset, kind, request, { signal })));
    } catch (error) {
      if (signal.aborted) return;
      charted = null;
      const ofTheRequest = error.field && error.code !== "ODDS_OVER_BUDGET";
      fill(
        chart,
        ofTheRequest
          ? h(
              "p.muted",
              t("Correct the request to see its odds.", "Исправьте запрос, чтобы увидеть шансы."),
            )
          : failure(error),
      );
    }
    oddsCard.ariaBusy = false;
  }

  return {
    element: h(
      "div.results.pinned",
      rulingCard,
      oddsCard,
      card("call", t("The same call", "Тот же вызов"), code),
    ),
    summary,
    refresh() {
      chartOdds(wholeRequest());
      return rule(wholeRequest());
    },
  };
}

function goToFault() {
  const place = document.querySelector(".fault")?.parentElement;
  place?.scrollIntoView({ block: "center" });
  place?.querySelector("input, select")?.focus({ preventScroll: true });
}
