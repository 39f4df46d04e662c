// The words for a tournament.

import { capitalised, termsOf } from "../page/words.js";

export const BYE = -1;
export const COMPUTER = -2;

/** @param {Api.TournamentSummary} tournament */
export const titleOf = ({ name, title }) => name || `${title} tournament`;

/** @param {Api.TournamentSummary} tournament */
export function termsOfTournament(tournament) {
  const { format, games, clock, rated } = tournament;
  return [
    format === "swiss" ? "Swiss" : "Round robin",
    termsOf(tournament, clock),
    games === 1 ? "One game a pairing" : "Two games a pairing",
    ...(rated ? ["Rated"] : []),
  ].join(" · ");
}

/** @param {number} count */
export const entrantsIn = (count) => (count === 1 ? "1 entrant" : `${count} entrants`);

/** @param {Api.TournamentSummary} tournament */
export const isDaily = ({ clock }) => Boolean(clock && "days" in clock);

/** "2½" @param {number} points */
export function pointsOf(points) {
  const part = ["", "¼", "½", "¾"][(points % 1) * 4];
  return points < 1 && part ? part : `${Math.floor(points)}${part}`;
}

/** @param {Api.Progress} progress */
export function stageOf({ status, round, rounds, paused }) {
  if (status === "waiting") return "Not begun yet";
  if (status === "over") return "Final standings";
  return paused ? `Round ${round} of ${rounds} is paused` : `Round ${round} of ${rounds}`;
}

/** The name of each side of a game, by its number. @param {Api.TournamentSnapshot} tournament */
export function namesIn({ standings, computer }) {
  const names = new Map(standings.map(({ entrant, name }) => [entrant, name]));
  return names.set(BYE, "Bye").set(COMPUTER, `Computer (${capitalised(computer ?? "")})`);
}

const SCORES = { first: "1–0", second: "0–1", draw: "½–½", neither: "0–0" };

/** @param {Api.ScheduledMatch} match */
export const scoreOf = ({ result, basis }) =>
  result && basis !== "unplayed" ? SCORES[result] : "–";

/** How a game stands, where its score doesn't say it all. @param {Api.ScheduledMatch} match */
export function noteOf({ basis, result, room }) {
  if (!result) return room ? "Playing" : "To be played";
  const notes = {
    board: "",
    bye: "Bye",
    forfeit: "Forfeit",
    organiser: "Entered by the organiser",
    unplayed: "Not finished",
  };
  return notes[basis ?? "board"];
}
