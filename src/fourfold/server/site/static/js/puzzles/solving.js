// One puzzle, from the first move to the answer. The server judges every move.

import { Exercise } from "../board/exercise.js";
import { MoveList } from "../board/move-list.js";
import { gameUrl, request, siteUrl } from "../page/api.js";
import { find } from "../page/dom.js";
import { t } from "../page/language.js";
import { showRulesBar } from "../page/rules-bar.js";
import { playSound } from "../page/sound.js";

/** @import { Wait } from "../board/exercise.js" */

export class Solving {
  /** @type {Api.Puzzle | null} */
  puzzle = null;
  exercise = new Exercise({
    play: (move, wait) => this.#attempt(move, wait),
    drawn: (_, ply) => this.#listMoves(ply),
  });
  #moves = new MoveList((ply) => this.exercise.lookAt(ply));
  /** The plies so far that lead toward the answer, and what was said after them. */
  #found = { plies: /** @type {string[]} */ ([]), words: "" };
  #note;

  /** @param {(number: number, event: "tried" | "seen" | "solved") => void} note */
  constructor(note) {
    this.#note = note;
    find("#retry").onclick = () => this.#resume().then(() => this.exercise.focus());
    find("#reveal").onclick = () => this.exercise.run((wait) => this.#reveal(wait));
  }

  /** @param {Api.Puzzle} puzzle @param {Wait} wait */
  async begin(puzzle, wait) {
    await this.exercise.begin(puzzle.rules, puzzle.moves, wait);
    this.puzzle = puzzle;
    this.#found = { plies: [], words: puzzle.task };
    showRulesBar(this.exercise.line[0]);
    find("#analyse", HTMLAnchorElement).href = gameUrl("analysis", puzzle).href;
    await wait(this.#ask());
  }

  #resume() {
    return this.exercise.run(() => this.#ask());
  }

  #ask() {
    this.exercise.takeBackTo(this.#found.plies.length);
    this.exercise.say(this.puzzle?.title ?? "", this.#found.words);
    this.#offer("solving");
    return this.exercise.rest(true);
  }

  /** @param {string} move @param {Wait} wait */
  async #attempt(move, wait) {
    const { puzzle, exercise } = this;
    if (!puzzle) return;
    /** @type {Api.PuzzleAttempt} */
    const attempt = await wait(this.#request("attempt", [...this.#found.plies, move]));
    const { merit, solved, reply, headline, explanation } = attempt;
    if (solved) this.#note(puzzle.number, "solved");
    else if (merit !== "right" && merit !== "slower") this.#note(puzzle.number, "tried");
    await exercise.playOut([move, ...reply], wait);
    const mood = merit === "right" ? "good" : merit === "slower" ? "near" : "bad";
    exercise.say(headline, explanation, mood);
    if (merit === "right" && !solved) this.#found = { plies: exercise.played, words: explanation };
    if (solved) playSound("end");
    this.#offer(solved ? "over" : merit === "right" ? "solving" : "wrong");
    await exercise.rest(merit === "right" && !solved);
  }

  /** @param {Wait} wait */
  async #reveal(wait) {
    const { puzzle, exercise } = this;
    if (!puzzle) return;
    /** @type {Api.PuzzleAnswer} */
    const answer = await wait(this.#request("answer", this.#found.plies));
    this.#note(puzzle.number, "seen");
    exercise.takeBackTo(this.#found.plies.length);
    await wait(exercise.rest(false));
    await exercise.playOut(answer.moves, wait);
    exercise.say(t("The answer"), answer.explanation);
    this.#offer("over");
    await exercise.rest(false);
  }

  /** @param {string} what @param {string[]} plies */
  #request(what, plies) {
    const path = `api/puzzles/${this.puzzle?.rules}/${this.puzzle?.number}/${what}`;
    return request(siteUrl(path, { moves: plies.join(" ") }));
  }

  /** @param {"solving" | "wrong" | "over"} phase */
  #offer(phase) {
    if (phase === "solving") this.exercise.offer(["#reveal", "#next"]);
    else if (phase === "wrong") this.exercise.offer(["#retry", "#reveal"], "#retry");
    else this.exercise.offer(["#analyse", "#next"], "#next");
    find("#next").classList.toggle("primary", phase === "over");
  }

  /** @param {number} ply */
  #listMoves(ply) {
    const { line, played } = this.exercise;
    const movers = line[line.length - 1].movers.slice(line[0].moves.length);
    this.#moves.show({ moves: played, movers }, ply);
  }
}
