// What a room adds for those who come back: ratings, their next game, and the offer of a profile.

import { request, siteUrl } from "../page/api.js";
import { changeText, ownProfile, ratingText } from "../page/profile.js";
import { fetchRooms, waitsForYou } from "../page/seats.js";
import { recall, remember } from "../page/storage.js";
import { pause } from "../page/time.js";
import { PLAYERS } from "../page/words.js";

/** @import { Action, Matter } from "./scene.js" */

const RATING_TRIES = 5; // a game is rated a moment after it ends

export class Regulars {
  /** As shown beside each name. @type {Record<string, string>} */
  ratings = {};
  /** Another game in which it is your turn. @type {Action | undefined} */
  next;
  /** @type {Matter | undefined} */
  offer;
  #asked = { ratings: "", next: "" };
  #change;

  /** @param {() => void} change called when there is more to show */
  constructor(change) {
    this.#change = change;
  }

  /** None of this is worth a complaint if it fails. @param {Api.Snapshot} room */
  notice(room) {
    const { round, game, version, seat, status, turn, clock } = room;
    const daily = Boolean(clock && "days" in clock.control);
    /** @type {(kind: "ratings" | "next", key: string, job: () => Promise<void>) => void} */
    const once = (kind, key, job) => {
      if (this.#asked[kind] === key) return;
      this.#asked[kind] = key;
      job().then(this.#change, () => {});
    };
    if (room.rated && status !== "waiting")
      once("ratings", `${round} ${game}`, () => this.#fetchRatings(room));
    if (!seat || room.tournament || room.first?.computer || room.second?.computer) return;
    const idle = status === "over" || (daily && status === "playing" && turn !== seat);
    if (!idle) this.next = this.offer = undefined;
    once("next", `${version} ${status}`, async () => {
      if (idle) await Promise.all([daily && this.#findNext(room), this.#considerOffer(room)]);
    });
  }

  /** @param {Api.Snapshot} room */
  async #fetchRatings(room) {
    for (const name of PLAYERS.map((player) => room[player]?.name ?? "")) {
      const path = `api/profiles/${encodeURIComponent(name)}`;
      let change;
      for (let tries = 0; room.game && !change && tries < RATING_TRIES; tries++) {
        await pause(tries * 300);
        /** @type {Api.RatingChange[]} */
        const changes = await request(`${path}/ratings/${room.rules}`);
        change = changes.find(({ game }) => game === room.game);
      }
      /** @type {Api.PublicProfile} */
      const { ratings } = await request(path);
      const rating = ratingText(ratings[room.rules]);
      this.ratings[name] = change ? `${rating} ${changeText(change.change)}` : rating;
    }
  }

  /** @param {Api.Snapshot} room */
  async #findNext({ room }) {
    const game = (await fetchRooms()).find((each) => each.room !== room && waitsForYou(each));
    this.next = game && { label: "Next game", link: siteUrl(`room/${game.room}`), primary: true };
  }

  /** @param {Api.Snapshot} room */
  async #considerOffer({ status }) {
    const open = "signUp" in document.body.dataset;
    if (!open || recall("offered-profile", false) || (await ownProfile()).kind !== "guest") return;
    const dismiss = () => {
      remember("offered-profile", true);
      this.offer = undefined;
      this.#change();
    };
    this.offer = {
      kind: "profile",
      text:
        status === "over"
          ? "With a name, you have your games on any device, and a rating."
          : "With a name, you can play on from any device.",
      actions: [
        { label: "Take a name", link: siteUrl("profile") },
        { label: "No, thanks", run: dismiss },
      ],
    };
  }
}
