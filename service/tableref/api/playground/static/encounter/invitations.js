// The players, and links for them. Each link holds a token of its own, which the GM can revoke.

import { path } from "../../client.js";
import { copyButton, fill, h, select } from "../dom.js";
import { failure } from "../service.js";
import { t } from "../words.js";

/** By player. The service shows a token only once, so a link lasts until the page is reloaded. */
const links = new Map();

/** `now()` is the encounter as it stands. */
export function invitations(encounter, now) {
  const choice = select({ id: "invitee", "aria-label": t("Whom they play", "За кого играет") }, []);
  const [list, trouble] = [h("ul.invitations"), h("div")];
  const report = (error) => fill(trouble, failure(error));
  let drawn;

  async function invite() {
    const request = choice.value
      ? { combatants: [choice.value], name: choice.selectedOptions[0].text }
      : {};
    const { id, token } = await encounter.addPlayer(request);
    links.set(id, new URL(path`#/encounter/${now().id}/${token}`, location.href).href);
    fill(trouble);
    update();
  }

  function row(player) {
    const name = player.name ?? (player.combatants.join(", ") || t("Onlooker", "Зритель"));
    const address = links.get(player.id);
    const link = h("input", {
      value: address,
      readonly: true,
      "aria-label": t(`Link for ${name}`, `Ссылка: ${name}`),
    });
    const revoke = () => encounter.change("DELETE", path`/players/${player.id}`).catch(report);
    return h(
      "li.row",
      h("b", name),
      address && [link, copyButton(address, () => link.select())],
      h("button.quiet", { onclick: revoke }, t("Revoke", "Отозвать")),
    );
  }

  function update() {
    const { combatants, players } = now();
    const pairs = [
      ...combatants.map(({ id, name }) => [id, name]),
      ["", t("Only to watch", "Только смотреть")],
    ];
    const wanted = JSON.stringify([pairs, players, links.size]);
    if (wanted === drawn) return;
    const chosen = drawn && choice.value;
    fill(
      choice,
      pairs.map(([value, name]) => h("option", { value, selected: value === chosen }, name)),
    );
    fill(list, players.map(row));
    drawn = wanted;
  }

  const element = h(
    "section.card",
    h("h2", t("Players", "Игроки")),
    h(
      "p.muted",
      t(
        "This page's address is the GM's key: keep it, and give players links of their own.",
        "Адрес этой страницы — ключ ведущего: сохраните его, а игрокам дайте отдельные ссылки.",
      ),
    ),
    h(
      "div.row",
      choice,
      h("button", { onclick: () => invite().catch(report) }, t("Make a link", "Создать ссылку")),
    ),
    list,
    trouble,
  );
  return { element, update };
}
