// Keeps an open page in step with the site: its service worker, and its scripts after an upgrade.

import { request, siteUrl } from "./api.js";
import { keepFresh } from "./time.js";

// This file is at static/VERSION/js/page/.
const VERSION = import.meta.url.split("/").at(-4);
const SETTLING_MS = 5000;

// Plain HTTP has no service workers, and the site works without.
navigator.serviceWorker?.register(siteUrl("service-worker.js")).catch(() => {});

/** Games, unsent moves and analysis survive a reload. What is being typed wouldn't. */
const isIdle = () =>
  !document.querySelector("dialog[open]") &&
  [
    ...document.querySelectorAll("input:not([type], [readonly], [name=player]), [type=password]"),
  ].every((field) => !(field instanceof HTMLInputElement && field.value && field.offsetWidth));

const loaded = performance.now();
keepFresh(async () => {
  if (performance.now() - loaded < SETTLING_MS) return;
  const current = await request("version").catch(() => VERSION);
  if (current !== VERSION && isIdle()) location.reload();
});
