// A question to the engine, whose answer comes as a stream of events.

import { Refused, Unreachable, siteUrl } from "./api.js";

// The server repeats itself every few seconds, so a longer silence is a lost connection.
const SILENCE_MS = 20_000;

/**
 * Resolves when the stream has ended, or `signal` has stopped it. That stops the search too.
 * @template Event
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(event: Event | Api.Waiting) => void} listen
 */
export async function ask(path, body, signal, listen) {
  try {
    for await (const event of events(path, body, signal)) {
      if (signal.aborted) return;
      if (event.type === "failed") throw new Refused(event, 503);
      listen(event);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** @param {string} path @param {object} body @param {AbortSignal} signal */
async function* events(path, body, signal) {
  const ending = new AbortController();
  const end = () => ending.abort();
  let silence = setTimeout(end, SILENCE_MS);
  signal.addEventListener("abort", end);
  try {
    signal.throwIfAborted();
    const response = await fetch(siteUrl(path), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: ending.signal,
    });
    if (!response.ok || !response.body) throw new Refused(await response.json(), response.status);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", part; !(part = await reader.read()).done;) {
      clearTimeout(silence);
      silence = setTimeout(end, SILENCE_MS);
      const whole = (rest + part.value).split("\n\n");
      rest = whole.pop() ?? "";
      for (const event of whole) yield JSON.parse(event.slice("data:".length));
    }
  } catch (error) {
    throw error instanceof Refused ? error : new Unreachable();
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", end);
  }
}
