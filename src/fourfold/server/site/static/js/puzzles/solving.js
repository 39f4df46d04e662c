// One puzzle, from the first move to the answer. The server judges every move.

import { request, siteUrl } from "../page/api.js";
import { find } from "../page/dom.js";
import { showRulesBar } from "../page/rules-menu.js";
import { playSound } from "../page/sound.js";
import { MoveList } from "../play/move-list.js";
import { Stage } from "./stage.js";

/** @import { Wait } from "./stage.js" */

export class Solving {
  /** @type {Api.Puzzle | null} */
  puzzle = null;
  stage = new Stage({
    play: (move, wait) => this.#attempt(move, wait),
    drawn: (_, ply) => this.#listMoves(ply),
  });
  #moves = new MoveList((ply) => this.stage.lookAt(ply));
  /** The plies so far that lead toward the answer, and what was said after them. */
  #found = { plies: /** @type {string[]} */ ([]), words: "" };
  #note;

  /** @param {(number: number, event: "tried" | "seen" | "solved") => void} note */
  constructor(note) {
    this.#note = note;
    find("#retry").onclick = () => this.#resume().then(() => this.stage.focus());
    find("#reveal").onclick = () => this.stage.run((wait) => this.#reveal(wait));
  }

  /** @param {Api.Puzzle} puzzle @param {Wait} wait */
  async begin(puzzle, wait) {
    await this.stage.begin(puzzle.rules, puzzle.moves, wait);
    this.puzzle = puzzle;
    this.#found = { plies: [], words: puzzle.task };
    showRulesBar(this.stage.line[0]);
    const position = { rules: puzzle.rules, moves: puzzle.moves.join(" ") };
    find("#analyse", HTMLAnchorElement).href = siteUrl("analysis", position).href;
    await wait(this.#ask());
  }

  #resume() {
    return this.stage.run(() => this.#ask());
  }

  #ask() {
    this.stage.takeBackTo(this.#found.plies.length);
    this.stage.say(this.puzzle?.title ?? "", this.#found.words);
    this.#offer("solving");
    return this.stage.rest(true);
  }

  /** @param {string} move @param {Wait} wait */
  async #attempt(move, wait) {
    const { puzzle, stage } = this;
    if (!puzzle) return;
    /** @type {Api.PuzzleAttempt} */
    const attempt = await wait(this.#request("attempt", [...this.#found.plies, move]));
    const { merit, solved, reply, headline, explanation } = attempt;
    if (solved) this.#note(puzzle.number, "solved");
    else if (merit !== "right" && merit !== "slower") this.#note(puzzle.number, "tried");
    await stage.playOut([move, ...reply], wait);
    const mood = merit === "right" ? "good" : merit === "slower" ? "near" : "bad";
    stage.say(headline, explanation, mood);
    if (merit === "right" && !solved) this.#found = { plies: stage.played, words: explanation };
    if (solved) playSound("end");
    this.#offer(solved ? "over" : merit === "right" ? "solving" : "wrong");
    await stage.rest(merit === "right" && !solved);
  }

  /** @param {Wait} wait */
  async #reveal(wait) {
    const { puzzle, stage } = this;
    if (!puzzle) return;
    /** @type {Api.PuzzleAnswer} */
    const answer = await wait(this.#request("answer", this.#found.plies));
    this.#note(puzzle.number, "seen");
    stage.takeBackTo(this.#found.plies.length);
    await wait(stage.rest(false));
    await stage.playOut(answer.moves, wait);
    stage.say("The answer", answer.explanation);
    this.#offer("over");
    await stage.rest(false);
  }

  /** @param {string} what @param {string[]} plies */
  #request(what, plies) {
    const path = `api/puzzles/${this.puzzle?.rules}/${this.puzzle?.number}/${what}`;
    return request(siteUrl(path, { moves: plies.join(" ") }));
  }

  /** @param {"solving" | "wrong" | "over"} phase */
  #offer(phase) {
    if (phase === "solving") this.stage.offer(["#reveal", "#next"]);
    else if (phase === "wrong") this.stage.offer(["#retry", "#reveal"], "#retry");
    else this.stage.offer(["#analyse", "#next"], "#next");
    find("#next").classList.toggle("primary", phase === "over");
  }

  /** @param {number} ply */
  #listMoves(ply) {
    const { line, played } = this.stage;
    const movers = line[line.length - 1].movers.slice(line[0].moves.length);
    this.#moves.show({ moves: played, movers }, ply);
  }
}
