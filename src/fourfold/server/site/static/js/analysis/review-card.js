// A game's review: its progress, its graph, and the moves that had a better one.

import { RADIUS } from "../board/layout.js";
import { mainEffect, onCell } from "../board/marks.js";
import { gameUrl } from "../page/api.js";
import { button, find, html, set, svg } from "../page/dom.js";
import { t } from "../page/language.js";
import { ask } from "../page/stream.js";
import { announce, reasonOf } from "../page/voice.js";
import { COLOURS } from "../page/words.js";
import { Graph } from "./graph.js";
import { showLine } from "./lists.js";

/** @type {Partial<Record<Api.Judgement["kind"], string>>} */
const SIGNS = { blunder: "??", "missed-win": "?", mistake: "?" };

export class ReviewCard {
  /** The played move and the better one, for the board's notes. */
  layer = svg("g");
  /** @type {Api.Review | null} */
  review = null;
  /** @type {Graph | null} */
  #graph = null;
  /** @type {Api.GameRecord | undefined} */
  #game;
  #asking = new AbortController();
  #board;
  #page;

  /**
   * @param {import("../board/board.js").Board} board
   * @param {{lookAt: (ply: number) => void, follow: (moves: string[], ply: number) => void}} page
   */
  constructor(board, page) {
    this.#board = board;
    this.#page = page;
  }

  close() {
    this.#asking.abort();
    this.review = this.#graph = null;
    find("#review").hidden = find("#judgement").hidden = true;
    find("#review-body").hidden = true;
  }

  /** @param {Api.GameRecord} game @returns {Promise<boolean>} false if it failed */
  async open(game) {
    this.close();
    this.#game = game;
    const { signal } = (this.#asking = new AbortController());
    const [summary, progress] = [find("#review-summary"), find("#review-progress")];
    /** @param {string} text @param {number} [value] */
    const tell = (text, value) => {
      if (summary.textContent !== text) announce(text);
      summary.textContent = text;
      set(progress, { value, hidden: false });
    };
    /** @param {Api.Review | Api.Reviewing | Api.Waiting} event */
    const listen = (event) => {
      if (event.type === "waiting")
        tell(
          event.place
            ? t("You are number {place} in the queue…", { place: event.place })
            : t("Starting the review…"),
        );
      else if (event.type === "reviewing") tell(t("Looking at every move…"), event.fraction);
      else {
        this.#fill(event);
        announce(event.summary);
      }
    };
    find("#review").hidden = false;
    find("#review-result").textContent = summary.textContent = "";
    set(progress, { value: null, hidden: false });
    try {
      await ask("api/review", game, signal, listen);
      return true;
    } catch (error) {
      tell(reasonOf(error));
      return false;
    } finally {
      if (!signal.aborted) progress.hidden = true;
    }
  }

  /** Asks again without a word, and keeps what is shown if that fails. */
  async refresh() {
    /** @param {Api.Review | Api.Reviewing | Api.Waiting} event */
    const listen = (event) => event.type === "review" && this.#fill(event);
    if (this.#game)
      await ask("api/review", this.#game, this.#asking.signal, listen).catch(() => {});
  }

  /**
   * A move is judged in the position before it, where the better one can be seen and played.
   * @param {Api.Position} position
   * @param {number | null} ply its place in the game; none in a branch
   * @param {number} shared how many of the listed moves are the game's
   */
  show(position, ply, shared) {
    const judgements = this.review?.judgements ?? [];
    find("#moves")
      .querySelectorAll("button")
      .forEach((step, index) => {
        const judged = index < shared ? judgements.find((j) => j.ply === index + 1) : undefined;
        set(step, { "data-sign": judged && SIGNS[judged.kind], "aria-description": judged?.title });
      });
    this.#graph?.point(ply);
    const judgement = this.judgementAt(ply);
    const list = find("#judgements");
    list.querySelectorAll("button").forEach((item, index) => {
      set(item, { "aria-current": judgements[index] === judgement && "true" });
    });
    this.layer.replaceChildren();
    find("#judgement").hidden = !judgement;
    if (!judgement) return;
    const title = t("Move {ply}: {player} played {move}", {
      ply: judgement.ply,
      player: COLOURS[judgement.player],
      move: judgement.played,
    });
    find("#judgement").className = judgement.certain ? "" : "opinion";
    find("#judgement-title").textContent = title;
    find("#judgement-text").textContent = `${judgement.title}. ${judgement.comment}`;
    find("#try-again", HTMLAnchorElement).href = gameUrl("", position).href;
    showLine(find("#judgement-line"), position.moves, judgement.line, this.#page.follow);
    const current = list.querySelector("[aria-current]");
    if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
    const { layout } = this.#board;
    for (const cell of judgement.cells) {
      const mark = svg("g", { class: "telling" }, svg("circle", { r: RADIUS - 6 }));
      if (layout) this.layer.append(onCell(layout, cell, mark));
    }
    this.#mark(position, judgement.move, "played", "M-14-14L14 14M14-14L-14 14");
    this.#mark(position, judgement.better, "better", "M-16 1L-5 13 17-12");
  }

  /** That of the move which was played next. @param {number | null} ply */
  judgementAt(ply) {
    return this.review?.judgements.find((j) => j.ply - 1 === ply);
  }

  /** @param {Api.Review} review */
  #fill(review) {
    this.review = review;
    const errors = review.judgements.filter(({ kind }) => SIGNS[kind]);
    this.#graph = new Graph(find("#graph"), review, errors, this.#page.lookAt);
    find("#review-summary").textContent = review.summary;
    find("#review-result").textContent = review.result;
    find("#review-body").hidden = false;
    find("#judgements").replaceChildren(...review.judgements.map((j) => this.#item(j, review)));
  }

  /** @param {Api.Judgement} judgement @param {Api.Review} review */
  #item({ ply, player, played, kind, certain, title }, { losing_ply }) {
    const look = !certain ? "opinion" : SIGNS[kind] ? "error" : "";
    const label =
      ply !== losing_ply ? title : certain ? t("Lost the game") : t("Likely lost the game");
    const item = button("", () => this.#page.lookAt(ply - 1), { class: null });
    item.append(
      html("i", { class: `chip ${player}` }),
      html("span", { class: "quiet" }, t("Move {ply}", { ply }), " "),
      html("span", { class: "unseen" }, `${COLOURS[player]} `),
      html("strong", {}, `${played} `),
      html("span", { class: `tag ${look}` }, label),
    );
    return html("li", {}, item);
  }

  /** @param {Api.Position} position @param {string} move @param {string} kind @param {string} sign */
  #mark(position, move, kind, sign) {
    const effect = mainEffect(position, move);
    const { layout } = this.#board;
    if (!effect || !layout) return;
    const mark = svg(
      "g",
      { class: `judged ${kind}${effect.type === "place" ? "" : " popped"}` },
      svg("circle", { r: RADIUS + 3 }),
      svg("path", { d: sign }),
    );
    this.layer.append(onCell(layout, effect.cell, mark));
  }
}
