// The puzzles page: which puzzle is on the board, and the ways to another.

import "../page/header.js";
import { persist, request, siteUrl } from "../page/api.js";
import { openDialog } from "../page/dialogs.js";
import { choose, find, valueOf } from "../page/dom.js";
import { t } from "../page/language.js";
import { shareLink } from "../page/sharing.js";
import { recall, remember } from "../page/storage.js";
import { keepFresh } from "../page/time.js";
import { complain, onPress } from "../page/voice.js";
import { LEVELS } from "../page/words.js";
import { Progress } from "./progress.js";
import { Solving } from "./solving.js";

const { rules = "", number: linked } = find("main").dataset;
const gradeForm = find("#grade-form", HTMLFormElement);
const printForm = find("#print-form", HTMLFormElement);
const chosenGrade = () => valueOf(gradeForm, "grade");

/** The visitor's own date, so that the day's puzzle changes at their midnight. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {string} day @returns {Promise<Api.PuzzleList>} */
const fetchList = (day) => request(siteUrl(`api/puzzles/${rules}`, { day }));

/** @param {Api.PuzzleList} list @param {string} day for which it names the daily puzzle */
function start(list, day) {
  const progress = new Progress(list);
  const solving = new Solving((number, event) => {
    progress.note(number, event);
    progress.showTally(chosenGrade());
  });
  const first = Number(linked) || list.daily;
  const current = () => solving.puzzle?.number ?? first;
  /** @param {number} number */
  const pathOf = (number) => `puzzles/${rules}/${number}`;

  /** @param {number} number @param {boolean} [isNewPage] */
  function open(number, isNewPage = true) {
    return solving.exercise.run(async (wait) => {
      /** @type {Api.Puzzle} */
      const puzzle = await wait(request(`api/${pathOf(number)}`));
      const changed = number !== solving.puzzle?.number;
      await solving.begin(puzzle, wait);
      if (isNewPage && changed) history.pushState(number, "", siteUrl(pathOf(number)));
      showName();
    });
  }

  function showName() {
    const { puzzle, exercise } = solving;
    if (!puzzle) return;
    const name =
      puzzle.number === list.daily
        ? t("Today's puzzle")
        : t("Puzzle {number}", { number: puzzle.number });
    find("#puzzle-name").textContent = name;
    find("#puzzle-grade").textContent = LEVELS[puzzle.grade];
    document.title = `${name} · ${exercise.line[0].title} · Fourfold`;
    progress.showTally(chosenGrade());
  }

  /** The page may have stood open past midnight. */
  async function catchUpWithDate() {
    const now = today();
    if (now === day) return;
    list.daily = (await fetchList(now)).daily;
    day = now;
    showName();
  }

  /** @param {number} number */
  const turnTo = (number) => open(number).then(() => solving.exercise.focus());

  find("#next").onclick = () => turnTo(progress.after(current(), chosenGrade()));
  onPress("#daily", () => catchUpWithDate().then(() => turnTo(list.daily)));
  find("#restart").onclick = () => turnTo(current());
  find("#rules-button").onclick = () => openDialog("#rules-dialog");
  find("#share").onclick = () =>
    shareLink(t("Link to this puzzle"), t("It opens unsolved."), siteUrl(pathOf(current())));
  find("#browse").onclick = () => {
    progress.showTiles(current(), (number) => {
      dialog.close();
      turnTo(number);
    });
    const dialog = openDialog("#browse-dialog");
  };
  find("#print").onclick = () => {
    printForm.action = siteUrl("puzzles.pdf").href;
    find("#print-start", HTMLInputElement).value = String(current());
    choose(printForm, "grade", chosenGrade());
    openDialog("#print-dialog");
  };
  gradeForm.onchange = () => {
    const grade = chosenGrade();
    remember("puzzle-grade", grade);
    progress.showTally(grade);
    if (grade && grade !== solving.puzzle?.grade) open(progress.after(current(), grade));
  };

  history.replaceState(first, "");
  addEventListener("popstate", ({ state }) => open(Number(state) || first, false));
  choose(gradeForm, "grade", recall("puzzle-grade", ""));
  open(first, false);
  keepFresh(() => catchUpWithDate().catch(() => {}));
}

const openedOn = today();
persist(
  () => fetchList(openedOn),
  (failures) => failures < 5,
).then((list) => start(list, openedOn), complain);
