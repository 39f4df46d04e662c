// The players' chat.

import { find, html } from "../page/dom.js";
import { recall, remember } from "../page/storage.js";
import { announce, complain, notify } from "../page/voice.js";

let shown = { room: "", key: "", newest: 0 };

/**
 * @param {Api.Snapshot} room
 * @param {import("./connection.js").Connection["send"]} send
 */
export function showChat(room, send) {
  const chat = find("#chat");
  chat.hidden =
    !room.seat ||
    !room.first ||
    !room.second ||
    Boolean(room.first.computer || room.second.computer);
  if (chat.hidden) return;
  const muted = recall("muted", "") === room.room;
  showLines(room, muted);

  const mute = find("#mute");
  mute.textContent = muted ? "Unmute" : "Mute";
  mute.onclick = () => {
    remember("muted", muted ? "" : room.room);
    showChat(room, send);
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
    if (!text.trim()) return;
    field.value = "";
    send({ type: "chat", text }).catch((error) => {
      field.value = `${text} ${field.value}`.trim();
      complain(error);
    });
  };
}

/** On a phone the chat lies below the board, often out of sight. */
const inView = () => find("#chat-lines").getBoundingClientRect().bottom <= innerHeight;

/** @param {Api.Snapshot} room @param {boolean} muted */
function showLines({ room, chat }, muted) {
  const newest = chat.at(-1)?.number ?? 0;
  const key = `${room} ${chat.length} ${newest} ${muted}`;
  if (key === shown.key) return;
  const lines = chat.filter((line) => line.mine || !muted);
  for (const { mine, number, text } of shown.room === room ? lines : []) {
    if (!mine && number > shown.newest)
      (inView() ? announce : notify)(`Your opponent says: ${text}`);
  }
  shown = { room, key, newest };
  const list = find("#chat-lines");
  list.replaceChildren(
    ...lines.map(({ mine, text }) =>
      html(
        "li",
        { class: mine ? "mine" : "theirs" },
        html("span", { class: "unseen" }, mine ? "You: " : "Opponent: "),
        html("bdi", {}, text),
      ),
    ),
  );
  list.scrollTop = list.scrollHeight;
}
