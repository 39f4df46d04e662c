// Each move's value, at the control that plays it, from the side of the player to move.

import { html } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { COLOURS, PLAYERS } from "../page/words.js";

/**
 * The player's chance to win, or where the game has no net, an estimate from -100 to 100.
 * @param {Api.Value} value
 * @param {Api.Player} player
 */
function score({ estimate, chances }, player) {
  if (chances) return percent(chances[PLAYERS.indexOf(player)]);
  const points = Math.round(100 * (estimate ?? 0) * (player === "first" ? 1 : -1));
  return `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points)}`;
}

/** Only a proof is certain, so a chance stays between 1% and 99%. @param {number} chance */
const percent = (chance) => `${Math.min(Math.max(Math.round(100 * chance), 1), 99)}%`;

/** @param {Api.Value} value @param {Api.Player} player @param {boolean} best */
function badge(value, player, best) {
  const { proven, winner, plies, exact } = value;
  const kind = !proven ? "estimate" : !winner ? "draw" : winner === player ? "win" : "loss";
  const word = {
    estimate: "",
    draw: tc("a move's value", "Draw"),
    win: tc("a move's value", "Win"),
    loss: tc("a move's value", "Loss"),
  }[kind];
  const initial = {
    estimate: "",
    draw: tc("one sign for: draw", "D"),
    win: tc("one sign for: win", "W"),
    loss: tc("one sign for: loss", "L"),
  }[kind];
  const figure = !proven ? score(value, player) : winner && `${exact ? "" : "≤"}${plies}`;
  // Drawn by the style sheet: text inside a button would pass for its label.
  return html(
    "div",
    { class: `value ${kind}${best ? " best" : ""}`, "aria-hidden": "true" },
    word && html("small", { "data-text": word, "data-short": initial }),
    figure && html("strong", { "data-text": figure }),
  );
}

/** @param {Api.Value} value @param {Api.Player} player @param {boolean} best */
function spoken(value, player, best) {
  const parts = { player: COLOURS[player], figure: score(value, player), verdict: value.words };
  const estimate = value.chances
    ? t("Estimate for {player}: a {figure} chance to win.", parts)
    : t("Estimate for {player}: {figure}.", parts);
  const said = value.proven ? t("Proven: {verdict}.", parts) : estimate;
  return best ? `${said} ${t("The best move.")}` : said;
}

/**
 * A power disc in the tray shows the best of its columns; picking it shows them all.
 * @param {HTMLElement} board
 * @param {Api.Position} position
 * @param {Api.Value[]} values the best first
 */
export function showBadges(board, { turn, legal }, values) {
  clearBadges(board);
  if (!turn) return;
  const kinds = new Map(legal.map(({ move, kind }) => [move, kind]));
  const look = (/** @type {Api.Value} */ v) => [v.proven, v.winner, v.plies, v.estimate].join();
  for (const value of values) {
    const [move, best] = [value.line[0], look(value) === look(values[0])];
    const controls = board.querySelectorAll(
      `[data-move="${move}"], #tray-${turn}-${kinds.get(move)}`,
    );
    for (const control of controls) {
      if (control.querySelector(".value")) continue;
      control.append(badge(value, turn, best));
      control.setAttribute("aria-description", spoken(value, turn, best));
    }
  }
}

/** @param {HTMLElement} board */
export function clearBadges(board) {
  for (const old of board.querySelectorAll(".value")) {
    old.parentElement?.removeAttribute("aria-description");
    old.remove();
  }
}
