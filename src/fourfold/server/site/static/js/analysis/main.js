// The analysis page: reads its address, and wires its buttons to the study.

import "../page/header.js";
import { find } from "../page/dom.js";
import { openRecord, saveRecord } from "../page/records.js";
import { openRulesMenu } from "../page/rules-menu.js";
import { download, publicUrl, shareLink } from "../page/sharing.js";
import { recall } from "../page/storage.js";
import { complain } from "../page/voice.js";
import { Study } from "./study.js";

const DEFAULT_RULES = "pop-out";

const study = new Study();

async function followAddress() {
  const query = new URLSearchParams(location.search);
  const rules = query.get("rules") || DEFAULT_RULES;
  const ply = /^\d+$/.test(query.get("ply") ?? "") ? Number(query.get("ply")) : undefined;
  // The playing page leaves the game's names and ending here, as they have no place in a link.
  const { record } = recall("studied", /** @type {import("./study.js").Kept} */ ({}));
  const options = {
    record: record ?? undefined,
    reviewed: query.has("review"),
    ...history.state,
    ply,
  };
  try {
    await study.open(rules, [query.get("moves") ?? ""], options);
  } catch (error) {
    const startOf = (/** @type {string} */ game) => study.open(game, []);
    await startOf(rules).catch(() => startOf(DEFAULT_RULES).catch(() => {}));
    complain(error);
  }
}

/** @param {string} selector @param {(position: Api.Position) => unknown} run */
function onPress(selector, run) {
  find(selector).onclick = async () => {
    try {
      if (study.position) await run(study.position);
    } catch (error) {
      complain(error);
    }
  };
}

onPress("#fill", () => study.fill());
onPress("#start-review", () => {
  const reviewing = study.reviewLine();
  find("#review").focus();
  return reviewing;
});
onPress("#clear", ({ rules }) => study.open(rules, [], { push: true }));
onPress("#rules-button", ({ rules }) =>
  openRulesMenu(rules, (chosen) => study.open(chosen, [], { push: true })),
);
onPress("#open-record", ({ rules }) =>
  openRecord(rules, (record) => study.open(record.rules, record.moves, { record, push: true })),
);
onPress("#save-record", () => {
  const file = study.review?.record;
  return file ? download(file.name, file.text) : saveRecord(study.record);
});
onPress("#share-position", () =>
  shareLink(
    "Link to this position",
    `It opens this board, with the moves before and after it${study.review ? " and the review" : ""}.`,
    publicUrl("analysis", Object.fromEntries(new URLSearchParams(location.search))),
  ),
);

addEventListener("popstate", followAddress);
await followAddress();
