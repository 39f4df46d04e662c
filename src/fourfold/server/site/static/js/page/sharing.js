// Links that work from another device, as text and as QR codes.

import { request } from "./api.js";
import { button, find, html, svg } from "./dom.js";
import { openDialog } from "./dialogs.js";
import { t, tc } from "./language.js";
import { announce } from "./voice.js";

/**
 * On the host's own machine the page's address may be "localhost", which is no use to a friend.
 * @param {URL} own
 */
function forOthers(own) {
  const url = new URL(own);
  url.hostname = document.body.dataset.networkHost || url.hostname;
  return url.href;
}

/**
 * A link to copy, its QR code, and a warning if no other device can follow it.
 * @param {URL} url
 */
export function linkCard(url) {
  const link = forOthers(url);
  const field = html("input", { value: link, readonly: true, "aria-label": tc("a noun", "Link") });
  field.addEventListener("focus", () => field.select());
  const copy = button(t("Copy"), async () => {
    field.select();
    // The clipboard API is missing on plain HTTP.
    const copied = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    copy.textContent = copied ? t("Copied") : tc("the link is", "Selected");
    announce(copied ? t("Link copied.") : t("Link selected. Copy it by hand."));
  });
  const code = svg("svg", { class: "qr", role: "img", "aria-label": t("The link as a QR code") });
  request("api/qr", { body: { text: link } }).then(
    (/** @type {Api.QrCode} */ { size, path }) => {
      code.setAttribute("viewBox", `-3 -3 ${size + 6} ${size + 6}`);
      code.append(svg("path", { d: path }));
    },
    () => code.remove(),
  );
  const command = document.body.dataset.openUp;
  const warning =
    command &&
    html(
      "p",
      { class: "warning" },
      t("This server listens on this computer only. To let other devices in, start it with:"),
      " ",
      // A line must not break at an option's hyphens.
      html("code", {}, ...command.split(" ").flatMap((word) => [html("span", {}, word), " "])),
    );
  return html(
    "div",
    { class: "link-card" },
    code,
    html("div", { class: "row" }, field, copy),
    warning,
  );
}

/**
 * @param {string} title
 * @param {string} explanation
 * @param {URL} url
 */
export function shareLink(title, explanation, url) {
  find("#share-title").textContent = title;
  find("#share-body").replaceChildren(html("p", {}, explanation), linkCard(url));
  openDialog("#share-dialog");
}
