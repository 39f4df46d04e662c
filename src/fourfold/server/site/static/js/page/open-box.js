// One box for a position, a board, moves, a link or a record. It shows what it understood first.

import { request, siteUrl } from "./api.js";
import { openDialog, showProblem, submit } from "./dialogs.js";
import { button, find, html, set } from "./dom.js";
import { t, tn } from "./language.js";
import { pause } from "./time.js";
import { announce } from "./voice.js";
import { COLOURS, PLAYERS, gameName } from "./words.js";

const TYPING_MS = 250;
const KINDS = {
  position: t("Read as a position"),
  board: t("Read as a board"),
  moves: t("Read as moves"),
  link: t("Read from the link"),
  record: t("Read as a record"),
  positions: t("Read as a list of positions"),
};

export class OpenBox {
  #dialog = find("#open-dialog", HTMLDialogElement);
  #text = find("#open-text", HTMLTextAreaElement);
  #file = find("#open-file", HTMLInputElement);
  #game = find("#open-rules", HTMLSelectElement);
  #rules = "";
  /** The reading and the turn that the visitor has picked. @type {Record<string, string>} */
  #picked = {};
  /** The answer about what the box now holds. @type {Promise<Api.Understood | null>} */
  #reading = Promise.resolve(null);
  #show;

  /** @param {(game: Api.GameRecord) => Promise<unknown>} show */
  constructor(show) {
    this.#show = show;
    this.#text.oninput = () => {
      this.#file.value = "";
      this.#read({}, TYPING_MS);
    };
    this.#file.onchange = () => {
      this.#text.value = "";
      this.#read({});
    };
    this.#game.onchange = () => this.#read(this.#picked);
    find("#open-form").onsubmit = async (event) => {
      event.preventDefault();
      const { href } = siteUrl("game/");
      const typed = this.#text.value.trim();
      if (typed.startsWith(href)) return location.assign(typed);
      const games = (await this.#reading)?.games ?? [];
      if (games.length === 1) this.#choose(games[0]);
    };
  }

  /** @param {string} rules for text that doesn't name its own */
  open(rules) {
    this.#rules = rules;
    this.#game.value = rules.split(",")[0];
    openDialog("#open-dialog");
    this.#text.select();
    this.#read({});
  }

  /** @param {Record<string, string>} picked @param {number} [delay] */
  #read(picked, delay = 0) {
    this.#picked = picked;
    const reading = (this.#reading = pause(delay).then(async () => {
      if (reading !== this.#reading) return null;
      try {
        const understood = await this.#ask();
        if (reading === this.#reading) this.#draw(understood);
        return understood;
      } catch (error) {
        if (reading !== this.#reading) return null;
        this.#draw(null);
        showProblem(this.#dialog, error);
        return null;
      }
    }));
  }

  /** @returns {Promise<Api.Understood | null>} */
  async #ask() {
    const typed = this.#text.value;
    const body = this.#file.files?.[0] ?? new Blob([typed]);
    if (!body.size || typed.trim().startsWith(siteUrl("game/").href)) return null;
    const name = this.#game.value;
    const rules = this.#rules.split(",")[0] === name ? this.#rules : name;
    return request(siteUrl("api/open", { rules, ...this.#picked }), { body });
  }

  /** @param {Api.Understood | null} understood */
  #draw(understood) {
    const { kind, games = [], problems = [], readings = [] } = understood ?? {};
    showProblem(this.#dialog, games.length ? "" : problems[0]);
    find("#open-preview").hidden = games.length !== 1;
    find("#open-submit").hidden = games.length > 1;
    const choices = readings.flatMap(({ reading, message }) => [
      html("p", { class: "warning" }, message),
      button(t("Read it that way"), () => this.#read({ reading })),
    ]);
    const turns = PLAYERS.map((turn) =>
      button(t("{player} to move", { player: COLOURS[turn] }), () =>
        this.#read({ ...this.#picked, turn }),
      ),
    );
    find("#open-choices").replaceChildren(...choices, ...(understood?.needs_turn ? turns : []));
    find("#open-list").replaceChildren(
      ...(games.length > 1 ? games.map((game) => this.#item(game)) : []),
      ...(games.length ? problems.map((text) => html("li", { class: "warning" }, text)) : []),
    );
    if (!understood || !kind) return;
    const picture = `data:image/svg+xml,${encodeURIComponent(understood.picture ?? "")}`;
    set(find("#open-preview img"), { src: picture });
    find("#open-kind").textContent = KINDS[kind];
    find("#open-about").textContent = this.#about(games[0]);
    find("#open-status").textContent = understood.status ?? "";
    const found =
      games.length > 1 ? tn("{count} game", "{count} games", games.length) : this.#about(games[0]);
    announce([`${KINDS[kind]}.`, `${found}.`, ...readings.map((r) => r.message)].join(" "));
  }

  /** @param {Api.OpenedRecord} game */
  #about(game) {
    return game.moves.length
      ? `${gameName(game)} · ${tn("{count} move", "{count} moves", game.moves.length)}`
      : gameName(game);
  }

  /** @param {Api.OpenedRecord} game */
  #item(game) {
    const players = html(
      "small",
      {},
      html("bdi", {}, game.first || COLOURS.first),
      " – ",
      html("bdi", {}, game.second || COLOURS.second),
    );
    const pick = button("", () => this.#choose(game), { class: "listed" });
    pick.append(html("span", {}, html("strong", {}, this.#about(game)), players));
    return html("li", {}, pick);
  }

  /** @param {Api.OpenedRecord} game */
  #choose(game) {
    submit(this.#dialog, () => this.#show(game));
  }
}
