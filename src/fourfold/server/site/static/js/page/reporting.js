// The dialog that blocks someone, or reports them to the site's host.

import { request } from "./api.js";
import { openDialog, submit } from "./dialogs.js";
import { find, valueOf } from "./dom.js";
import { t } from "./language.js";
import { notify } from "./voice.js";

/** @param {{name: string} | {seat: Api.SeatKey} | {challenge: string}} someone */
export function blockOrReport(someone) {
  const form = find("#report-form", HTMLFormElement);
  form.reset();
  const dialog = openDialog("#report-dialog");
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(dialog, async () => {
      const [block, report] = [valueOf(form, "block"), valueOf(form, "report")];
      if (!block && !report) throw new Error(t("Choose to block them, to report them, or both."));
      const text = valueOf(form, "text");
      if (report) await request("api/reports", { body: { ...someone, text } });
      if (block) await request("api/blocks", { body: someone });
      notify(report ? t("Your report has gone to the host.") : t("You have blocked this player."));
    });
  };
}
