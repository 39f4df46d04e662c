// Draws the scenes of whichever game is being played, and hands its moves back.

import { Board, continues, isSameGame, pliesSince } from "../board/board.js";
import { MoveList } from "../board/move-list.js";
import { showStatus } from "../board/status.js";
import { fetchPosition } from "../page/api.js";
import { find } from "../page/dom.js";
import { playSound } from "../page/sound.js";
import { recall } from "../page/storage.js";
import { announce, complain, dismissNotice, notify } from "../page/voice.js";
import { placeInGame } from "../page/words.js";
import { showActions } from "./actions.js";
import { showPlayers } from "./players.js";
import { mayMove, nameOf, statusOf } from "./scene.js";

/** @import { Game, Scene } from "./scene.js" */

export class Table {
  /** @type {Game | null} */
  game = null;
  /** @type {Scene | null} */
  scene = null;
  board = new Board(find("#board"), {
    play: (move) => this.#play(move),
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
    find("#fill").onclick = () => this.game?.fill().then(() => this.board.focus(), complain);
  }

  /** @param {Game} game */
  put(game) {
    this.game?.close();
    this.game = game;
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
    if (this.#pending && !isSameGame(this.#pending, position)) this.#pending = null;
    if (before) tell(before, scene);
    if (before && beginsBetweenPeople(before, scene)) scrollTo(0, 0);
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
    let { headline, detail } = statusOf(scene);
    const yourTurn = mayMove(scene) && this.game?.mode === "people";
    document.title = `${yourTurn ? "● " : ""}${room ? `${headline} · ` : ""}${position.title} · Fourfold`;
    detail = this.board.pickPrompt ?? detail;
    if (past) {
      headline = past.ply ? `Move ${past.ply} of ${position.moves.length}` : "The start";
      detail = position.moves.length > past.length ? "The game has gone on" : "An earlier position";
    }
    showStatus(past?.position ?? { turn: position.turn, outcome }, { headline, detail });
    find("#comment").textContent = scene.comments?.[past?.ply ?? position.moves.length] ?? "";
    find("#status").classList.toggle("over", Boolean(outcome) && !past);
    find("#back-to-game").hidden = !past;
    find("#fill").hidden = Boolean(past) || !(room ? room.can.includes("fill") : position.setup);
  }

  /** @param {Api.LegalMove} move */
  async #play(move) {
    const { scene, game } = this;
    if (!scene || !game || this.#pending) return;
    const attempt = `${scene.position.moves} ${move.move}`;
    if (move.loses && recall("warn", false) && this.#warnedOf !== attempt) {
      this.#warnedOf = attempt;
      return notify("Careful: that pop loses on the spot. Press it again to play it anyway.");
    }
    dismissNotice();
    const pending = (this.#pending = scene.position);
    this.board.anticipate(move);
    await game.play(move).catch(complain);
    if (this.#pending !== pending) return;
    this.#pending = null;
    this.#draw();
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
      announce(placeInGame(position ?? this.scene.position));
    } catch (error) {
      complain(error);
    }
    this.#draw();
  }
}

/**
 * Someone has joined, or a rematch is agreed. On a phone the board may be out of sight by then.
 * @param {Scene} before
 * @param {Scene} scene
 */
function beginsBetweenPeople({ room: was }, { room }) {
  return was && room?.status === "playing" && (was.status === "waiting" || was.round < room.round);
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
  const { headline, detail } = statusOf(scene);
  const changed = plies?.length !== 0 || headline !== statusOf(before).headline;
  if (changed && (scene.outcome || scene.status || mayMove(scene))) {
    announce(`${headline}${scene.outcome ? " " : ". "}${detail}.`);
  }
  const withPerson = scene.room && !scene.room.first?.computer && !scene.room.second?.computer;
  if (scene.outcome && !before.outcome && plies) playSound("end");
  else if (withPerson && mayMove(scene) && !mayMove(before)) playSound("turn");
}
