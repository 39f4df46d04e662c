// The visitor's profile, which hangs on a cookie that scripts cannot read.

import { request, siteUrl } from "./api.js";
import { html } from "./dom.js";
import { t } from "./language.js";

/** @type {Promise<Api.OwnProfile> | undefined} */
let known;

/**
 * Asked once a page, but for a newcomer, whom a first game may make a guest at any moment.
 * @returns {Promise<Api.OwnProfile>}
 */
export async function ownProfile() {
  const profile = await (known ??= request("api/me").catch(() => ({ kind: null })));
  if (!profile.kind) known = undefined;
  return profile;
}

/** @param {string} name */
export const profileUrl = (name) => siteUrl(`profile/${encodeURIComponent(name)}`);

/**
 * A player's name: a link if it is a profile's, and labelled if it is a bot's.
 * @param {string} name
 * @param {Api.Occupant["kind"]} [kind]
 */
export function nameTag(name, kind = "guest") {
  const text = html("bdi", {}, name);
  if (kind === "guest") return text;
  const label = kind === "bot" && html("span", { class: "tag bot" }, t("Bot"));
  return html("a", { href: profileUrl(name).href, class: "profile-link" }, text, label);
}

/** "1662?" while it is provisional. @param {Api.GameRating} [rating] */
export const ratingText = (rating) =>
  rating ? `${Math.round(rating.rating)}${rating.provisional ? "?" : ""}` : "1500?";

/** @param {number} change */
export const changeText = (change) => `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;
