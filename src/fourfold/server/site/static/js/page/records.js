// Saving a game as a record, and opening one from a file or from pasted text.

import { request, siteUrl } from "./api.js";
import { openDialog, showProblem, submit } from "./dialogs.js";
import { find, html, valueOf } from "./dom.js";
import { announce, reasonOf } from "./voice.js";
import { COLOURS, gameName } from "./words.js";

/** @param {Api.GameRecord} game */
export async function saveRecord(game) {
  download(await request("api/records/write", { body: game }));
}

/** @param {Api.RecordFile} file */
export function download({ name, text }) {
  const url = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * @param {string} rules for a bare list of moves
 * @param {(game: Api.GameRecord) => Promise<unknown>} show
 */
export function openRecord(rules, show) {
  const dialog = openDialog("#open-dialog");
  const form = find("#open-form", HTMLFormElement);
  const file = find("#open-file", HTMLInputElement);
  const list = find("#open-list");
  list.replaceChildren();

  /** @param {Blob} body */
  async function read(body) {
    showProblem(dialog, "");
    list.replaceChildren();
    try {
      /** @type {Api.OpenedRecords} */
      const { games, problems } = await request(siteUrl("api/records/read", { rules }), { body });
      if (games.length === 1 && !problems.length) return submit(dialog, () => show(games[0]));
      list.append(
        ...games.map(choice),
        ...problems.map((p) => html("li", { class: "warning" }, reasonOf(p))),
      );
      announce(`${games.length} games read. ${problems.join(" ")}`);
    } catch (error) {
      showProblem(dialog, error);
    }
  }

  /** @param {Api.OpenedRecord} game */
  function choice(game) {
    const players = html(
      "small",
      {},
      html("bdi", {}, game.first || COLOURS.first),
      " against ",
      html("bdi", {}, game.second || COLOURS.second),
      ` · ${game.moves.length} played`,
    );
    const about = html("span", {}, html("strong", {}, gameName(game)), players);
    const pick = html("button", { type: "button", class: "listed" }, about);
    pick.onclick = () => submit(dialog, () => show(game));
    return html("li", {}, pick);
  }

  file.onchange = async () => {
    if (file.files?.[0]) await read(file.files[0]);
    file.value = "";
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    read(new Blob([valueOf(form, "text")]));
  };
}
