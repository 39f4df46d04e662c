// The analysis page: reads its address, and wires its buttons to the study.

import "../page/header.js";
import { DEFAULT_RULES } from "../page/api.js";
import { find } from "../page/dom.js";
import { finishedGame } from "../page/finished-games.js";
import { download, openRecord, saveRecord } from "../page/records.js";
import { openRulesMenu } from "../page/rules-menu.js";
import { shareLink } from "../page/sharing.js";
import { complain, onPress } from "../page/voice.js";
import { Study } from "./study.js";

const study = new Study();

async function followAddress() {
  const query = new URLSearchParams(location.search);
  const rules = query.get("rules") || DEFAULT_RULES;
  const ply = /^\d+$/.test(query.get("ply") ?? "") ? Number(query.get("ply")) : undefined;
  const [moves, reviewed] = [query.get("moves") ?? "", query.has("review")];
  const record = reviewed ? finishedGame(rules, moves) : undefined;
  try {
    await study.open(rules, [moves], { record, reviewed, ...history.state, ply });
  } catch (error) {
    const startOf = (/** @type {string} */ game) => study.open(game, []);
    await startOf(rules).catch(() => startOf(DEFAULT_RULES).catch(() => {}));
    complain(error);
  }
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
onPosition("#clear", ({ rules }) => study.open(rules, [], { push: true }));
onPosition("#rules-button", ({ rules }) =>
  openRulesMenu(rules, (chosen) => study.open(chosen, [], { push: true })),
);
onPosition("#open-record", ({ rules }) =>
  openRecord(rules, (record) => study.open(record.rules, record.moves, { record, push: true })),
);
onPosition("#save-record", () => {
  const file = study.review?.record;
  return file ? download(file) : saveRecord(study.record);
});
onPosition("#share-position", () =>
  shareLink(
    "Link to this position",
    `It opens this board, with the moves before and after it${study.review ? " and the review" : ""}.`,
    new URL(location.href),
  ),
);

addEventListener("popstate", followAddress);
await followAddress();
