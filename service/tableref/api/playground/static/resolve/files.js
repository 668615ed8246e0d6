// Character files, picked or dropped.

import { h } from "../dom.js";
import { t } from "../words.js";

export function filePicker(text, take) {
  const onchange = () => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
  };
  const input = h("input", { type: "file", hidden: true, onchange });
  return h("div.picker", h("button.quiet", { onclick: () => input.click() }, text), input);
}

/** Files dropped on a combatant replace that one; anywhere else, the first ones. */
export function acceptDrops(take, signal) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const over = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.dataset.dropping = t("Drop a character file", "Бросьте сюда файл персонажа");
  };
  const leave = () => delete document.body.dataset.dropping;
  const drop = async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    leave();
    const card = event.target.closest("[data-path='combatants'] > .group");
    const first = card
      ? [...card.parentElement.querySelectorAll(":scope > .group")].indexOf(card)
      : 0;
    for (const [place, file] of [...event.dataTransfer.files].entries())
      await take(file, first + place);
  };
  addEventListener("dragover", over, { signal });
  addEventListener("dragleave", leave, { signal });
  addEventListener("drop", drop, { signal });
}
