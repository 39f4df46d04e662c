// The words for a tournament.

import { t, tc, tn } from "./language.js";
import { LEVELS, termsOf } from "./words.js";

export const BYE = -1;
export const COMPUTER = -2;

/** @param {Api.TournamentSummary} tournament */
export const titleOf = ({ name, title }) => name || t("{game} tournament", { game: title });

/** @param {Api.TournamentSummary} tournament */
export function termsOfTournament(tournament) {
  const { format, games, clock, rated } = tournament;
  return [
    format === "swiss" ? tc("a format of tournament", "Swiss") : t("Round robin"),
    termsOf(tournament, clock),
    games === 1 ? t("One game a pairing") : t("Two games a pairing"),
    ...(rated ? [tc("a game or a tournament", "Rated")] : []),
  ].join(" · ");
}

/** @param {number} count */
export const entrantsIn = (count) => tn("{count} entrant", "{count} entrants", count);

/** @param {Api.TournamentSummary} tournament */
export const isDaily = ({ clock }) => Boolean(clock && "days" in clock);

/** "2½" @param {number} points */
export function pointsOf(points) {
  const part = ["", "¼", "½", "¾"][(points % 1) * 4];
  return points < 1 && part ? part : `${Math.floor(points)}${part}`;
}

/** @param {Api.Progress} progress */
export function stageOf({ status, round, rounds, paused }) {
  if (status === "waiting") return t("Not begun yet");
  if (status === "over") return t("Final standings");
  return paused
    ? t("Round {round} of {rounds} is paused", { round, rounds })
    : t("Round {round} of {rounds}", { round, rounds });
}

/** The name of each side of a game, by its number. @param {Api.TournamentSnapshot} tournament */
export function namesIn({ standings, computer }) {
  const names = new Map(standings.map(({ entrant, name }) => [entrant, name]));
  return names
    .set(BYE, tc("a round without an opponent", "Bye"))
    .set(COMPUTER, t("Computer ({level})", { level: LEVELS[computer ?? ""] }));
}

const SCORES = { first: "1–0", second: "0–1", draw: "½–½", neither: "0–0" };

/** @param {Api.ScheduledMatch} match */
export const scoreOf = ({ result, basis }) =>
  result && basis !== "unplayed" ? SCORES[result] : "–";

/** How a game stands, where its score doesn't say it all. @param {Api.ScheduledMatch} match */
export function noteOf({ basis, result, room }) {
  if (!result) return room ? tc("a game is under way", "Playing") : t("To be played");
  const notes = {
    board: "",
    bye: tc("a round without an opponent", "Bye"),
    forfeit: tc("how a game was decided", "Forfeit"),
    organiser: t("Entered by the organiser"),
    unplayed: t("Not finished"),
  };
  return notes[basis ?? "board"];
}
