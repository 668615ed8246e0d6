// The third view: an encounter, followed live. Its id and token are in the address's fragment,
// which browsers send to no server.

import { path } from "../../client.js";
import { fill, h } from "../dom.js";
import { breakdown, namesOf, promptBox } from "../ruling.js";
import { catalogue, client, failure } from "../service.js";
import { lang, t } from "../words.js";
import { actionCard } from "./acting.js";
import { invitations } from "./invitations.js";
import { lobby } from "./lobby.js";
import { roster } from "./roster.js";

const RECENT_ENTRIES = 50;

export async function encounterView([id, token], signal) {
  if (!id || !token) return lobby();
  const encounter = client().encounter(id, token);
  const leave = h("a", { href: "#/encounter" }, t("Another encounter", "Другая сцена"));
  let state;
  try {
    state = await encounter.get();
  } catch (error) {
    return [failure(error), leave];
  }
  const { actions } = await catalogue(path`v1/${state.ruleset}/actions`);
  const isGm = state.you === null;
  const plays = (who) =>
    isGm ||
    Boolean(state.players.find((player) => player.id === state.you)?.combatants.includes(who));
  const [version, connection, trouble, paused, members] = [
    h("span.muted"),
    h("span.live", { role: "status" }),
    h("div"),
    h("div"),
    h("div.roster"),
  ];
  const log = h("ol.log", { role: "log" });

  /** Each names the version on the screen, so that it cannot land on something unseen. */
  const change = (send) =>
    send({ expectedVersion: state.version })
      .then(() => fill(trouble), report)
      .then(catchUp);
  const report = (error) => fill(trouble, failure(error));
  const undo = h(
    "button",
    { id: "undo", onclick: () => change((guard) => encounter.undo(guard)) },
    t("Undo", "Отменить шаг"),
  );
  const acting = actionCard(encounter, actions, () => state, plays);
  const players = invitations(encounter, () => state);

  function draw() {
    fill(
      version,
      isGm ? t("GM", "Ведущий") : t("Player", "Игрок"),
      t(`, version ${state.version}`, `, версия ${state.version}`),
    );
    undo.disabled = !state.canUndo;
    fill(members, roster(state));
    const { prompt } = state;
    const answer = (option) => change((guard) => encounter.answer(prompt, option, guard));
    const cancel = () => change((guard) => encounter.change("DELETE", "/prompt", guard));
    const box = prompt && promptBox(prompt, namesOf(state.combatants), plays(prompt.who) && answer);
    if (isGm)
      box?.append(
        h("button.quiet", { onclick: cancel }, t("Cancel the action", "Отменить действие")),
      );
    fill(paused, box);
    acting.update();
    players.update();
  }

  async function catchUp() {
    const read = await encounter.get().catch((error) => void report(error));
    if (!(read?.version > state.version)) return;
    state = read;
    draw();
  }

  /** The store has lost changes that are on the screen. */
  function reset(read) {
    state = read;
    draw();
    fill(log);
    const told = t(
      "The service lost the newest changes. This is the encounter as it stands now.",
      "Сервис потерял последние изменения. Сцена показана такой, какова она сейчас.",
    );
    fill(trouble, h("p.failure", { role: "alert" }, told));
  }

  async function follow() {
    const onConnection = (live) => {
      connection.classList.toggle("on", live);
      fill(connection, live ? t("Live", "На связи") : t("Not connected", "Нет связи"));
    };
    for await (const entry of encounter.follow({
      after: Math.max(state.version - RECENT_ENTRIES, 0),
      signal,
      onConnection,
      onReset: reset,
    })) {
      // The stream begins before the version that was read, so that one's stamp is checked here.
      if (entry.version === state.version && entry.stamp && entry.stamp !== state.stamp)
        reset(await encounter.get());
      for (const older of log.querySelectorAll("details[open]:not([data-touched])"))
        older.open = false;
      log.prepend(logEntry(entry, namesOf(state.combatants)));
      if (entry.version > state.version) await catchUp();
    }
  }

  draw();
  follow().catch(report);
  return [
    h(
      "div.toolbar",
      h("h2", state.name ?? t("Encounter", "Сцена")),
      connection,
      version,
      h("div.row.end", leave, isGm && undo),
    ),
    h("div.banners", { "aria-live": "polite" }, trouble, paused),
    h(
      "div.columns.scene",
      h("div", h("section.card", h("h2", t("Combatants", "Участники")), members), acting.element),
      h("section.card.journal", h("h2", t("Log", "Журнал")), log),
      isGm && players.element,
    ),
  ];
}

function logEntry(entry, nameOf) {
  const time = new Date(entry.at).toLocaleTimeString(lang, { hour: "2-digit", minute: "2-digit" });
  const heading = [
    h("span.muted", `${entry.version}`),
    h("span", entry.summary),
    h("time.muted", { datetime: entry.at }, time),
  ];
  if (!entry.rolls.length && !entry.steps.length && !entry.events.length)
    return h("li", h("div.entry", heading));
  const onclick = (event) => (event.currentTarget.parentElement.dataset.touched = "");
  return h(
    "li",
    h(
      "details",
      { open: true },
      h("summary.entry", { onclick }, heading),
      breakdown(entry, nameOf),
    ),
  );
}
