// The players' chat.

import { find, html, showCount } from "../page/dom.js";
import { t, tn } from "../page/language.js";
import { recall, remember } from "../page/storage.js";
import { announce, complain, notify } from "../page/voice.js";

/** @import { Connection } from "./connection.js" */

const MOST_MUTED = 100;

let shown = { room: "", key: "", newest: 0 };
let [inView, unread] = [false, 0];

// On a phone the chat lies below the board, often out of sight.
new IntersectionObserver(
  (entries) => {
    inView = (entries.at(-1)?.intersectionRatio ?? 0) > 0.8;
    if (inView) countUnread(0);
  },
  { threshold: [0, 0.9] },
).observe(find("#chat-lines"));
find("#to-chat").onclick = () => {
  find("#chat").scrollIntoView({ block: "end" });
  find("#chat-lines").focus({ preventScroll: true });
};

/** The first release kept one room, under "muted". @returns {string[]} */
const mutedRooms = () => recall("muted-rooms", [recall("muted", "")]);

/** @param {Api.Snapshot} room @param {Connection} connection */
export function showChat(room, connection) {
  const { seat, first, second } = room;
  const twoPeople = first && second && !first.computer && !second.computer;
  const absent = !seat || !twoPeople || !room.chat_open;
  find("#chat").hidden = find("#to-chat").hidden = absent;
  if (absent) return;
  const muted = mutedRooms().includes(room.room);
  showLines(room, connection, muted);

  const mute = find("#mute");
  mute.textContent = muted ? t("Unmute") : t("Mute");
  mute.onclick = () => {
    const others = mutedRooms().filter((other) => other !== room.room);
    remember("muted-rooms", (muted ? others : [room.room, ...others]).slice(0, MOST_MUTED));
    showChat(room, connection);
  };

  const field = find("#chat-text", HTMLInputElement);
  field.onkeydown = (event) => {
    // Enter also confirms a word in an input method. Safari marks that only with key code 229.
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229))
      event.preventDefault();
  };
  find("#chat-form").onsubmit = (event) => {
    event.preventDefault();
    const text = field.value;
    const [length, most] = [[...text].length, Number(field.dataset.most)];
    if (!text.trim()) return;
    if (length > most)
      return notify(t("A message has at most {most} characters, not {length}.", { most, length }));
    field.value = "";
    connection.send({ type: "chat", text }).catch((error) => {
      field.value = `${text} ${field.value}`.trim();
      complain(error);
    });
  };
}

/** @param {number} count */
function countUnread(count) {
  unread = count;
  showCount("#chat-badge", count, tn("{count} unread message", "{count} unread messages", count));
}

/** @param {Api.Snapshot} room @param {Connection} connection @param {boolean} muted */
function showLines({ room, chat }, { unsent, delayed }, muted) {
  const newest = chat.at(-1)?.number ?? 0;
  // A line that is answered promptly would only flicker.
  const waiting = delayed ? unsent.filter(({ type }) => type === "chat") : [];
  const key = `${room} ${chat.length} ${newest} ${muted} ${waiting.length}`;
  if (key === shown.key) return;
  if (shown.room !== room) countUnread(0);
  const lines = chat.filter((line) => line.mine || !muted);
  for (const { mine, number, text } of shown.room === room ? lines : []) {
    if (mine || number <= shown.newest) continue;
    (inView ? announce : notify)(t("Your opponent says: {text}", { text }));
    if (!inView) countUnread(unread + 1);
  }
  shown = { room, key, newest };
  const list = find("#chat-lines");
  list.replaceChildren(
    ...lines.map(({ mine, text }) =>
      html(
        "li",
        { class: mine ? "mine" : "theirs" },
        html("span", { class: "unseen" }, mine ? t("You:") : t("Opponent:"), " "),
        html("bdi", {}, text),
      ),
    ),
    ...waiting.map(({ text }) =>
      html(
        "li",
        { class: "mine unsent" },
        html("bdi", {}, text),
        html("small", {}, t("Not sent yet")),
      ),
    ),
  );
  list.scrollTop = list.scrollHeight;
}
