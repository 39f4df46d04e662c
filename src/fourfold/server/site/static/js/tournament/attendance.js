// Who the visitor is in the tournament that the page's address names, kept up to date.

import { persist, randomId, request, siteUrl } from "../page/api.js";
import { find } from "../page/dom.js";
import { t } from "../page/language.js";
import { ownProfile } from "../page/profile.js";
import { BY_PROFILE, keepSeat } from "../page/seats.js";
import {
  entryAt,
  forgetEntry,
  keepEntry,
  pageOf,
  roomOf,
  secretOf,
} from "../page/tournament-entries.js";
import { follow } from "../page/tournament-feed.js";
import { isDaily, titleOf } from "../page/tournament-words.js";
import { complain, notify } from "../page/voice.js";

export class Attendance {
  id = find("main").dataset.tournament ?? "";
  organiser = secretOf(this.id, true);
  entrant = secretOf(this.id, false);
  /** @type {Api.TournamentSnapshot | undefined} */
  snapshot;
  /** When it came, by `performance.now()`. */
  receivedAt = 0;
  /** The latest room that the entrant has been taken to. @type {string | undefined} */
  #visited;
  #show;
  #onBoards;

  /**
   * @param {(tournament: Api.TournamentSnapshot) => void} show
   * @param {(boards: Api.LiveBoard[]) => void} [onBoards] makes it a projector
   */
  constructor(show, onBoards) {
    this.#show = show;
    this.#onBoards = onBoards;
  }

  async open() {
    await this.#adoptLink().catch(complain);
    this.entrant ??= await this.#entryByProfile();
    this.#visited ||= entryAt({ tournament: this.id, secret: this.entrant ?? "" })?.visited;
    this.#follow();
  }

  /** Another page of this tournament, for the same visitor. @param {string} page */
  link(page) {
    const { id: tournament, organiser, entrant } = this;
    const secret = organiser ?? entrant;
    if (!secret) return siteUrl(`tournament/${tournament}${page}`);
    return pageOf(
      { tournament, secret, organiser: Boolean(organiser), visited: this.#visited },
      page,
    );
  }

  /** @param {{type: string} & Record<string, unknown>} order */
  async send(order) {
    const secret = order.type === "leave" ? this.entrant : this.organiser;
    const options = { body: { id: randomId(), ...order }, secret };
    const answer = await persist(
      () => request(`api/tournaments/${this.id}/commands`, options),
      (failures) => failures < 4,
    );
    if (secret === (this.entrant ?? this.organiser)) this.#take(answer);
  }

  /** Takes the secret that the address carries after "#", or that this tab had before a reload. */
  async #adoptLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const secret = link.get("secret") ?? history.state?.secret;
    this.#visited = link.get("visited") ?? history.state?.visited;
    if (!secret) return;
    history.replaceState({ secret, visited: this.#visited }, "", location.pathname);
    try {
      /** @type {Api.TournamentSnapshot} */
      const { organiser } = await persist(
        () => request(`api/tournaments/${this.id}`, { secret }),
        () => true,
      );
      this[organiser ? "organiser" : "entrant"] = secret;
      if (!keepEntry({ tournament: this.id, secret, organiser }))
        notify(t("This browser blocks storage, so keep this tab open to keep your place."));
    } catch (error) {
      history.replaceState(null, "");
      throw error;
    }
  }

  /** On a device that has only the profile which entered. */
  async #entryByProfile() {
    if (!(await ownProfile()).kind) return undefined;
    return request(`api/tournaments/${this.id}`, { secret: BY_PROFILE }).then(
      () => BY_PROFILE,
      () => undefined,
    );
  }

  #follow() {
    const onBoards = this.#onBoards;
    // The organiser's projector stays up, even if they also play.
    if (onBoards && this.organiser) this.entrant = undefined;
    const secret = this.entrant ?? this.organiser;
    if (secret) history.replaceState({ secret, visited: this.#visited }, "");
    follow(onBoards ? "projectors" : "tournaments", this.id, secret, {
      snapshot: (snapshot) => {
        if (!onBoards) return this.#take(snapshot);
        if (snapshot.tournament) this.#take(snapshot.tournament);
        onBoards(snapshot.boards);
      },
      fetched: (snapshot) => this.#take(snapshot),
      online: (online) => (find("#offline").hidden = online),
      gone: async (refusal) => {
        if (secret) forgetEntry({ tournament: this.id, secret });
        history.replaceState(null, "");
        if (refusal.status === 404) return complain(refusal);
        this[this.entrant ? "entrant" : "organiser"] = undefined;
        if (secret !== BY_PROFILE) {
          this.entrant = await this.#entryByProfile();
          if (!this.entrant)
            notify(t("Your seat has been given to another device. You can still watch."));
        }
        this.snapshot = undefined;
        this.#follow();
      },
    });
  }

  /** @param {Api.TournamentSnapshot} snapshot */
  #take(snapshot) {
    if (snapshot.revision < (this.snapshot?.revision ?? 0)) return;
    const { id: tournament, entrant } = this;
    const secret = entrant ?? this.organiser;
    if (secret && !this.snapshot)
      keepEntry({ tournament, secret, organiser: !entrant, title: titleOf(snapshot) });
    [this.snapshot, this.receivedAt] = [snapshot, performance.now()];
    const { seat, seats } = snapshot;
    if (isDaily(snapshot)) seats.forEach(keepSeat);
    else if (seat && seat.room !== this.#visited) {
      this.#visited = seat.room;
      keepEntry({ tournament, secret: seat.secret, organiser: false, visited: seat.room });
      history.replaceState({ secret, visited: seat.room }, "");
      location.assign(roomOf(seat));
    }
    this.#show(snapshot);
  }
}
