// The organiser's buttons and dialogs.

import { showActions } from "../page/actions.js";
import { siteUrl } from "../page/api.js";
import { confirmThen, openDialog, submit } from "../page/dialogs.js";
import { choose, find, valueOf } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { shareLink } from "../page/sharing.js";
import { notify } from "../page/voice.js";
import { isolated } from "../page/words.js";
import { startAction } from "./parts.js";

/** @import { Action } from "../play/scene.js" */
/** @import { Attendance } from "./attendance.js" */

const SWITCHES = /** @type {const} */ (["automatic", "chat", "latecomers"]);

/** @param {Attendance} attendance @param {Api.TournamentSnapshot} tournament @returns {Action[]} */
export function organiserActions(attendance, tournament) {
  const { status, paused, rated } = tournament;
  if (status === "over") return [];
  const steer = (/** @type {string} */ type) => () => attendance.send({ type });
  const pause = paused
    ? { label: t("Resume"), run: steer("resume"), primary: true }
    : { label: tc("a button", "Pause"), run: steer("pause") };
  return [
    ...startAction(attendance),
    ...(status === "playing" ? [pause] : []),
    ...(rated ? [] : [{ label: t("Add an entrant"), run: () => addEntrant(attendance) }]),
    { label: t("Settings"), run: () => changeSettings(attendance, tournament) },
  ];
}

/**
 * Opens a dialog whose form has one job.
 * @param {string} name
 * @param {(form: HTMLFormElement) => Promise<unknown>} job
 */
function ask(name, job) {
  const form = find(`#${name}-dialog form`, HTMLFormElement);
  form.reset();
  const dialog = openDialog(`#${name}-dialog`);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(dialog, () => job(form));
  };
  return { form, dialog };
}

/** @param {Attendance} attendance */
function addEntrant(attendance) {
  ask("add", (form) =>
    attendance.send({
      type: "add",
      name: valueOf(form, "entrant"),
      paper: Boolean(valueOf(form, "paper")),
    }),
  );
}

/** @param {Attendance} attendance @param {Api.TournamentSnapshot} tournament */
function changeSettings(attendance, tournament) {
  const { format, status, rounds, computer } = tournament;
  const { form, dialog } = ask("settings", (form) => {
    const chosen = Number(valueOf(form, "rounds"));
    return attendance.send({
      type: "settings",
      ...Object.fromEntries(SWITCHES.map((name) => [name, Boolean(valueOf(form, name))])),
      // Left alone, the number goes on following the entrants.
      rounds: format === "swiss" && chosen !== rounds ? chosen : undefined,
      computer: status === "waiting" ? valueOf(form, "computer") : undefined,
    });
  });
  for (const name of SWITCHES)
    find(`#settings-dialog [name=${name}]`, HTMLInputElement).checked = tournament[name];
  choose(form, "rounds", String(rounds));
  choose(form, "computer", computer ?? "none");
  find("#settings-dialog .field:has([name=rounds])").hidden = format !== "swiss";
  find("#settings-dialog .field:has([name=computer])").hidden = status !== "waiting";
  const link = siteUrl(`tournament/${attendance.id}#secret=${attendance.organiser}`);
  const move = t("Organise from another device");
  const end = () =>
    confirmThen(t("End the tournament now? Games under way will score nothing."), t("End it"), () =>
      attendance.send({ type: "end" }),
    );
  showInstead(dialog, "#settings-actions", [
    {
      label: move,
      run: () =>
        shareLink(
          move,
          t("Open this link there. Keep it off the projector: whoever has it is the organiser."),
          link,
        ),
    },
    { label: t("End the tournament"), run: end },
  ]);
}

/** @param {Attendance} attendance @param {Api.Standing} standing */
export function editEntrant(attendance, { entrant, name, withdrawn }) {
  const send = (/** @type {string} */ type, more = {}) =>
    attendance.send({ type, entrant, ...more });
  const { form, dialog } = ask("entrant", (form) =>
    send("rename", { name: valueOf(form, "entrant") }),
  );
  choose(form, "entrant", name);
  async function release() {
    await send("release");
    notify(
      t("{name} can now enter the code and that name on any device, to get the seat back.", {
        name: isolated(name),
      }),
    );
  }
  const remove = () =>
    confirmThen(
      t("Remove {name}? They forfeit the games that they have not finished.", {
        name: isolated(name),
      }),
      t("Remove"),
      () => send("remove"),
    );
  const actions = withdrawn
    ? [{ label: t("Let them back in"), run: () => send("reinstate") }]
    : [
        { label: t("Give their seat back"), run: release },
        { label: t("Remove"), run: remove },
      ];
  showInstead(dialog, "#entrant-actions", attendance.snapshot?.status === "over" ? [] : actions);
}

/** @param {Attendance} attendance @param {Api.ScheduledMatch} match @param {string[]} names */
export function editResult(attendance, { match, result, room }, names) {
  const { form } = ask("result", (form) =>
    attendance.send({ type: "result", match, result: valueOf(form, "result") }),
  );
  find("#first-wins").textContent = t("{player} wins", { player: isolated(names[0]) });
  find("#second-wins").textContent = t("{player} wins", { player: isolated(names[1]) });
  find("#stops-game").hidden = Boolean(result) || !room;
  if (result) choose(form, "result", result);
}

/** Buttons that close their dialog as they act. @param {HTMLDialogElement} dialog @param {string} row @param {Action[]} actions */
function showInstead(dialog, row, actions) {
  const closing = (/** @type {Action} */ { label, run }) => ({
    label,
    run: () => {
      dialog.close();
      return run?.();
    },
  });
  showActions(find(row), actions.map(closing));
}
