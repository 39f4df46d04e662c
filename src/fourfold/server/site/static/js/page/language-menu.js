// Changes the site's language. Loaded when one is picked.

import { request } from "./api.js";

/** @param {string} language */
export async function changeLanguage(language) {
  await request("language", { body: { language } });
  await request("api/notices/language", { body: {} }).catch(() => {});
  navigator.serviceWorker?.controller?.postMessage("language");
  location.reload();
}
