// The profile page's choices of push and mail, and the links that mail leads back with.

import { request } from "../page/api.js";
import { find } from "../page/dom.js";
import { t } from "../page/language.js";
import { choosePush, mayPush, pushedKinds } from "../page/push.js";
import { complain, notify, onPress } from "../page/voice.js";
import { onSubmit } from "./forms.js";

/** @import { Kinds } from "../page/push.js" */

/** @param {string} channel */
const boxes = (channel) => [...find(`#${channel}-kinds`).querySelectorAll("input")];

/** @param {string} channel @param {string[]} kinds */
const tick = (channel, kinds) =>
  boxes(channel).forEach((box) => (box.checked = kinds.includes(box.value)));

/** @param {string} channel */
const ticked = (channel) =>
  /** @type {Kinds} */ (boxes(channel).flatMap((box) => (box.checked ? [box.value] : [])));

/** @param {Api.NoticeChoices} choices */
function showMail({ mail }) {
  find("#mail-kinds").hidden = !mail?.confirmed;
  find("#address-form [name=address]", HTMLInputElement).value = mail?.address ?? "";
  find("#address-form [name=password]", HTMLInputElement).value = "";
  find("#unconfirmed").hidden = !mail || mail.confirmed;
  tick("mail", mail?.kinds ?? []);
}

async function setUpPush() {
  find("#push-kinds").hidden = !mayPush();
  find("#no-push").hidden = mayPush();
  const show = async () => tick("push", await pushedKinds());
  find("#push-kinds").onchange = () =>
    choosePush(ticked("push")).catch((error) => (complain(error), show()));
  await show();
}

/** A link's secret is after "#", so that no proxy's log has it. */
async function setUpMail() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [confirming, resetting] = [link.get("confirm"), link.get("reset")];
  history.replaceState(null, "", location.pathname);
  find("#reset-form").hidden = !resetting;
  onSubmit("#reset-form", async ({ password }) => {
    await request("api/reset", { body: { token: resetting, password } });
    location.reload();
  });
  onPress("#forgotten", async () => {
    const name = find("#sign-in-form [name=name]", HTMLInputElement);
    if (!name.reportValidity()) return;
    await request("api/forgotten", { body: { name: name.value } });
    notify(t("If that profile has a confirmed address, a link is on its way there."));
  });
  onSubmit("#address-form", async ({ address, password }) =>
    showMail(await request("api/mail/address", { body: { address, password } })),
  );
  find("#mail-kinds").onchange = () =>
    request("api/mail", { body: { kinds: ticked("mail") } }).catch(complain);
  if (confirming)
    await request("api/mail/confirm", { body: { token: confirming } }).then(
      () => notify(t("Your address is confirmed. Choose what you want by mail.")),
      complain,
    );
  showMail(await request("api/notices"));
}

/** @param {Api.OwnProfile} profile */
export function setUpNotices({ kind, banned }) {
  if ("push" in document.body.dataset && kind && !banned) setUpPush().catch(complain);
  if (!document.getElementById("address-form")) return;
  setUpMail().catch(complain);
  addEventListener("hashchange", () => setUpMail().catch(complain));
}
