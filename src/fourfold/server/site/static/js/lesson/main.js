// The lesson: chapters of one or two moves, which the learner makes.

import "../page/header.js";
import { Exercise } from "../board/exercise.js";
import { drawThreats, fetchThreats, listThreats } from "../board/threats.js";
import { find, set } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { playSound } from "../page/sound.js";
import { recall, remember } from "../page/storage.js";
import { complain } from "../page/voice.js";

/** @import { Wait } from "../board/exercise.js" */

/** Long enough to see what a pop has done, before the reply. */
const PAUSE_MS = 1200;

/** @type {Api.Lesson} */
const { rules, chapters } = JSON.parse(find("main").dataset.lesson ?? "");
const entries = [...find("#chapters").querySelectorAll("button")];
const exercise = new Exercise({ play, drawn: (position) => showThreats(position).catch(complain) });

/** Where the learner is: a chapter, one of its tasks, and the plies that led to that. */
let at = { chapter: 0, task: 0, plies: 0 };
/** @type {Api.Position | null} */
let onView = null;

/** @returns {number[]} */
const finished = () => recall(`lesson.${rules}`, []);

/** @param {number} chapter */
function open(chapter) {
  return exercise.run(async (wait) => {
    await exercise.begin(rules, chapters[chapter].moves, wait);
    at = { chapter, task: 0, plies: 0 };
    history.replaceState(null, "", `#${chapter + 1}`);
    await ask();
  });
}

function ask() {
  const { title, tasks } = chapters[at.chapter];
  exercise.takeBackTo(at.plies);
  exercise.say(title, tasks[at.task].ask);
  exercise.offer(["#reveal"]);
  listChapters();
  return exercise.rest(true);
}

/** @param {string} move @param {Wait} wait */
async function play(move, wait) {
  const { tasks, headline, moral } = chapters[at.chapter];
  const task = tasks[at.task];
  await exercise.playOut(move === task.move ? [move, ...task.reply] : [move], wait, PAUSE_MS);
  if (move !== task.move) {
    exercise.say(t("Not that one"), task.hint, "bad");
    exercise.offer(["#retry", "#reveal"], "#retry");
  } else if (at.task + 1 < tasks.length) {
    at = { ...at, task: at.task + 1, plies: exercise.played.length };
    return ask();
  } else {
    remember(`lesson.${rules}`, [...new Set([...finished(), at.chapter])]);
    const onward = at.chapter + 1 < chapters.length ? "#next" : "#practise";
    exercise.say(headline, moral, "good");
    exercise.offer(["#restart", onward], onward);
    listChapters();
    playSound("end");
  }
  await exercise.rest(false);
}

function listChapters() {
  find("#place").textContent = t("{number} of {total}", {
    number: at.chapter + 1,
    total: chapters.length,
  });
  entries.forEach((entry, chapter) => {
    const done = finished().includes(chapter);
    set(entry, { class: done && "done", "aria-current": chapter === at.chapter && "step" });
    entry.lastElementChild?.replaceChildren(done ? ` ${tc("a chapter", "(done)")}` : "");
  });
}

/** @param {Api.Position} position */
async function showThreats(position) {
  onView = position;
  const wanted = chapters[at.chapter].shows_threats && !position.outcome;
  const threats = wanted ? await fetchThreats(position) : null;
  const { layout, notes } = exercise.board;
  if (onView !== position || !layout) return;
  notes.replaceChildren(...(threats ? drawThreats(layout, threats) : []));
  find("#threat-list").replaceChildren(...(threats ? listThreats(layout, threats) : []));
}

/** The chapter in the address; or else the first that isn't finished. */
function wantedChapter() {
  const linked = Number(location.hash.slice(1)) - 1;
  if (linked in chapters) return linked;
  return [...chapters.keys()].find((chapter) => !finished().includes(chapter)) ?? 0;
}

/** @param {number} chapter */
const turnTo = (chapter) => open(chapter).then(() => exercise.focus());

entries.forEach((entry, chapter) => (entry.onclick = () => turnTo(chapter)));
find("#next").onclick = () => turnTo(at.chapter + 1);
find("#restart").onclick = () => turnTo(at.chapter);
find("#retry").onclick = () => exercise.run(ask).then(() => exercise.focus());
find("#reveal").onclick = () =>
  exercise.run(async (wait) => {
    exercise.takeBackTo(at.plies);
    await wait(exercise.rest(false));
    await play(chapters[at.chapter].tasks[at.task].move, wait);
  });
addEventListener("hashchange", () => open(wantedChapter()));
open(wantedChapter());
