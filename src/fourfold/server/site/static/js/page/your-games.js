// "Your games": those under way, with the ones that wait for you first, and then all finished ones.

import { gameUrl, request, siteUrl } from "./api.js";
import { duration } from "./countdown.js";
import { openDialog, showProblem } from "./dialogs.js";
import { find, html } from "./dom.js";
import { finishedGames, gameKey } from "./finished-games.js";
import { LANGUAGE, t, tc, tn } from "./language.js";
import { ownProfile } from "./profile.js";
import { download } from "./records.js";
import { fetchRooms, seatKeys } from "./seats.js";
import { LEVELS, capitalised, gameName, isolated, resultOf } from "./words.js";

const OFFERS = {
  draw: t("Draw offered"),
  takeback: t("Takeback asked"),
  rematch: t("Rematch offered"),
};

/** @typedef {{ended: string, item: HTMLElement}} Entry */

export async function openYourGames() {
  const [going, finished] = [find("#games-list"), find("#finished-list")];
  const [older, all, none] = ["#older-games", "#download-games", "#no-games"].map((s) => find(s));
  for (const list of [going, finished]) list.replaceChildren();
  for (const part of [older, all, none]) part.hidden = true;
  const dialog = openDialog("#games-dialog");
  /** @param {unknown} error */
  const tell = (error) => showProblem(dialog, error);
  const yours = { seats: seatKeys(), profile: true };
  ownProfile().then(({ name }) => {
    find("#profile-link").textContent = name
      ? t("Signed in as {name}", { name: isolated(name) })
      : t("Sign in, or take a name");
  });
  /** @type {Api.ArchivedGame[]} */
  const archived = [];

  function ownGames() {
    const known = new Set(archived.map(gameKey));
    return finishedGames().filter((game) => game.ended || !known.has(gameKey(game.record)));
  }

  /** @param {string} [after] */
  async function listFinished(after) {
    older.hidden = true;
    const { games, next } = await request("api/games/finished", { body: { ...yours, after } });
    archived.push(...games);
    const entries = [...archived.map(archivedEntry), ...ownGames().map(ownEntry)];
    entries.sort((a, b) => (Date.parse(b.ended) || 0) - (Date.parse(a.ended) || 0));
    finished.replaceChildren(...entries.map(({ item }) => item));
    older.hidden = !next;
    older.onclick = () => listFinished(next).catch(tell);
    all.hidden = !entries.length;
  }

  async function listGoing() {
    const games = (await fetchRooms())
      .filter(({ status, offer }) => status === "waiting" || status === "playing" || offer)
      .sort((a, b) => Number(b.waits_for_you) - Number(a.waits_for_you));
    going.replaceChildren(...games.map(goingItem));
  }

  async function downloadAll() {
    const texts = await Promise.all([
      archived.length ? request("api/games/records", { body: yours, text: true }) : "",
      ...ownGames().map(({ record }) =>
        request("api/records/write", { body: record }).then((file) => file.text),
      ),
    ]);
    download({ name: "fourfold-games.txt", text: texts.filter(Boolean).join("\n") });
  }

  all.onclick = () => downloadAll().catch(tell);
  await Promise.all([listGoing(), listFinished()]).then(() => {
    none.hidden = going.children.length + finished.children.length > 0;
  }, tell);
}

/** @param {{name: string, computer: string | null}} opponent */
function against({ name, computer }) {
  if (computer) return t("Against the computer ({level})", { level: LEVELS[computer] });
  return name ? t("Against {name}", { name: isolated(name) }) : t("Against a guest");
}

/** @param {string} [time] */
const dateOf = (time) =>
  time && new Date(time).toLocaleDateString(LANGUAGE, { dateStyle: "medium" });

/** @param {Api.GameSummary} game */
function goingItem(game) {
  const { room, seat, status, turn, opponent, plies, offer, challenge, seconds_left } = game;
  const yours = status === "playing" && turn === seat;
  const state =
    status === "waiting" ? t("Not joined yet") : yours ? t("Your turn") : t("Their turn");
  return item(siteUrl(challenge ? "people" : `room/${room}`), {
    seat,
    title: gameName(game),
    facts: [
      opponent ? against(opponent) : "",
      seconds_left === null ? "" : t("{time} left", { time: duration(Math.ceil(seconds_left)) }),
      opponent && !challenge && seconds_left === null
        ? tn("{count} move played", "{count} moves played", plies)
        : "",
      offer ? OFFERS[offer] : "",
      game.unread ? t("New message") : "",
    ],
    tag: challenge
      ? tc("a noun", "Challenge")
      : status === "playing" || status === "waiting"
        ? state
        : t("Rematch?"),
    urgent: yours || Boolean(challenge || offer),
  });
}

/** @param {Api.ArchivedGame} game @returns {Entry} */
export function archivedEntry(game) {
  const { id, seat, outcome, ended, round } = game;
  const opponent = seat === "first" ? game.second : game.first;
  const made = item(siteUrl(`game/${id}`), {
    seat,
    title: gameName(game),
    facts: [
      against(opponent),
      round > 1 ? t("Game {number}", { number: round }) : "",
      dateOf(ended),
    ],
    tag: !outcome.winner
      ? tc("in a list of games", "Drawn")
      : outcome.winner === seat
        ? tc("you have, in a list of games", "Won")
        : tc("you have, in a list of games", "Lost"),
  });
  return { ended, item: made };
}

/** @param {import("./finished-games.js").FinishedGame} game @returns {Entry} */
function ownEntry({ record, title, ended = "" }) {
  const { rules, outcome } = record;
  const made = item(gameUrl("analysis", record, { review: "1" }), {
    seat: outcome?.winner,
    title: gameName({
      rules,
      title: title ?? capitalised(rules.split(",")[0].replaceAll("-", " ")),
    }),
    facts: [t("On this device"), dateOf(ended)],
    tag: outcome ? resultOf(outcome) : "",
  });
  return { ended, item: made };
}

/**
 * @param {URL} url
 * @param {{seat?: Api.Player | null, title: string, facts: (string | undefined)[], tag: string,
 *   urgent?: boolean}} about
 */
function item(url, { seat, title, facts, tag, urgent }) {
  const link = html(
    "a",
    { href: url.href, class: "listed" },
    html("span", { class: `chip ${seat ?? ""}` }),
    html(
      "span",
      {},
      html("strong", {}, title),
      html("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    html("span", { class: urgent ? "tag urgent" : "tag" }, tag),
  );
  return html("li", {}, link);
}
