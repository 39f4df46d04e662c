// A tournament's page, for its organiser, its entrants and spectators.

import "../page/header.js";
import { showActions } from "../page/actions.js";
import { siteUrl } from "../page/api.js";
import { duration } from "../page/countdown.js";
import { confirmThen } from "../page/dialogs.js";
import { button, find } from "../page/dom.js";
import { t, tc, tn } from "../page/language.js";
import { roomOf } from "../page/tournament-entries.js";
import { BYE, entrantsIn, isDaily, stageOf, termsOfTournament } from "../page/tournament-words.js";
import { announce } from "../page/voice.js";
import { isolated } from "../page/words.js";
import { Attendance } from "./attendance.js";
import { showMatches } from "./matches.js";
import { editEntrant, organiserActions } from "./organising.js";
import { openCode, showCode, showDetail, showStandings } from "./parts.js";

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
    ? t("Whoever lets their clock run out before their first move forfeits that game.")
    : t("Whoever makes no first move within {time} forfeits the pairing.", {
        time: duration(wait),
      });
  showActions(find("#actions"), actionsOf(tournament));
  showCode(organiser ? openCode(tournament) : null);
  showMatches(attendance, tournament);
  find("#standings-title").textContent =
    status === "waiting" ? entrantsIn(entrants) : t("Standings");
  showStandings(tournament, organiser ? editButton : undefined);
  find("#keeping").hidden = status === "waiting";
}

/** @param {Api.Standing} standing */
const editButton = (standing) =>
  button(t("Edit"), () => editEntrant(attendance, standing), {
    id: `edit-${standing.entrant}`,
    class: "plain",
    "aria-label": t("Edit {name}", { name: standing.name }),
  });

/** @param {Api.TournamentSnapshot} tournament */
function detailOf(tournament) {
  const { status, standings, entrant, seat, matches, round_over: roundOver, rounds } = tournament;
  const you = standings.find((standing) => standing.entrant === entrant);
  if (status === "over") {
    const winners = standings.filter(({ rank }) => rank === 1).map(({ name }) => isolated(name));
    if (!tournament.round) return t("It was ended before it began.");
    return winners.length === 1
      ? t("{name} wins the tournament.", { name: winners[0] })
      : tn(
          "{count} entrant has first place.",
          "{count} entrants share first place.",
          winners.length,
        );
  }
  if (entrant != null && (!you || you.withdrawn)) return t("You are no longer in this tournament.");
  if (you && status === "waiting")
    return isDaily(tournament)
      ? t("You are in, {name}. Your games will appear here.", { name: isolated(you.name) })
      : t("You are in, {name}. Keep this page open: your first game will open by itself.", {
          name: isolated(you.name),
        });
  if (seat)
    return isDaily(tournament) ? t("Your games are listed below.") : t("Your game is under way.");
  if (matches.some(({ first, second }) => first === entrant && second === BYE) && !roundOver)
    return t("You have a bye this round, which counts as won.");
  if (you && !isDaily(tournament)) return t("Your next game will open by itself.");
  if (status === "waiting") {
    if (tournament.entrants < 2) return t("It can begin with two entrants.");
    return tn("It will have one round.", "It will have {count} rounds.", rounds);
  }
  const open = matches.filter(({ result }) => !result).length;
  return roundOver
    ? t("All its games have a result.")
    : tn("One game has no result yet.", "{count} games have no result yet.", open);
}

/** @param {Api.TournamentSnapshot} tournament @returns {Action[]} */
function actionsOf(tournament) {
  const { status, seat, standings, entrant } = tournament;
  const code = openCode(tournament);
  const { organiser } = attendance;
  const isIn = standings.some((standing) => standing.entrant === entrant && !standing.withdrawn);
  const leave = () =>
    confirmThen(
      t("Leave the tournament? You forfeit the games that you have not finished."),
      tc("a tournament", "Leave"),
      () => attendance.send({ type: "leave" }),
    );
  const screen = attendance.link("/screen");
  return [
    seat &&
      !isDaily(tournament) && { label: t("Go to your game"), link: roomOf(seat), primary: true },
    ...(organiser ? organiserActions(attendance, tournament) : []),
    organiser && { label: t("Projector"), link: screen },
    !organiser && status === "playing" && !seat && { label: t("Watch all boards"), link: screen },
    !isIn &&
      code &&
      (!organiser || status === "waiting") && {
        label: organiser ? t("Play in it too") : tc("a button: enter a tournament", "Enter"),
        link: siteUrl(`join/${code}`),
        primary: !organiser,
      },
    isIn && status !== "over" && { label: tc("a tournament", "Leave"), run: leave },
  ].flatMap((action) => (action ? [action] : []));
}

await attendance.open();
