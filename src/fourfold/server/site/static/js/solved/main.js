// The page of what is proven: each proof can be played against.

import "../page/header.js";
import { openRoom, sitDown } from "../page/seating.js";
import { onPress } from "../page/voice.js";

for (const button of document.querySelectorAll("[data-beat]")) {
  const rules = button.getAttribute("data-beat");
  onPress(`[data-beat="${rules}"]`, async () =>
    sitDown(await openRoom({ rules, opponent: "best", side: "second" })),
  );
}
