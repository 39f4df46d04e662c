// Draws the scenes of whichever game is being played, and hands its moves back.

import { Board, continues, isSameGame, pliesSince } from "../board/board.js";
import { MoveList } from "../board/move-list.js";
import { showStatus } from "../board/status.js";
import { fetchPosition, unloaded } from "../page/api.js";
import { find } from "../page/dom.js";
import { t } from "../page/language.js";
import { playSound } from "../page/sound.js";
import { recall } from "../page/storage.js";
import { announce, complain, dismissNotice, notify } from "../page/voice.js";
import { placeInGame, sentence } from "../page/words.js";
import { showDock } from "./dock.js";
import { showPlayers } from "./players.js";
import { mayMove, statusOf } from "./scene.js";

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
  /** An unsent move, made before a reload, that the board shows. */
  #restored = "";
  /** The losing pop that a second press plays. @type {Api.LegalMove | null} */
  #warnedOf = null;
  /** @type {import("./hints.js").Hints | undefined} */
  #hints;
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

  /** Shows the same scene again, for what is around it. */
  refresh() {
    if (this.scene) this.#onScene(this.scene);
  }

  async hint() {
    const { Hints } = await import("./hints.js").catch(unloaded);
    this.#hints ??= new Hints(this.board, () => this.#showDock());
    if (this.#past) await this.#lookAt(Infinity);
    if (this.scene && mayMove(this.scene)) await this.#hints.give(this.scene.position);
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
    if (!before || !isSameGame(before.position, position)) this.#warnedOf = null;
    if (before) tell(before, scene);
    if (before && beginsBetweenPeople(before, scene)) scrollTo(0, 0);
    showPlayers(scene);
    this.#hints?.keepTo(scene.level && mayMove(scene) ? position : null);
    this.#onScene(scene);
    this.#showDock();
    this.#draw();
  }

  #showDock() {
    const { scene } = this;
    if (!scene) return;
    const urgent = scene.matter?.kind === "offline" ? scene.matter : undefined;
    showDock(
      scene.phase === "before" ? [] : scene.actions,
      urgent ?? this.#hints?.matter ?? scene.matter,
    );
  }

  #draw() {
    const { scene } = this;
    if (!scene) return;
    this.#moves.show(scene.position, this.#past?.ply ?? scene.position.moves.length);
    find("#board").classList.toggle("unsent", Boolean(scene.unsent?.late) && !this.#past);
    if (this.#pending && !scene.outcome) return this.#showStatus();
    const unsent =
      !this.#past && scene.position.legal.find(({ move }) => move === scene.unsent?.move);
    if (unsent && this.#restored === unsent.move) return this.#showStatus();
    this.#restored = unsent ? unsent.move : "";
    this.board
      .show(this.#past?.position ?? scene.position, !this.#past && !unsent && mayMove(scene))
      .catch(reportError);
    if (unsent) this.board.anticipate(unsent);
  }

  #showStatus() {
    const { scene } = this;
    if (!scene) return;
    const { position, outcome, room } = scene;
    const past = this.#past;
    let { headline, detail, note } = statusOf(scene);
    const yourTurn = mayMove(scene) && this.game?.mode === "people";
    document.title = `${yourTurn ? "● " : ""}${room ? `${headline} · ` : ""}${position.title} · Fourfold`;
    if (
      scene.phase === "before" &&
      !position.moves.length &&
      !position.start &&
      !position.setup &&
      mayMove(scene)
    )
      detail = summaryOf(position.rules) ?? detail;
    detail = this.board.pickPrompt ?? (note ? (outcome ? note : `${note} ${detail}`) : detail);
    if (past) {
      headline = past.ply
        ? t("Move {ply} of {total}", { ply: past.ply, total: position.moves.length })
        : t("The start");
      detail =
        position.moves.length > past.length ? t("The game has gone on") : t("An earlier position");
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
    if (move.loses && recall("warn", false) && this.#warnedOf?.move !== move.move) {
      this.#warnedOf = move;
      return notify(t("Careful: that pop loses on the spot. Press it again to play it anyway."));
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
    const { rules, start, moves } = this.scene.position;
    try {
      const position =
        ply < moves.length ? await fetchPosition(rules, moves.slice(0, ply), { start }) : null;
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

/** The line that says what a game is about, from its card in the menu of games. @param {string} rules */
const summaryOf = (rules) =>
  document.querySelector(`[name=game][value="${rules.split(",")[0]}"] ~ span small`)?.textContent;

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
  for (const ply of plies ?? []) announce(`${ply.sentence} ${ply.notice}`.trim());
  if (!plies && scene.position.moves.length && continues(scene.position, before.position))
    announce(t("Taken back."));
  const { headline, detail, note } = statusOf(scene);
  if (note && !plies?.length && note !== statusOf(before).note) announce(note);
  const changed = plies?.length !== 0 || headline !== statusOf(before).headline;
  if (changed && (scene.outcome || scene.status?.headline || mayMove(scene))) {
    announce([headline, detail].filter(Boolean).map(sentence).join(" "));
  }
  const withPerson = scene.room && !scene.room.first?.computer && !scene.room.second?.computer;
  if (scene.outcome && !before.outcome && plies) playSound("end");
  else if (withPerson && mayMove(scene) && !mayMove(before)) playSound("turn");
}
