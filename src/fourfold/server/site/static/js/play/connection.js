// Keeps one room's snapshot current, whatever the network does.
// Snapshots and commands go over a socket. A command that gets no answer there is repeated by
// HTTP, which is harmless as it keeps its id. Commands go one at a time, so that they keep their order.

import { Refused, backoff, persist, randomId, request, siteUrl } from "../page/api.js";
import { t } from "../page/language.js";
import { notify, reasonOf } from "../page/voice.js";
import { forgetUnsent, keepUnsent, unsentBy } from "./unsent.js";

/** @import { Command, Order } from "./unsent.js" */

// Heartbeats come every 5 s.
const SILENCE_MS = 13_000;
const ANSWER_MS = 1500;
const RESTING_MS = 30_000;

export class Connection {
  /** @type {Api.Snapshot | null} */
  snapshot = null;
  online = true;
  /** When the snapshot came, and when anything last did, by `performance.now()`. */
  receivedAt = 0;
  lastHeard = 0;
  /** The commands that the server hasn't answered, oldest first. @type {Command[]} */
  unsent = [];
  #overdue = false;
  #sending = Promise.resolve();
  #room;
  #path;
  #secret;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #closing = new AbortController();
  /** @type {Map<string, (answer?: Api.SnapshotMessage | Api.RefusalMessage) => void>} by id */
  #unanswered = new Map();

  /**
   * @param {string} room
   * @param {string | null} secret
   * @param {{change: () => void, gone: (refusal: Refused) => void}} listener
   */
  constructor(room, secret, listener) {
    this.#room = room;
    this.#path = `api/rooms/${encodeURIComponent(room)}`;
    this.#secret = secret;
    this.#listener = listener;
  }

  /** Whether the unsent commands are more than a moment from their answers. */
  get delayed() {
    return this.#overdue || !this.online;
  }

  /** Resolves with the first snapshot. It keeps listening, and sends what an earlier page couldn't. */
  async open() {
    const { signal } = this.#closing;
    this.#take(
      await persist(
        () => this.#fetch(),
        () => !signal.aborted,
      ),
    );
    if (signal.aborted) return;
    const wake = () => {
      if (document.hidden) return void (this.#mayRest() && this.#rest());
      if (this.#socket?.readyState !== WebSocket.OPEN) this.#connect();
      this.#catchUp();
    };
    document.addEventListener("visibilitychange", wake, { signal });
    for (const event of ["online", "pageshow"]) addEventListener(event, wake, { signal });
    addEventListener("offline", () => this.#lost(), { signal });
    this.#connect();
    for (const command of unsentBy(this.#room, this.#secret)) {
      this.#overdue = true;
      this.#enqueue(command).catch((error) =>
        notify(t("What you did while offline was refused. {reason}", { reason: reasonOf(error) })),
      );
    }
  }

  close() {
    this.#closing.abort();
    this.#hangUp();
  }

  /** Resolves when the server has answered, or the connection is closed. @param {Order} order */
  send(order) {
    const command = { id: randomId(), round: this.snapshot?.round, ...order };
    keepUnsent(this.#room, this.#secret, command);
    return this.#enqueue(command);
  }

  /** @param {Command} command */
  #enqueue(command) {
    const { signal } = this.#closing;
    const change = () => signal.aborted || this.#listener.change();
    const overdue = setTimeout(() => {
      this.#overdue = true;
      change();
    }, ANSWER_MS);
    this.unsent = [...this.unsent, command];
    change();
    const sent = this.#sending
      .then(() => this.#deliver(command))
      .finally(() => {
        clearTimeout(overdue);
        this.unsent = this.unsent.filter((other) => other !== command);
        this.#overdue &&= this.unsent.length > 0;
        change();
      });
    this.#sending = sent.catch(() => {});
    return sent;
  }

  /** Sends a command until the server answers it. @param {Command} command */
  async #deliver(command) {
    const { signal } = this.#closing;
    const attempt = async () => {
      signal.throwIfAborted();
      return request(`${this.#path}/commands`, { body: command, secret: this.#secret });
    };
    try {
      const answer = await this.#ask(command);
      if (answer?.type === "refusal") throw new Refused(answer, answer.status);
      if (!answer) this.#take(await persist(attempt, () => !signal.aborted));
      forgetUnsent(command);
    } catch (error) {
      if (error instanceof Refused) forgetUnsent(command);
      if (signal.aborted) return;
      if (error instanceof Refused && error.refusal.snapshot) this.#take(error.refusal.snapshot);
      throw error;
    }
  }

  /**
   * The socket's answer, or nothing if it is closed or slow.
   * @param {{id: string}} command
   * @returns {Promise<Api.SnapshotMessage | Api.RefusalMessage | undefined>}
   */
  async #ask(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(command));
    const answer = await new Promise((settle) => {
      this.#unanswered.set(command.id, settle);
      setTimeout(settle, ANSWER_MS);
    });
    this.#unanswered.delete(command.id);
    return answer;
  }

  /** @returns {Promise<Api.Snapshot>} */
  #fetch() {
    return request(this.#path, { secret: this.#secret });
  }

  async #catchUp() {
    const known = this.snapshot;
    try {
      const current = await this.#fetch();
      // The answer is newer than `known`. A lower revision means that a backup was restored.
      if (this.snapshot === known) this.snapshot = current;
      this.#take(current);
    } catch (error) {
      // Anything else is tried again at the next heartbeat.
      const final = error instanceof Refused && [401, 403, 404].includes(error.status);
      if (!final || this.#closing.signal.aborted) return;
      this.close();
      this.#listener.gone(error);
    }
  }

  /** @param {Api.Snapshot} snapshot */
  #take(snapshot) {
    if (this.#closing.signal.aborted || snapshot.revision < (this.snapshot?.revision ?? 0)) return;
    this.snapshot = snapshot;
    this.receivedAt = this.lastHeard = performance.now();
    this.#listener.change();
  }

  /** A daily game out of sight has no socket, so that the site knows to send a notice. */
  #mayRest() {
    return document.hidden && "days" in (this.snapshot?.clock?.control ?? {});
  }

  #rest() {
    this.#hangUp();
    this.#timer = setTimeout(() => {
      this.#catchUp();
      this.#connect();
    }, RESTING_MS);
  }

  #connect() {
    if (this.#mayRest()) return this.#rest();
    this.#hangUp();
    const url = siteUrl(`${this.#path}/socket`);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => socket.send(JSON.stringify({ secret: this.#secret }));
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => {
      this.#lost();
      // If only the socket is blocked, the game still goes on by asking.
      this.#catchUp();
    };
    this.#expectMessage();
  }

  /** @param {Api.SnapshotMessage | Api.HeartbeatMessage | Api.RefusalMessage} message */
  #hear(message) {
    if (message.type === "refusal") return this.#unanswered.get(message.id ?? "")?.(message);
    if (message.type === "snapshot") this.#unanswered.get(message.ack ?? "")?.(message);
    this.lastHeard = performance.now();
    this.#failures = 0;
    this.#expectMessage();
    if (message.type === "snapshot") this.#take(message.snapshot);
    this.#setOnline(true);
    const { revision } = message.type === "snapshot" ? message.snapshot : message;
    if (revision !== this.snapshot?.revision) this.#catchUp();
  }

  #expectMessage() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #lost() {
    this.#hangUp();
    this.#setOnline(false);
    this.#timer = setTimeout(() => this.#connect(), backoff(this.#failures++));
  }

  #hangUp() {
    clearTimeout(this.#timer);
    for (const settle of this.#unanswered.values()) settle();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    this.#listener.change();
  }
}
