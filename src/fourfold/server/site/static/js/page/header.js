// The header of every page.

import "./app.js";
import "./second-tap.js";
import { unloaded } from "./api.js";
import { find, showCount } from "./dom.js";
import { tn } from "./language.js";
import { adoptSeats, fetchRooms } from "./seats.js";
import { recall, remember } from "./storage.js";
import { keepFresh } from "./time.js";
import { complain, onPress } from "./voice.js";

// Pages change their own address, which would bend relative links.
for (const link of document.querySelectorAll("a")) link.setAttribute("href", link.href);
for (const image of document.querySelectorAll("img")) image.setAttribute("src", image.src);
for (const link of document.querySelectorAll("link"))
  if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);

const sound = find("#sound");
sound.ariaPressed = String(recall("sound", true));
sound.addEventListener("click", () => {
  remember("sound", !recall("sound", true));
  sound.ariaPressed = String(recall("sound", true));
});

onPress("#your-games", async () => {
  const { openYourGames } = await import("./your-games.js").catch(unloaded);
  await openYourGames();
});

for (const menu of document.querySelectorAll("select"))
  if (menu.closest(".language"))
    menu.onchange = () =>
      import("./language-menu.js")
        .catch(unloaded)
        .then(({ changeLanguage }) => changeLanguage(menu.value))
        .catch(complain);

adoptSeats().catch(() => {}); // the next page tries again
try {
  const seek = JSON.parse(sessionStorage.getItem("fourfold.seek") ?? "null");
  if (seek) import("./seeking.js").then(({ keepSeeking }) => keepSeeking(seek));
} catch {
  // Storage is blocked, so no earlier page can have left one.
}

keepFresh(async () => {
  const waiting = (await fetchRooms().catch(() => null))?.filter((game) => game.waits_for_you);
  if (!waiting) return;
  navigator.setAppBadge?.(waiting.length).catch(() => {});
  const { length } = waiting.filter(({ room }) => !location.pathname.endsWith(room));
  showCount(
    "#games-badge",
    length,
    tn("{count} game waits for you", "{count} games wait for you", length),
  );
});
