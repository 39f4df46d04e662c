// Entering a tournament by its code.

import { request, siteUrl } from "../page/api.js";

const CODE_LENGTH = 5;

/** @param {string} typed */
export const isTournamentCode = (typed) =>
  typed.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "").length === CODE_LENGTH;

/** @param {string} code @returns {Promise<string>} */
export const introduce = async (code) =>
  (await request(`api/tournaments/invitations/${code}`)).name;

/** @param {string} code @param {string} name */
export async function enterTournament(code, name) {
  const { tournament } = await request("api/tournaments/join", { body: { code, name } });
  location.assign(siteUrl(`tournament/${tournament}`));
}
