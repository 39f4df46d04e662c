// Your own profile: taking a name or signing in, and then its settings.

import "../page/header.js";
import { request } from "../page/api.js";
import { button, find, html } from "../page/dom.js";
import { LANGUAGE, t, tn } from "../page/language.js";
import { ownProfile, profileUrl } from "../page/profile.js";
import { stopPush } from "../page/push.js";
import { download } from "../page/records.js";
import { adoptSeats } from "../page/seats.js";
import { forgetPerson } from "../page/storage.js";
import { complain, notify, onPress } from "../page/voice.js";
import { onSubmit } from "./forms.js";
import { setUpNotices } from "./notices.js";

/** @param {Api.OwnProfile} profile */
function show({ kind, name, banned, silenced, holiday_seconds = 0, holiday_days = 0 }) {
  // A part with `data-for` shows to those kinds of visitor.
  for (const part of document.querySelectorAll("[data-for]")) {
    const kinds = part.getAttribute("data-for")?.split(" ") ?? [];
    part.toggleAttribute("hidden", !kinds.includes(name ? "named" : (kind ?? "newcomer")));
  }
  find("#banned").hidden = !banned;
  find("#silenced").hidden = !silenced;
  if (!name) return;
  find("#own-name").textContent = name;
  find("#own-page", HTMLAnchorElement).href = profileUrl(name).href;
  for (const field of document.querySelectorAll("[data-own-name]"))
    field.setAttribute("value", name);
  const until = new Date(Date.now() + 1000 * holiday_seconds);
  const end = until.toLocaleString(LANGUAGE, { dateStyle: "medium", timeStyle: "short" });
  find("#holiday-until").textContent = holiday_seconds
    ? t("You are on holiday until {date}.", { date: end })
    : "";
  find("#holiday-left").textContent = tn(
    "You have {count} day of holiday left this year.",
    "You have {count} days of holiday left this year.",
    holiday_days,
  );
  find("#holiday-form").hidden = holiday_seconds > 0;
  find("#holiday-end").hidden = !holiday_seconds;
}

/** @param {Api.Blocked[]} blocked */
function showBlocked(blocked) {
  const unblock = (/** @type {number} */ id) =>
    request("api/blocks/remove", { body: { id } }).then(showBlocked, complain);
  find("#blocks").hidden = !blocked.length;
  find("#blocked").replaceChildren(
    ...blocked.map(({ id, name }) =>
      html(
        "li",
        { class: "listed" },
        html("bdi", {}, name || t("A guest")),
        button(t("Unblock"), () => unblock(id)),
      ),
    ),
  );
}

/** @param {string} path @param {object} body */
async function enter(path, body) {
  await adoptSeats();
  await request(path, { body });
  location.reload();
}

/** The next person at this device must find none of the games. @param {string} path @param {object} body */
async function leave(path, body) {
  await adoptSeats().catch(() => {});
  await request(path, { body });
  forgetPerson();
  await stopPush().catch(() => {});
  location.reload();
}

const holiday = async (/** @type {number} */ days) =>
  show(await request("api/holiday", { body: { days } }));

if (document.getElementById("sign-up-form"))
  onSubmit("#sign-up-form", (fields) => enter("api/profiles", fields));
onSubmit("#sign-in-form", (fields) => enter("api/sign-in", fields));
onSubmit("#holiday-form", ({ days }) => holiday(Number(days)));
onPress("#holiday-end", () => holiday(0));
onSubmit("#password-form", async ({ password, new_password }) => {
  await request("api/password", { body: { password, new_password } });
  find("#password-form", HTMLFormElement).reset();
  setUpNotices(await ownProfile()); // push hangs on the sign-in, which is new
  notify(t("Your password is changed, and your other devices are signed out."));
});
onPress("#sign-out", () => leave("api/sign-out", {}));
onPress("#export", async () =>
  download({ name: "fourfold-profile.json", text: await request("api/export", { text: true }) }),
);
onSubmit("#erase-form", ({ password }) => leave("api/erase", { password }));

const profile = await ownProfile();
show(profile);
setUpNotices(profile);
if (profile.kind && !profile.banned) showBlocked(await request("api/blocks"));
