// What every page needs: failures put into words, menus that close, sharing, and the time zone.

import { _ } from "./language.js";

// This file is at FOLDER/static/VERSION/js/site.js.
const [, folder] = new URL(import.meta.url).pathname.match(/^(.*)\/static\//);

document.addEventListener("htmx:before:request", ({ detail: { ctx: { request } } }) => {
  request.redirect = "manual"; // We never redirect htmx, so a redirect is a Wi-Fi network's. It arrives as status 0.
});

// htmx would start a moment later, and a quick first guess would load a whole page.
window.htmx?.initialize();

const alertBox = document.getElementById("alert");

function showAlert(message) {
  alertBox.replaceChildren(Object.assign(document.createElement("p"), { textContent: message }));
}

document.addEventListener("htmx:after:request", (event) => {
  const { request, response, hx } = event.detail.ctx;
  const isOurs = response.headers.has("X-Codebreaker");
  if (!isOurs || (response.status >= 400 && ![409, 422].includes(response.status) && !hx.retarget)) {
    event.preventDefault(); // A proxy's error or a Wi-Fi network's sign-in page must not land inside the board.
    showAlert(
      response.status < 400
        ? _("The Wi-Fi may want you at its sign-in page. Nothing is lost: sign in, then try again.")
        : _("The server is not answering properly. Nothing is lost: try again in a moment."),
    );
  } else if (hx.retarget !== "#alert") {
    alertBox.replaceChildren();
    if (request.method === "POST") for (const notice of document.querySelectorAll("main > .notice")) notice.remove();
  }
});
document.addEventListener("htmx:error", () => {
  showAlert(_("The server could not be reached. Nothing is lost: check the connection and try again."));
});
alertBox.addEventListener("click", () => alertBox.replaceChildren());

// The day is the player's own, so the server is told their time zone.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const zoneCookie = `codebreaker_zone=${zone}`;
const isZoneKept = () => document.cookie.split("; ").includes(zoneCookie);
if (zone) {
  const isNews = !isZoneKept();
  document.cookie = `${zoneCookie}; max-age=${365 * 24 * 60 * 60}; path=${folder || "/"}; SameSite=Lax`;
  // Only news reloads, so neither a refused cookie nor a zone that the server does not know can loop.
  const drawnFor = document.querySelector("[data-zone]")?.dataset.zone ?? zone;
  if (drawnFor !== zone && isNews && isZoneKept()) location.reload();
}

// A page restored by Back would show a game as it was.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// "/" shows whichever board was played last, so Back needs this board's own address.
document.addEventListener("click", ({ target }) => {
  const address = document.querySelector("[data-address]")?.dataset.address;
  if (address && target.closest("a[href^='/']:not([hx-get])")) history.replaceState(null, "", address);
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());

const openMenus = () => document.querySelectorAll(".dropdown[open]");

function closeMenusAwayFrom({ target }) {
  const menus = [...openMenus()].filter((menu) => !menu.contains(target));
  for (const menu of menus) menu.open = false;
  return menus.length > 0;
}

// A tap on the rows that closes a menu does nothing else.
let closedAMenu = false;
document.addEventListener("pointerdown", (event) => (closedAMenu = closeMenusAwayFrom(event)));
document.addEventListener("click", (event) => {
  if (closedAMenu && event.target.closest(".rows")) event.stopPropagation();
  closedAMenu = false;
}, { capture: true });
document.addEventListener("focusin", closeMenusAwayFrom);
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  alertBox.replaceChildren();
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

/** Over plain HTTP there is no clipboard API, but the old command still copies a selection. */
function copySelection(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "sr" });
  const focused = document.activeElement;
  focused.after(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  return copied;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copySelection(text);
  }
}

/** Whether the phone's share sheet opened, even if the player then closed it. */
async function offerShareSheet(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  return navigator.share({ text }).then(() => true, (error) => error.name === "AbortError");
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share], [data-copy]");
  if (!button) return;
  const text = button.dataset.share ?? button.dataset.copy;
  const note = document.getElementById("on-sharing");
  note?.removeAttribute("hidden");
  note?.scrollIntoView({ block: "nearest" });
  if ("share" in button.dataset && (await offerShareSheet(text))) return;
  if (await copy(text)) {
    button.dataset.label ??= button.textContent;
    button.textContent = _("Copied");
    setTimeout(() => (button.textContent = button.dataset.label), 2500);
  } else {
    prompt(_("Copy this:"), text);
  }
});
