// Saving a game as a record.

import { request } from "./api.js";
import { html } from "./dom.js";

/** @param {Api.GameRecord} game */
export async function saveRecord(game) {
  download(await request("api/records/write", { body: game }));
}

/** @param {Api.RecordFile} file */
export function download({ name, text }) {
  const url = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
