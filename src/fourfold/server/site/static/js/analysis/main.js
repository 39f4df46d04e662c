// The analysis page: follows its address, and wires its buttons to the study.

import "../page/header.js";
import { DEFAULT_RULES, gameUrl, request, unloaded } from "../page/api.js";
import { find } from "../page/dom.js";
import { t } from "../page/language.js";
import { OpenBox } from "../page/open-box.js";
import { download, saveRecord } from "../page/records.js";
import { openRulesMenu } from "../page/rules-menu.js";
import { shareLink } from "../page/sharing.js";
import { complain, notify, onPress } from "../page/voice.js";
import { readAddress } from "./address.js";
import { Study } from "./study.js";

/** @import { GameLine } from "../page/api.js" */

const study = new Study();
const openBox = new OpenBox((record) => study.open(record, { record, push: true }));
/** @type {import("./editor.js").Editor | undefined} */
let editor;

/**
 * As much of a game as is legal: its first moves, or failing that the empty board.
 * @param {GameLine} game
 * @returns {Promise<Api.Position>}
 */
function legalPart(game) {
  const ask = (/** @type {GameLine} */ line) =>
    request(gameUrl("api/position", line, { lenient: "true" }));
  return ask(game).catch(() => ask({ rules: game.rules, moves: [] }));
}

async function followAddress() {
  /** @type {GameLine} */
  let game = { rules: DEFAULT_RULES, moves: [] };
  try {
    const { ply, ...named } = await readAddress();
    game = named.game;
    await study.open(game, { ...named, ...history.state, ply });
  } catch (error) {
    const rest = await legalPart(game).catch(() => ({ rules: DEFAULT_RULES, moves: [] }));
    await study.open(rest).catch(() => {});
    complain(error);
  }
}

/** @param {string} rules */
async function changeGame(rules) {
  const { start, moves } = study.record;
  const kept = await legalPart({ rules, start, moves });
  await study.open(kept, { push: true });
  if (kept.moves.length < moves.length || (start && !kept.start))
    notify(t("Not all of that fits this game. Go back to see it again."));
}

/** @param {string} selector @param {(position: Api.Position) => unknown} job */
const onPosition = (selector, job) =>
  onPress(selector, () => study.position && job(study.position));

onPosition("#fill", () => study.fill());
onPosition("#start-review", () => {
  const reviewing = study.reviewLine();
  find("#review").focus();
  return reviewing;
});
onPosition("#clear", ({ rules }) => study.open({ rules, moves: [] }, { push: true }));
onPosition("#rules-button", ({ rules }) => openRulesMenu(rules, changeGame));
onPosition("#open-record", ({ rules }) => openBox.open(rules));
onPosition("#edit", async (position) => {
  const { Editor } = await import("./editor.js").catch(unloaded);
  editor ??= new Editor((game) => study.open(game, { push: true }));
  await editor.open(position);
});
onPosition("#save-record", () => {
  const file = study.review?.record;
  return file ? download(file) : saveRecord(study.record);
});
onPosition("#share-position", () =>
  shareLink(
    t("Link to this position"),
    study.review
      ? t("It opens this board, with the moves before and after it and the review.")
      : t("It opens this board, with the moves before and after it."),
    new URL(location.href),
  ),
);

addEventListener("popstate", followAddress);
await followAddress();
