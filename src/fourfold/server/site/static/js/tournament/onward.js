// On the playing page: the way back to a game's tournament, and on to the next game.

import { siteUrl } from "../page/api.js";

export class Onward {
  /** @type {import("../play/scene.js").Matter | undefined} */
  matter;
  /** @type {Partial<import("../play/scene.js").Status> | undefined} */
  status;

  /** @param {string} tournament @param {string | null} _secret @param {() => void} _change */
  constructor(tournament, _secret, _change) {
    this.link = siteUrl(`tournament/${tournament}`);
  }

  /** @param {Api.Snapshot} _room */
  notice(_room) {}

  close() {}
}
