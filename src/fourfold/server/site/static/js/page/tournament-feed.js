// Follows one of a tournament's sockets, whatever the network does.

import { Refused, backoff, request, siteUrl } from "./api.js";

// Heartbeats come every 5 s.
const SILENCE_MS = 13_000;

/**
 * @typedef {object} Listener
 * @property {(snapshot: any) => void} snapshot from the socket
 * @property {(snapshot: Api.TournamentSnapshot) => void} fetched by asking, while the socket is down
 * @property {(refusal: Refused) => void} gone the tournament, or the secret's place in it
 * @property {(online: boolean) => void} [online]
 */

/**
 * @param {"entries" | "tournaments" | "projectors"} kind
 * @param {string} tournament
 * @param {string | null | undefined} secret
 * @param {Listener} listener
 * @returns {() => void} stops it
 */
export function follow(kind, tournament, secret, listener) {
  const stopping = new AbortController();
  const { signal } = stopping;
  /** @type {WebSocket | undefined} */
  let socket;
  let [failures, timer] = [0, 0];

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function stop() {
    stopping.abort();
    hangUp();
  }

  function expectMessage() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function connect() {
    hangUp();
    const url = siteUrl(`api/${kind}/${tournament}/socket`);
    url.protocol = url.protocol.replace("http", "ws");
    const opened = (socket = new WebSocket(url));
    opened.onopen = () => opened.send(JSON.stringify({ secret }));
    opened.onclose = lost;
    opened.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "refusal") return;
      failures = 0;
      expectMessage();
      listener.online?.(true);
      if (message.type === "snapshot") listener.snapshot(message.snapshot);
    };
    expectMessage();
  }

  async function lost() {
    hangUp();
    timer = setTimeout(connect, backoff(failures++));
    try {
      const snapshot = await request(`api/tournaments/${tournament}`, { secret });
      if (!signal.aborted) listener.fetched(snapshot);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refused && [401, 403, 404].includes(error.status)))
        return failures && listener.online?.(false);
      stop();
      listener.gone(error);
    }
  }

  // A phone that has slept may hold a socket that only looks open.
  document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal });
  addEventListener("online", connect, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && connect(), { signal });
  connect();
  return stop;
}
