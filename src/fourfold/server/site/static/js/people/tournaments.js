// The tournaments on the page for finding people: one's own, the open ones, and making one.

import { persist, randomId, request, siteUrl } from "../page/api.js";
import { openDialog, submit } from "../page/dialogs.js";
import { find, html, valueOf } from "../page/dom.js";
import { t } from "../page/language.js";
import { ownProfile } from "../page/profile.js";
import { keepFresh } from "../page/time.js";
import { entries, pageOf } from "../page/tournament-entries.js";
import { entrantsIn, termsOfTournament, titleOf } from "../page/tournament-words.js";
import { onPress } from "../page/voice.js";

const REFRESH_MS = 15_000;
const OWN_SHOWN = 8;

/** The open tournaments on view. */
let listed = "";

function makeTournament() {
  const form = find("#tournament-form", HTMLFormElement);
  const dialog = openDialog("#tournament-dialog");
  ownProfile().then(({ name }) => (find("#tournament-public").hidden = !name));
  form.onchange = () => (find("#tournament-rounds").hidden = valueOf(form, "format") !== "swiss");
  form.onsubmit = (event) => {
    event.preventDefault();
    const number = (/** @type {string} */ name) => Number(valueOf(form, name)) || undefined;
    const switches = ["automatic", "chat", "listed", "rated"];
    const body = {
      id: randomId(),
      name: valueOf(form, "title"),
      rules: valueOf(form, "rules"),
      format: valueOf(form, "format"),
      clock: JSON.parse(valueOf(form, "clock")),
      rounds: number("rounds"),
      games: number("games"),
      wait: number("wait"),
      computer: valueOf(form, "computer").replace("none", "") || undefined,
      ...Object.fromEntries(switches.map((name) => [name, Boolean(valueOf(form, name))])),
    };
    submit(dialog, async () => {
      /** @type {Api.Organised} */
      const { tournament, secret } = await persist(
        () => request("api/tournaments", { body }),
        (failures) => failures < 4,
      );
      location.assign(pageOf({ tournament, secret, organiser: true }));
    });
  };
}

/** @param {string} tournament @param {string} title @param {string} about */
const row = (tournament, title, about) =>
  html(
    "li",
    {},
    html(
      "a",
      { class: "listed", href: siteUrl(`tournament/${tournament}`).href },
      html("span", {}, html("strong", {}, html("bdi", {}, title)), html("small", {}, about)),
    ),
  );

async function refresh() {
  const own = entries()
    .filter(
      (entry, place, all) =>
        place === all.findIndex(({ tournament }) => tournament === entry.tournament),
    )
    .slice(0, OWN_SHOWN);
  /** @type {Api.TournamentSummary[]} */
  const open = await request("api/tournaments").catch(() => []);
  const shown = JSON.stringify([own, open]);
  if (shown === listed) return;
  listed = shown;
  find("#tournament-list").replaceChildren(
    ...own.map(({ tournament, title, organiser }) =>
      row(
        tournament,
        title ?? t("A tournament"),
        organiser ? t("You organise it") : t("You have entered"),
      ),
    ),
    ...open
      .filter((summary) => !own.some(({ tournament }) => tournament === summary.tournament))
      .map((summary) =>
        row(
          summary.tournament,
          titleOf(summary),
          `${termsOfTournament(summary)} · ${entrantsIn(summary.entrants)}`,
        ),
      ),
  );
}

onPress("#new-tournament", makeTournament);
keepFresh(refresh, REFRESH_MS);
