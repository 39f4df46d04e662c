// The projector: the code, then every board live, then the standings.

import { showActions } from "../page/actions.js";
import { find, html } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import {
  entrantsIn,
  isDaily,
  namesIn,
  scoreOf,
  stageOf,
  termsOfTournament,
} from "../page/tournament-words.js";
import { announce } from "../page/voice.js";
import { Attendance } from "./attendance.js";
import { openCode, showCode, showDetail, showRows, showStandings, startAction } from "./parts.js";

/** How long a round's last boards stay up before the standings come. */
const LINGER_MS = 3000;
const SMALLEST_TILE = 84;
/** The height of a tile's two names, in widths of the tile. */
const NAMES_HEIGHT = 0.22;
const ROWS_IN_ONE_COLUMN = 12;
const SCROLL_MS = 6000;

const attendance = new Attendance(show, draw);
const [main, grid] = [find("main"), find("#boards")];
/** The latest picture of each match. @type {Map<number, Api.LiveBoard>} */
const boards = new Map();
let lingering = 0;

/** @param {Api.TournamentSnapshot} tournament */
function show(tournament) {
  const { status, round_over: roundOver, entrants, problem } = tournament;
  const code = openCode(tournament);
  const stage = status === "waiting" ? entrantsIn(entrants) : stageOf(tournament);
  if (find("#headline").textContent !== stage) announce(stage);
  find("#headline").textContent = stage;
  const detail =
    status !== "waiting" && code ? t("Code: {code}", { code }) : termsOfTournament(tournament);
  showDetail(
    attendance.organiser && entrants > 1 && problem ? problem : detail,
    tournament.next_round_in,
    attendance.receivedAt,
  );
  showActions(find("#actions"), [
    ...startAction(attendance),
    { label: tc("a button", "Back"), link: attendance.link("") },
  ]);
  showCode(status === "waiting" ? code : null);
  showStandings(tournament);
  find("#ranking").classList.toggle("long", entrants > ROWS_IN_ONE_COLUMN);
  showTiles(tournament);
  const view = status === "waiting" ? "entry" : roundOver ? "standings" : "boards";
  if (view === "standings" && main.dataset.view === "boards")
    lingering ||= setTimeout(() => turnTo(view), LINGER_MS);
  else turnTo(view);
}

/** @param {string} view */
function turnTo(view) {
  clearTimeout(lingering);
  lingering = 0;
  main.dataset.view = view;
  fit();
}

/** A live pairing has one tile, which shows its latest game. @param {Api.TournamentSnapshot} tournament */
function showTiles(tournament) {
  const { matches } = tournament;
  const names = namesIn(tournament);
  const replaced = (/** @type {number} */ place) =>
    !isDaily(tournament) && matches[place + 1]?.leg === 2 && matches[place + 1].room;
  const items = matches
    .filter(({ room }, place) => room && !replaced(place))
    .map((match) => ({
      ...match,
      sides: [match.first, match.second].map((side) => names.get(side)),
    }));
  showRows(grid, items, (match) => {
    const side = (/** @type {string} */ player, /** @type {string | undefined} */ name) =>
      html(
        "span",
        { class: `side ${player}` },
        html("span", { class: `chip ${player}` }),
        html("bdi", {}, name),
      );
    const tile = html(
      "li",
      { id: `board-${match.match}`, class: match.result && "finished" },
      side("first", match.sides[0]),
      html("div", { class: "picture" }),
      side("second", match.sides[1]),
      match.result && html("strong", { class: "score" }, scoreOf(match)),
    );
    paint(tile, boards.get(match.match));
    return tile;
  });
}

/** @param {Api.LiveBoard[]} changed */
function draw(changed) {
  const first = !boards.size;
  for (const board of changed) {
    boards.set(board.match, board);
    paint(document.getElementById(`board-${board.match}`), board);
  }
  if (first) fit();
}

/** @param {HTMLElement | null} tile @param {Api.LiveBoard} [board] */
function paint(tile, board) {
  if (!tile || !board) return;
  const picture = new DOMParser().parseFromString(board.picture, "image/svg+xml");
  // One picture serves every projector, so its title is English.
  picture.querySelector("title")?.replaceChildren(attendance.snapshot?.title ?? "");
  tile.querySelector(".picture")?.replaceChildren(picture.documentElement);
  Object.assign(tile.dataset, { plies: board.plies, turn: board.turn ?? "" });
}

/** Gives the tiles the greatest size at which all are in sight. */
function fit() {
  const { clientWidth: width, clientHeight: height } = find("#stage");
  const count = grid.children.length;
  const box = grid.querySelector("svg")?.viewBox.baseVal;
  const shape = (box ? box.height / box.width : 1) + NAMES_HEIGHT;
  let size = SMALLEST_TILE;
  for (let columns = 1; columns <= count; columns++)
    size = Math.max(size, Math.min(width / columns, height / Math.ceil(count / columns) / shape));
  grid.style.setProperty("--tile", `${Math.floor(size)}px`);
  grid.style.setProperty("--shape", `${shape}`);
}

/** Nobody scrolls a projector, so what doesn't fit is shown page by page. */
function turnPage() {
  const stage = find("#stage");
  if (
    attendance.entrant ||
    main.dataset.view === "entry" ||
    matchMedia("(pointer: coarse), (prefers-reduced-motion)").matches ||
    stage.matches(":hover, :focus")
  )
    return;
  const atEnd = stage.scrollTop + stage.clientHeight >= stage.scrollHeight - 1;
  stage.scrollTo({
    top: atEnd ? 0 : stage.scrollTop + 0.9 * stage.clientHeight,
    behavior: "smooth",
  });
}

new ResizeObserver(fit).observe(find("#stage"));
setInterval(turnPage, SCROLL_MS);
await attendance.open();
