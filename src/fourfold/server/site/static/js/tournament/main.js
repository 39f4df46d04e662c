// A tournament's page, for its organiser, its entrants and spectators.

import "../page/header.js";
import { siteUrl } from "../page/api.js";
import { confirmThen } from "../page/dialogs.js";
import { button, find } from "../page/dom.js";
import { announce } from "../page/voice.js";
import { isolated } from "../page/words.js";
import { showActions } from "../play/actions.js";
import { duration } from "../play/countdown.js";
import { Attendance } from "./attendance.js";
import { roomOf } from "./entries.js";
import { showMatches } from "./matches.js";
import { editEntrant, organiserActions } from "./organising.js";
import { openCode, showCode, showDetail, showStandings } from "./parts.js";
import { BYE, entrantsIn, isDaily, stageOf, termsOfTournament } from "./words.js";

/** @import { Action } from "../play/scene.js" */

const attendance = new Attendance(show);

/** @param {Api.TournamentSnapshot} tournament */
function show(tournament) {
  const { status, problem, wait, entrants } = tournament;
  const { organiser } = attendance;
  const stage = stageOf(tournament);
  if (find("#headline").textContent !== stage) announce(stage);
  find("#headline").textContent = stage;
  find("#terms").textContent = termsOfTournament(tournament);
  showDetail(detailOf(tournament), tournament.next_round_in, attendance.receivedAt);
  find("#problem").textContent = problem ?? "";
  find("#problem").hidden = !problem || !organiser || entrants < 2;
  find("#wait").textContent = isDaily(tournament)
    ? "Whoever lets their clock run out before their first move forfeits that game."
    : `Whoever makes no first move within ${duration(wait)} forfeits the pairing.`;
  showActions(find("#actions"), actionsOf(tournament));
  showCode(organiser ? openCode(tournament) : null);
  showMatches(attendance, tournament);
  find("#standings-title").textContent = status === "waiting" ? entrantsIn(entrants) : "Standings";
  showStandings(tournament, organiser ? editButton : undefined);
  find("#keeping").hidden = status === "waiting";
}

/** @param {Api.Standing} standing */
const editButton = (standing) =>
  button("Edit", () => editEntrant(attendance, standing), {
    id: `edit-${standing.entrant}`,
    class: "plain",
    "aria-label": `Edit ${standing.name}`,
  });

/** @param {Api.TournamentSnapshot} tournament */
function detailOf(tournament) {
  const { status, standings, entrant, seat, matches, round_over: roundOver, rounds } = tournament;
  const you = standings.find((standing) => standing.entrant === entrant);
  if (status === "over") {
    const winners = standings.filter(({ rank }) => rank === 1).map(({ name }) => isolated(name));
    if (!tournament.round) return "It was ended before it began.";
    return winners.length === 1
      ? `${winners[0]} wins the tournament.`
      : `${winners.length} entrants share first place.`;
  }
  if (entrant != null && (!you || you.withdrawn)) return "You are no longer in this tournament.";
  if (you && status === "waiting")
    return isDaily(tournament)
      ? `You are in, ${isolated(you.name)}. Your games will appear here.`
      : `You are in, ${isolated(you.name)}. Keep this page open: your first game will open by itself.`;
  if (seat) return isDaily(tournament) ? "Your games are listed below." : "Your game is under way.";
  if (matches.some(({ first, second }) => first === entrant && second === BYE) && !roundOver)
    return "You have a bye this round, which counts as won.";
  if (you && !isDaily(tournament)) return "Your next game will open by itself.";
  if (status === "waiting") {
    if (tournament.entrants < 2) return "It can begin with two entrants.";
    return rounds === 1 ? "It will have one round." : `It will have ${rounds} rounds.`;
  }
  const open = matches.filter(({ result }) => !result).length;
  return roundOver
    ? "All its games have a result."
    : open === 1
      ? "One game has no result yet."
      : `${open} games have no result yet.`;
}

/** @param {Api.TournamentSnapshot} tournament @returns {Action[]} */
function actionsOf(tournament) {
  const { status, seat, standings, entrant } = tournament;
  const code = openCode(tournament);
  const { organiser } = attendance;
  const isIn = standings.some((standing) => standing.entrant === entrant && !standing.withdrawn);
  const leave = () =>
    confirmThen(
      "Leave the tournament? You forfeit the games that you have not finished.",
      "Leave",
      () => attendance.send({ type: "leave" }),
    );
  const screen = attendance.link("/screen");
  return [
    seat && !isDaily(tournament) && { label: "Go to your game", link: roomOf(seat), primary: true },
    ...(organiser ? organiserActions(attendance, tournament) : []),
    organiser && { label: "Projector", link: screen },
    !organiser && status === "playing" && !seat && { label: "Watch all boards", link: screen },
    !isIn &&
      code &&
      (!organiser || status === "waiting") && {
        label: organiser ? "Play in it too" : "Enter",
        link: siteUrl(`join/${code}`),
        primary: !organiser,
      },
    isIn && status !== "over" && { label: "Leave", run: leave },
  ].flatMap((action) => (action ? [action] : []));
}

await attendance.open();
