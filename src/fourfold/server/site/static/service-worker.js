// Shows pushes, and one page when there is no network. It keeps no script, so none can go stale.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const CACHE = `${ROOT} {VERSION}`;
const OFFLINE = `${ROOT}offline`;
const STYLES = ["base", "article"].map((name) => `${ROOT}static/{VERSION}/css/${name}.css`);

const keepOfflinePage = async () => (await caches.open(CACHE)).addAll([OFFLINE, ...STYLES]);

worker.addEventListener("install", (event) => {
  event.waitUntil(keepOfflinePage().then(() => worker.skipWaiting()));
});

// A page says so when what the offline page shows has changed, such as the language.
worker.addEventListener("message", (event) => event.waitUntil(keepOfflinePage()));

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys())
    if (name.startsWith(`${ROOT} `) && name !== CACHE) await caches.delete(name);
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

worker.addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(navigate(event));
  else if (STYLES.includes(url))
    event.respondWith(caches.match(url).then((kept) => kept ?? fetch(event.request)));
});

/** @param {FetchEvent} event */
async function navigate({ preloadResponse, request }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    const kept = await caches.match(OFFLINE, { ignoreVary: true });
    if (!kept) return Response.error();
    // It stands at the address that was asked for, so its relative links need their base.
    const text = (await kept.text()).replace("<head>", `<head><base href="${ROOT}">`);
    return new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
}

worker.addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data?.json() ?? {};
  const icon = `${ROOT}icons/192.png`;
  event.waitUntil(
    Promise.all([
      worker.registration.showNotification(title, { body, tag, icon, data: path }),
      countWaitingGames().catch(() => {}),
    ]),
  );
});

async function countWaitingGames() {
  const answer = await fetch(`${ROOT}api/games`);
  /** @type {Api.GameSummary[]} */
  const games = await answer.json();
  await navigator.setAppBadge?.(games.filter((game) => game.waits_for_you).length);
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(ROOT + event.notification.data));
});

/** @param {string} url */
async function show(url) {
  const open = (await worker.clients.matchAll({ type: "window" })).find((tab) => tab.url === url);
  await (open ? open.focus() : worker.clients.openWindow(url));
}
