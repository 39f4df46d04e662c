// The header of every page.

import { find } from "./dom.js";
import { recall, remember } from "./storage.js";
import { keepFresh } from "./time.js";
import { openYourGames, refreshBadge } from "./your-games.js";

// Pages change their own address, which would bend relative links.
for (const link of document.querySelectorAll("a")) link.setAttribute("href", link.href);
for (const image of document.querySelectorAll("img")) image.setAttribute("src", image.src);

const sound = find("#sound");
sound.ariaPressed = String(recall("sound", true));
sound.addEventListener("click", () => {
  remember("sound", !recall("sound", true));
  sound.ariaPressed = String(recall("sound", true));
});

find("#your-games").addEventListener("click", openYourGames);
keepFresh(refreshBadge);
