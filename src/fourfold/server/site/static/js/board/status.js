// The line above the board that says how the game stands.

import { find } from "../page/dom.js";

const TWO_LINES = 80; // characters, on a small phone

/**
 * @param {{turn: Api.Player | null, outcome: Api.Outcome | null}} game for the colour of the chip
 * @param {{headline?: string, detail: string}} words
 */
export function showStatus({ turn, outcome }, { headline, detail }) {
  if (headline) find("#headline").textContent = headline;
  find("#detail").textContent = detail;
  find("#status").classList.toggle("wordy", detail.length > TWO_LINES);
  find("#status-chip").className = `chip ${(outcome ? outcome.winner : turn) ?? ""}`;
}
