// Draws the scenes of whichever game is being played, and hands its moves back.

import { Board, continues, pliesSince } from "../board/board.js";
import { fetchPosition } from "../page/api.js";
import { find } from "../page/dom.js";
import { playSound } from "../page/sound.js";
import { recall } from "../page/storage.js";
import { announce, complain, dismissNotice, notify } from "../page/voice.js";
import { COLOURS, capitalised } from "../page/words.js";
import { showActions } from "./actions.js";
import { MoveList } from "./move-list.js";
import { showPlayers } from "./players.js";
import { mayMove, nameOf, statusOf } from "./scene.js";

/** @import { Scene, Session } from "./scene.js" */

export class Table {
  /** @type {Session | null} */
  session = null;
  /** @type {Scene | null} */
  scene = null;
  board = new Board(find("#board"), {
    play: (move) => this.#play(move),
    refuse: (move) => this.#explain(move),
    drawn: () => this.#showStatus(),
  });
  #moves = new MoveList((ply) => this.#lookAt(ply));
  /** An earlier position on view, and the game's length when the visitor left its end.
   * @type {{position: Api.Position, ply: number, length: number} | null} */
  #past = null;
  /** The position in which a move was made that the server hasn't answered. @type {Api.Position | null} */
  #pending = null;
  #warnedOf = "";
  /** Counts requests for earlier positions, so that only the latest is shown. */
  #wanted = 0;
  #onScene;

  /** @param {(scene: Scene) => void} onScene */
  constructor(onScene) {
    this.#onScene = onScene;
    find("#back-to-game").onclick = () => {
      this.#lookAt(Infinity);
      this.board.focus();
    };
    find("#fill").onclick = () => this.session?.fill().then(() => this.board.focus(), complain);
  }

  /** @param {Session} session */
  seat(session) {
    this.session?.close();
    this.session = session;
    this.#past = null;
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.scene;
    this.scene = scene;
    const { position } = scene;
    if (
      this.#past &&
      !(continues(this.#past.position, position) && this.#past.ply < position.moves.length)
    ) {
      this.#past = null;
    }
    const pending = this.#pending;
    if (pending && !(continues(pending, position) && continues(position, pending)))
      this.#pending = null;
    if (before) tell(before, scene);
    showPlayers(scene);
    showActions(find("#actions"), scene.actions);
    this.#onScene(scene);
    this.#draw();
  }

  #draw() {
    const { scene } = this;
    if (!scene) return;
    this.#moves.show(scene.position, this.#past?.ply ?? scene.position.moves.length);
    if (this.#pending && !scene.outcome) return;
    this.board
      .show(this.#past?.position ?? scene.position, !this.#past && mayMove(scene))
      .catch(reportError);
  }

  #showStatus() {
    const { scene } = this;
    if (!scene) return;
    const { position, outcome, room } = scene;
    const past = this.#past;
    let [headline, detail] = statusOf(scene);
    const yourTurn = mayMove(scene) && this.session?.mode === "people";
    document.title = `${yourTurn ? "● " : ""}${room ? `${headline} · ` : ""}${position.title} · Fourfold`;
    const { picked } = this.board;
    if (picked) detail = `${capitalised(picked.kind)}: pick a column. ${picked.hint}`;
    if (past) {
      headline = past.ply ? `Move ${past.ply} of ${position.moves.length}` : "The start";
      detail = position.moves.length > past.length ? "The game has gone on" : "An earlier position";
    }
    find("#headline").textContent = headline;
    find("#detail").textContent = detail;
    find("#comment").textContent = scene.comments?.[past?.ply ?? position.moves.length] ?? "";
    find("#status-chip").className =
      `chip ${(past ? past.position.turn : outcome ? outcome.winner : position.turn) ?? ""}`;
    find("#status").classList.toggle("over", Boolean(outcome) && !past);
    find("#back-to-game").hidden = !past;
    find("#fill").hidden = Boolean(past) || !(room ? room.can.includes("fill") : position.setup);
  }

  /** @param {Api.LegalMove} move */
  async #play(move) {
    const { scene, session } = this;
    if (!scene || !session || this.#pending) return;
    const attempt = `${scene.position.moves} ${move.move}`;
    if (move.loses && recall("warn", false) && this.#warnedOf !== attempt) {
      this.#warnedOf = attempt;
      return notify("Careful: that pop loses on the spot. Press it again to play it anyway.");
    }
    dismissNotice();
    const pending = (this.#pending = scene.position);
    this.board.anticipate(move);
    await session.play(move).catch(complain);
    if (this.#pending !== pending) return;
    this.#pending = null;
    this.#draw();
  }

  /** Asks the server why a move isn't allowed. @param {string} move */
  #explain(move) {
    const position = this.scene?.position;
    if (!position) return;
    fetchPosition(position.rules, [...position.moves, move]).catch((error) => {
      if (this.scene?.position === position)
        complain(String(error.message).replace(/^move \d+, ".*?": /i, ""));
    });
  }

  /** @param {number} ply */
  async #lookAt(ply) {
    const wanted = ++this.#wanted;
    if (!this.scene) return;
    const { rules, moves } = this.scene.position;
    try {
      const position = ply < moves.length ? await fetchPosition(rules, moves.slice(0, ply)) : null;
      if (wanted !== this.#wanted || (position && !continues(position, this.scene.position)))
        return;
      this.#past = position && { position, ply, length: this.#past?.length ?? moves.length };
      const last = (position ?? this.scene.position).recent.at(-1);
      announce(
        last
          ? `Move ${Math.min(ply, moves.length)}: ${COLOURS[last.player]} ${last.told}.`
          : "The start.",
      );
    } catch (error) {
      complain(error);
    }
    this.#draw();
  }
}

/**
 * Says what has happened between two scenes, in words and sounds.
 * @param {Scene} before
 * @param {Scene} scene
 */
function tell(before, scene) {
  const plies = pliesSince(before.position, scene.position);
  for (const ply of plies ?? []) announce(`${nameOf(scene, ply.player)} ${ply.told}.`);
  if (!plies && scene.position.moves.length && continues(scene.position, before.position))
    announce("Taken back.");
  const [headline, detail] = statusOf(scene);
  const changed = plies?.length !== 0 || headline !== statusOf(before)[0];
  if (changed && (scene.outcome || scene.status || mayMove(scene))) {
    announce(`${headline}${scene.outcome ? " " : ". "}${detail}.`);
  }
  const withPerson = scene.room && !scene.room.first?.computer && !scene.room.second?.computer;
  if (scene.outcome && !before.outcome && plies) playSound("end");
  else if (withPerson && mayMove(scene) && !mayMove(before)) playSound("turn");
}
