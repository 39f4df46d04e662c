// On the playing page: the way back to a game's tournament, and on to the entrant's next game.

import { siteUrl } from "../page/api.js";
import { t, tc } from "../page/language.js";
import { pageOf, roomOf, secretOf } from "../page/tournament-entries.js";
import { follow } from "../page/tournament-feed.js";

/** @import { Matter, Status } from "./scene.js" */

/** How long the end of one's own game stays on view. */
const LINGER_SECONDS = 5;

export class Onward {
  /** @type {Matter | undefined} */
  matter;
  /** @type {Partial<Status> | undefined} */
  status;
  link;
  #tournament;
  #secret;
  #change;
  /** @type {Api.Snapshot | undefined} */
  #room;
  /** When the visitor was last seen playing here, by `performance.now()`. */
  #played = -Infinity;
  #revision = -1;
  #over = false;
  #timer = 0;
  /** @type {(() => void) | undefined} */
  #stop;

  /**
   * @param {string} tournament
   * @param {string | null} secret the seat's, which is its entrant's
   * @param {() => void} change called when `matter` has changed
   */
  constructor(tournament, secret, change) {
    this.#tournament = tournament;
    // An entrant who watches another game is fetched too, unless this may be the organiser's screen.
    this.#secret = secret ?? (secretOf(tournament, true) ? undefined : secretOf(tournament, false));
    this.#change = change;
    this.link = siteUrl(`tournament/${tournament}`);
  }

  /** Whether the visitor may yet be taken to a game, which a review's page would not do. */
  get waiting() {
    return Boolean(this.#stop) && !this.#over;
  }

  /** @param {Api.Snapshot} room */
  notice(room) {
    const [before, tournament, secret] = [this.#room, this.#tournament, this.#secret];
    this.#room = room;
    this.status = statusOf(room);
    if (!secret) return;
    if (!before && room.seat)
      this.link = pageOf({ tournament, secret, organiser: false, visited: room.room });
    if (room.seat && before?.status === "playing") this.#played = performance.now();
    const daily = room.clock && "days" in room.clock.control;
    if (daily || (room.seat && room.status === "playing")) return;
    const take = (/** @type {Api.Progress} */ progress) => this.#take(progress);
    this.#stop ??= follow("entries", tournament, secret, {
      snapshot: take,
      fetched: take,
      gone: () => {},
    });
  }

  close() {
    clearTimeout(this.#timer);
    this.#stop?.();
  }

  /** @param {Api.Progress} progress */
  #take(progress) {
    if (progress.revision < this.#revision) return;
    this.#revision = progress.revision;
    this.#over = progress.status === "over";
    clearTimeout(this.#timer);
    const { seat } = progress;
    const since = performance.now();
    if (seat && seat.room !== this.#room?.room) {
      const seconds = Math.max(0, LINGER_SECONDS - (since - this.#played) / 1000);
      const run = () => location.replace(roomOf(seat));
      this.#timer = setTimeout(run, seconds * 1000);
      const actions = [{ label: t("Go now"), run, primary: true }];
      this.matter = {
        kind: "next-game",
        text: t("Your next game opens in {time}."),
        countdown: { seconds, since },
        actions,
      };
    } else this.matter = this.#room?.seat && !seat ? this.#between(progress, since) : undefined;
    this.#change();
  }

  /** @param {Api.Progress} progress @param {number} since @returns {Matter} */
  #between({ status, paused, next_round_in: seconds }, since) {
    const kind = "between-rounds";
    const over = status === "over";
    const review = this.#room?.game
      ? [
          {
            label: tc("a button: review the game", "Review"),
            link: siteUrl(`game/${this.#room.game}`),
          },
        ]
      : [];
    const actions = [{ label: t("Standings"), link: this.link, primary: over }];
    if (over) return { kind, text: t("The tournament is over."), actions: [...review, ...actions] };
    if (paused) return { kind, text: t("The organiser has paused the tournament."), actions };
    if (seconds != null)
      return {
        kind,
        text: t("The next round begins in {time}."),
        afterwards: t("The next round is being paired."),
        countdown: { seconds, since },
        actions,
      };
    const watch = {
      label: t("Watch"),
      link: new URL(`${this.link.pathname}/screen${this.link.hash}`, this.link),
    };
    return { kind, text: t("Your next game will open by itself."), actions: [...actions, watch] };
  }
}

/** @param {Api.Snapshot} room @returns {Partial<Status> | undefined} */
function statusOf({ status, paused }) {
  if (paused)
    return { headline: t("Paused"), detail: t("The game goes on when the organiser resumes it") };
  if (status === "cancelled")
    return {
      headline: t("This game was stopped"),
      detail: t("The tournament's page has its result"),
    };
  return undefined;
}
