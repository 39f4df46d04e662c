// This device's push subscription.

import { request } from "./api.js";
import { t } from "./language.js";

/** @typedef {NonNullable<Api.ChoosePush["kinds"]>} Kinds */

/** Whether the site sends push, and this browser could get it. */
export const mayPush = () =>
  "push" in document.body.dataset &&
  "PushManager" in window &&
  "serviceWorker" in navigator &&
  Notification.permission !== "denied";

export async function subscription() {
  const registration = mayPush() && (await navigator.serviceWorker.getRegistration());
  return registration ? registration.pushManager.getSubscription() : null;
}

/**
 * What this device is told. Asking also ties its subscription to the present sign-in.
 * @returns {Promise<Kinds>}
 */
export async function pushedKinds() {
  const known = await subscription();
  return known ? request("api/push", { body: { subscription: known } }) : [];
}

/** Call it from a press: the browser asks the visitor's leave. @param {Kinds | null} kinds null for all */
export async function choosePush(kinds) {
  if (kinds?.length === 0) return stopPush();
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error(t("Your browser does not allow this site's notifications."));
  /** @type {Api.NoticeChoices} */
  const { push_key } = await request("api/notices");
  const { pushManager } = await navigator.serviceWorker.ready;
  const made = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: push_key,
  });
  await request("api/push", { body: { subscription: made, kinds } });
}

export async function stopPush() {
  const known = await subscription();
  if (!known) return;
  await request("api/push", { body: { subscription: known, kinds: [] } }).catch(() => {});
  await known.unsubscribe();
}
