// The game being studied: moves about in it, and keeps the page and its address in step.

import { Board, isSameGame } from "../board/board.js";
import { MoveList } from "../board/move-list.js";
import { showStatus } from "../board/status.js";
import { fetchPosition, gameUrl, persist } from "../page/api.js";
import { find, set } from "../page/dom.js";
import { t } from "../page/language.js";
import { showRulesBar } from "../page/rules-bar.js";
import { announce, complain } from "../page/voice.js";
import { COLOURS, placeInGame, resultOf, sentence } from "../page/words.js";
import { addressOf } from "./address.js";
import { Branches, sharedPlies } from "./branches.js";
import { EngineCard } from "./engine-card.js";
import { showBranches } from "./lists.js";
import { ReviewCard } from "./review-card.js";

/** @import { KnownGame } from "./address.js" */
/**
 * What the browser's history keeps beside the address, so that a reload loses nothing.
 * @typedef {{record?: KnownGame, lines?: Branches["lines"], reviewed?: boolean}} Kept
 */

export class Study {
  /** @type {Api.Position | null} */
  position = null;
  branches = new Branches({ moves: [], movers: "" });
  /** The game's names, comments and ending, if it came with any. @type {KnownGame | undefined} */
  #record;
  #reviewed = false;
  /** Counts requests for positions, so that only the latest is shown. */
  #wanted = 0;
  #board = new Board(find("#board"), {
    play: (move) => this.#play(move),
    drawn: (position) => position === this.position && this.#drawn(position),
  });
  #moves = new MoveList((ply) => this.#lookAt(ply));
  #engine = new EngineCard(this.#board, {
    follow: (moves, ply) => this.#follow(moves, ply),
    proved: () => this.#mendReview(),
  });
  #review = new ReviewCard(this.#board, {
    follow: (moves, ply) => this.#follow(moves, ply),
    lookAt: (ply) => {
      this.branches.current = 0;
      this.#lookAt(ply);
    },
  });

  /** The review, while the board is on the line that it is about. */
  get review() {
    return this.branches.current === 0 ? this.#review.review : null;
  }

  /** The current line as a record. A branch keeps the names, and the comments up to its fork. */
  get record() {
    const { moves } = this.branches.line;
    const { rules = "", start } = this.position ?? {};
    /** @type {KnownGame} */
    const line = { rules, start, moves };
    if (!this.#record) return line;
    if (isSameGame(this.#record, line)) return this.#record;
    const { first, second, tags, comments = {} } = this.#record;
    const fork = sharedPlies(moves, this.#record.moves);
    const shared = Object.entries(comments).filter(([ply]) => Number(ply) <= fork);
    return { ...line, first, second, tags, comments: Object.fromEntries(shared) };
  }

  /**
   * @param {import("../page/api.js").GameLine} game
   * @param {Kept & {ply?: number, push?: boolean}} [options]
   */
  async open({ rules, start, moves }, { record, lines, reviewed, ply, push } = {}) {
    const wanted = ++this.#wanted;
    const end = await fetchPosition(rules, moves, { start });
    if (wanted !== this.#wanted) return;
    if (push) history.pushState(null, "");
    this.#review.close();
    this.#reviewed = false;
    this.branches = new Branches(lines?.[0] ?? end);
    if (lines) this.branches.lines = lines;
    this.branches.reach(end, Math.min(ply ?? Infinity, end.moves.length));
    const holdsRecord = (/** @type {{moves: string[]}} */ line) =>
      record && isSameGame(record, { ...end, moves: line.moves });
    this.#record = this.branches.lines.some(holdsRecord) ? record : undefined;
    this.branches.sealed = Boolean(this.#record);
    this.position = end;
    await this.#refresh(end);
    if (reviewed && this.branches.lines[0].moves.length) this.#startReview(ply === undefined);
  }

  /** Reviews the current line, which becomes the game. */
  reviewLine() {
    this.branches.promote();
    return this.#startReview(true);
  }

  fill() {
    return this.#reach(this.branches.moves, true).then(() => this.#board.focus());
  }

  /** @param {boolean} jump whether to go to the move that mattered, if the visitor hasn't moved on */
  async #startReview(jump) {
    const { branches, position } = this;
    if (!position) return;
    const { current } = branches;
    branches.current = 0;
    const game = this.record;
    branches.current = current;
    this.#reviewed = branches.sealed = true;
    const reviewing = this.#review.open(game);
    this.#showAround();
    if (!(await reviewing)) this.#reviewed = false;
    const turning = this.#review.review?.turning_ply;
    if (branches !== this.branches) return;
    if (jump && turning && position === this.position) return this.#lookAt(turning - 1);
    this.#redraw();
  }

  /** The server mends its review with what an analysis has proved, so that the two agree. */
  async #mendReview() {
    const ply = this.branches.gamePly;
    if (ply === null || !this.review || this.review.values[ply].exact) return;
    await this.#review.refresh();
    this.#redraw();
  }

  #redraw() {
    if (!this.position) return;
    this.#showAround();
    this.#showStatus(this.position);
    this.#showReview(this.position);
  }

  /** @param {Api.LegalMove} move */
  #play(move) {
    if (!this.position) return;
    this.#board.anticipate(move);
    this.#reach([...this.position.moves, move.move]);
  }

  /** @param {string[]} moves @param {number} ply */
  #follow(moves, ply) {
    const hadFocus = document.activeElement?.closest(".line");
    this.#reach(moves, false, ply).then(
      () => hadFocus && find("#steps button:nth-child(3)").focus({ preventScroll: true }),
    );
  }

  /** @param {string[]} moves @param {boolean} [fill] @param {number} [ply] */
  async #reach(moves, fill, ply) {
    const end = await this.#fetch(moves, fill);
    if (!end) return;
    this.branches.reach(end, ply);
    await this.#refresh(end);
  }

  /** @param {number} ply */
  #lookAt(ply) {
    this.branches.ply = ply;
    return this.#refresh();
  }

  /** Shows the branches' place. @param {Api.Position} [known] it may be that position */
  async #refresh(known) {
    const { moves } = this.branches;
    const position = known?.moves.length === moves.length ? known : await this.#fetch(moves);
    if (!position) return;
    this.position = position;
    // On a phone, the button that was pressed may be far below the board that it changes.
    if (find("#board").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
    this.#engine.withdraw();
    this.#review.layer.replaceChildren();
    this.#showAround();
    const { headline, detail } = this.#status(position);
    const remark = this.#review.judgementAt(this.branches.gamePly)?.comment ?? "";
    announce(`${placeInGame(position)} ${headline}: ${sentence(detail)} ${remark}`);
    await this.#board.show(position, true);
  }

  /** Nothing, if it failed or a later request has come. @param {string[]} moves @param {boolean} [fill] */
  async #fetch(moves, fill) {
    const wanted = ++this.#wanted;
    const before = this.position;
    if (!before) return null;
    try {
      const position = await persist(
        () => fetchPosition(before.rules, moves, { start: before.start, fill }),
        (failures) => failures < 3 && wanted === this.#wanted,
      );
      return wanted === this.#wanted ? position : null;
    } catch (error) {
      if (wanted !== this.#wanted) return null;
      complain(error);
      this.branches.reach(before);
      await this.#refresh(before);
      return null;
    }
  }

  /** @param {Api.Position} position */
  #showStatus(position) {
    showStatus({ ...position, outcome: this.#outcome(position) }, this.#status(position));
  }

  /** How the game ended here, on the board or as its record says. @param {Api.Position} position */
  #outcome(position) {
    const ended = this.#record && isSameGame(this.#record, position) && this.#record.outcome;
    return position.outcome ?? (ended || null);
  }

  /** @param {Api.Position} position */
  #status(position) {
    const [{ turn, prompt }, outcome] = [position, this.#outcome(position)];
    if (outcome)
      return { headline: resultOf(outcome), detail: outcome.cause ?? outcome.explanation };
    // On a phone, the review's own words are far below the board.
    const next = this.#review.judgementAt(this.branches.gamePly);
    const judged =
      next &&
      t("Move {ply} was {move}: {judgement}", {
        ply: next.ply,
        move: next.played,
        judgement: next.title,
      });
    const detail = this.#board.pickPrompt ?? judged ?? prompt;
    return { headline: t("{player} to move", { player: COLOURS[turn ?? "first"] }), detail };
  }

  /** @param {Api.Position} position */
  #drawn(position) {
    this.#showStatus(position);
    find("#fill").hidden = !position.setup;
    this.#board.notes.replaceChildren(this.#engine.layer, this.#review.layer);
    this.#engine.show(position);
    this.#showReview(position);
  }

  /** @param {Api.Position} position */
  #showReview(position) {
    const { gamePly, line, lines } = this.branches;
    this.#review.show(position, gamePly, sharedPlies(line.moves, lines[0].moves));
  }

  #showAround() {
    const { branches, position } = this;
    if (!position) return;
    const { line, lines, ply, current } = branches;
    const [{ title, outcome }, record] = [position, this.record];
    document.title = `${t("Analysis")} · ${title} · Fourfold`;
    showRulesBar(position);
    this.#moves.show(line, ply);
    showBranches(branches, () => this.#refresh());
    find("#comment").textContent = record.comments?.[ply] ?? "";
    set(find("#play-on"), { href: gameUrl("", position).href, hidden: Boolean(outcome) });
    const names = [record.first || COLOURS.first, record.second || COLOURS.second];
    find("#players").hidden = !record.first && !record.second;
    find("#players")
      .querySelectorAll("bdi")
      .forEach((name, index) => (name.textContent = names[index]));
    const start = find("#start-review");
    start.hidden = !line.moves.length || (this.#reviewed && !current);
    find("#save-record").textContent = this.review
      ? t("Download the review")
      : t("Download the game");
    start.textContent = current ? t("Review this branch") : t("Review the game");
    const address = addressOf(record, ply, this.#reviewed && !current);
    /** @type {Kept} */
    const kept = { record: this.#record, lines, reviewed: this.#reviewed };
    try {
      history.replaceState(kept, "", address);
    } catch {
      // Safari refuses more than a hundred changes in ten seconds, as when an arrow key is held.
    }
  }
}
