// What wants a player's attention in a room: a lost connection, an offer, or one of the rules of
// starting, leaving and claiming. The server applies those rules; this only says them.

import { leftOf } from "../page/countdown.js";
import { t } from "../page/language.js";
import { offerMatter } from "./offers.js";

/** @import { Connection } from "./connection.js" */
/** @import { Matter } from "./scene.js" */

/** The wait for a stranger's move is mentioned only when this few seconds of it are left. */
export const IDLE_WARNING_SECONDS = 120;

/**
 * The most pressing matter.
 * @param {Api.Snapshot} room
 * @param {Connection} connection
 * @returns {Matter | undefined}
 */
export function matterOf(room, connection) {
  const { seat, can, offer, deadline } = room;
  /** @type {(label: string, type: string, primary?: boolean) => import("./scene.js").Action} */
  const command = (label, type, primary) => ({
    label,
    primary,
    run: () => connection.send({ type }),
  });
  if (!connection.online) return offline(room, connection.lastHeard);
  if (room.paused)
    return {
      kind: "paused",
      text: t("The organiser has paused the tournament. The clocks stand still."),
    };
  if (!seat) return undefined;
  if (can.includes("claim")) {
    const text =
      deadline?.kind === "idle"
        ? t("Your opponent has stopped playing.")
        : t("Your opponent has left.");
    return { kind: "claim", text, actions: [command(t("Claim the win"), "claim", true)] };
  }
  const timed = deadline ? running(deadline, room, connection.receivedAt) : undefined;
  const offered = offerMatter(room, connection);
  if (offered && offer?.by !== seat) {
    // An offer must not hide your own deadline.
    const yours = timed && deadline?.player === seat;
    return yours
      ? { ...offered, countdown: timed.countdown, text: `${offered.text} ${timed.text}` }
      : offered;
  }
  if (offered) return { ...(timed ?? offered), actions: offered.actions };
  if (can.includes("cancel") && timed)
    return { ...timed, actions: [command(t("Cancel"), "cancel")] };
  if (!can.includes("abort")) return timed;
  const text = t("Until both have moved, either of you can call the game off.");
  return { ...(timed ?? { kind: "starting", text }), actions: [command(t("Call off"), "abort")] };
}

/** @param {Api.Snapshot} room @param {number} since @returns {Matter} */
function offline({ seat, status, can, away_allowance: seconds, clock }, since) {
  const playing = seat && status === "playing";
  if (playing && seconds != null && !can.includes("abort")) {
    return {
      kind: "offline",
      text: t(
        "Connection lost. Reconnecting… Be back within {time}, or your opponent may claim the win.",
      ),
      afterwards: t(
        "Connection lost. Reconnecting… Your opponent may now be able to claim the win.",
      ),
      countdown: { seconds, since },
    };
  }
  const text =
    playing && clock?.running
      ? t("Connection lost. Reconnecting… Your clock may be running.")
      : t("Connection lost. Reconnecting…");
  return { kind: "offline", text };
}

/**
 * @param {NonNullable<Api.Snapshot["deadline"]>} deadline
 * @param {Api.Snapshot} room
 * @param {number} since
 * @returns {Matter | undefined}
 */
function running({ kind, player, seconds, floor }, { seat }, since) {
  const countdown = { seconds, floor, since };
  if (kind === "idle" && leftOf(countdown) > IDLE_WARNING_SECONDS) return undefined;
  if (player === seat) {
    const text = {
      invitation: "",
      "first-move": t("Make your first move within {time}, or the game is called off."),
      forfeit: t("Make your first move within {time}, or you forfeit this game."),
      away: t("You seem to be away. Your opponent may claim the win in {time}."),
      idle: t("Move within {time}, or your opponent may claim the win."),
    }[kind];
    const afterwards =
      kind === "away" || kind === "idle" ? t("Your opponent may now claim the win.") : undefined;
    return { kind, text, afterwards, countdown };
  }
  const text = {
    invitation: t("This invitation expires in {time}."),
    "first-move": t("The game is called off unless your opponent moves within {time}."),
    forfeit: t("Your opponent forfeits this game unless they move within {time}."),
    away: floor
      ? t("Your opponent has left. If you move now, you can claim the win in {time}.")
      : t("Your opponent has left. You can claim the win in {time}."),
    idle: t("You can claim the win unless your opponent moves within {time}."),
  }[kind];
  return { kind, text, countdown };
}
