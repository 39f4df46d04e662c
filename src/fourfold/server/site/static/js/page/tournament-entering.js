// Entering a tournament by its code.

import { Refused, persist, randomId, request } from "./api.js";
import { entries, forgetEntry, pageOf } from "./tournament-entries.js";
import { termsOfTournament, titleOf } from "./tournament-words.js";
import { isolated } from "./words.js";

const CODE_LENGTH = 5;

/** Pressing Join again after a lost answer must get the same entry. @type {Record<string, string>} */
const requestIds = {};

/** A game's code is shorter. @param {string} typed */
export const isTournamentCode = (typed) =>
  typed.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "").length === CODE_LENGTH;

/** @param {string} code @returns {Promise<Api.TournamentSummary>} */
const lookUp = (code) =>
  request(`api/tournaments/invitations/${encodeURIComponent(code.replaceAll("/", ""))}`);

/** A line on what the code leads to. @param {string} code */
export async function introduce(code) {
  const tournament = await lookUp(code);
  return `${isolated(titleOf(tournament))}: ${termsOfTournament(tournament)}`;
}

/** Someone who has entered under this name from this browser is led back. @param {string} code @param {string} name */
export async function enterTournament(code, name) {
  const summary = await lookUp(code);
  const { tournament } = summary;
  const player = name.toLowerCase();
  const earlier = entries().find(
    (entry) => entry.tournament === tournament && entry.player === player,
  );
  const body = { id: (requestIds[`${tournament} ${player}`] ??= randomId()), code, name };
  try {
    /** @type {Api.Entered} */
    const { secret } = await persist(
      () => request("api/tournaments/join", { body }),
      (failures) => failures < 4,
    );
    if (earlier && earlier.secret !== secret) forgetEntry(earlier);
    location.assign(
      pageOf({ tournament, secret, organiser: false, player, title: titleOf(summary) }),
    );
  } catch (error) {
    if (!earlier || !(error instanceof Refused) || error.status !== 409) throw error;
    location.assign(pageOf(earlier));
  }
}
