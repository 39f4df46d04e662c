// What a room adds for those who come back: ratings, their next game, and offers to be told or named.

import { request, siteUrl } from "../page/api.js";
import { t } from "../page/language.js";
import { changeText, ownProfile, ratingText } from "../page/profile.js";
import { choosePush, mayPush, subscription } from "../page/push.js";
import { fetchRooms } from "../page/seats.js";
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
    const waiting = (await fetchRooms()).filter((each) => each.waits_for_you && !each.challenge);
    const game = waiting.find((each) => each.room !== room);
    this.next = game && {
      label: t("Next game"),
      link: siteUrl(`room/${game.room}`),
      primary: true,
    };
  }

  /** Each is offered until it is taken or turned down once. @param {Api.Snapshot} room */
  async #considerOffer({ status }) {
    /** @param {string} key */
    const settle = (key) => {
      remember(key, true);
      this.offer = undefined;
      this.#change();
    };
    const no = (/** @type {string} */ key) => ({ label: t("No, thanks"), run: () => settle(key) });
    const mayTell = status === "playing" && mayPush() && !recall("offered-push", false);
    if (mayTell && !(await subscription())) {
      const run = () => choosePush(null).then(() => settle("offered-push"));
      const text = t("Shall this device tell you when it is your turn?");
      this.offer = {
        kind: "push",
        text,
        actions: [{ label: t("Tell me"), run }, no("offered-push")],
      };
      return;
    }
    const open = "signUp" in document.body.dataset && !recall("offered-profile", false);
    if (!open || (await ownProfile()).kind !== "guest") return;
    this.offer = {
      kind: "profile",
      text:
        status === "over"
          ? t("With a name, you have your games on any device, and a rating.")
          : t("With a name, you can play on from any device."),
      actions: [{ label: t("Take a name"), link: siteUrl("profile") }, no("offered-profile")],
    };
  }
}
