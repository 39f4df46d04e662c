// The games of a round, as a list.

import { request, siteUrl } from "../page/api.js";
import { button, find, html } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { roomOf } from "../page/tournament-entries.js";
import { namesIn, noteOf, scoreOf } from "../page/tournament-words.js";
import { complain } from "../page/voice.js";
import { editResult } from "./organising.js";
import { showRows } from "./parts.js";

/** @import { Attendance } from "./attendance.js" */

const chooser = find("#round", HTMLSelectElement);

/** @param {Attendance} attendance @param {Api.TournamentSnapshot} tournament */
export function showMatches(attendance, tournament) {
  find("#games").hidden = !tournament.round;
  if (chooser.length !== tournament.round) {
    const rounds = Array.from({ length: tournament.round }, (_, before) => before + 1);
    chooser.replaceChildren(
      ...rounds.map((n) => html("option", { value: n }, t("Round {round}", { round: n }))),
    );
    chooser.value = String(tournament.round);
  }
  chooser.hidden = tournament.round < 2;
  chooser.onchange = () => showMatches(attendance, tournament);
  const round = Number(chooser.value);
  if (round >= tournament.round) return list(attendance, tournament, tournament.matches);
  request(`api/tournaments/${attendance.id}/matches?round=${round}`).then(
    (/** @type {Api.Schedule} */ { matches }) => {
      if (attendance.snapshot === tournament && round === Number(chooser.value))
        list(attendance, tournament, matches);
    },
    complain,
  );
}

/** The visitor's own games come first. @param {Attendance} attendance @param {Api.TournamentSnapshot} tournament @param {Api.ScheduledMatch[]} matches */
function list(attendance, tournament, matches) {
  const names = namesIn(tournament);
  const items = matches.map((match) => ({
    match,
    sides: [match.first, match.second].map((side) => names.get(side) ?? ""),
    yours: [match.first, match.second].some((side) => side === tournament.entrant),
  }));
  items.sort((a, b) => Number(b.yours) - Number(a.yours));
  showRows(find("#matches"), items, ({ match, sides, yours }) => {
    const { room, game, result, basis } = match;
    const seat = tournament.seats.find((held) => held.room === room);
    const [label, url] = seat
      ? [tc("a button", "Play"), roomOf(seat)]
      : game
        ? [tc("a button: view a game", "View"), siteUrl(`room/${room}`)]
        : room && !result
          ? [t("Watch"), siteUrl(`room/${room}`)]
          : [];
    const about = t("{first} against {second}", { first: sides[0], second: sides[1] });
    const editable = attendance.organiser && basis !== "bye";
    return html(
      "li",
      { class: yours ? "listed yours" : "listed" },
      html(
        "span",
        { class: "sides" },
        ...["first", "second"].map((side, place) =>
          html(
            "span",
            {},
            html("span", { class: `chip ${basis === "bye" ? "" : side}` }),
            html("bdi", {}, sides[place]),
          ),
        ),
      ),
      html(
        "span",
        { class: "score" },
        result && html("strong", {}, scoreOf(match)),
        html("small", {}, noteOf(match)),
      ),
      url &&
        html(
          "a",
          {
            href: url.href,
            class: seat ? "button primary" : "button",
            "aria-label": `${label}: ${about}`,
          },
          label,
        ),
      editable &&
        button(t("Result"), () => editResult(attendance, match, sides), {
          id: `result-${match.match}`,
          "aria-label": `${t("Result")}: ${about}`,
        }),
    );
  });
}
