// A game on the solver's pages, and a step of help, lie in the address. Keep that current, so a reload loses nothing.

import { $, $$ } from "./board/dom.js";

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const address = $$("[data-address]").at(-1)?.dataset.address;
  if (address) {
    history.replaceState(null, "", address);
    for (const field of $$(".menu [name=back]")) field.value = address; // For a change of language or of player.
  }
  // The button that was pressed may be gone, or hidden along with the keys.
  if (["click", "submit"].includes(ctx.sourceEvent?.type) && $(".help.open") && !$(".help.open").contains(document.activeElement)) {
    $(".help.open .primary").focus({ preventScroll: true });
    $("#board, .board").scrollIntoView({ block: "nearest" });
  }
});

// A poll that was under way when the player moved on would bring the earlier game back.
document.addEventListener("htmx:after:request", (event) => {
  if (!event.detail.ctx.sourceElement.isConnected) event.preventDefault();
});

const BUTTONS = { ArrowLeft: "#help-back", ArrowRight: "#help-next", Escape: "#help-aside" };

// While a step is open the row being typed is out of sight, so keys work the panel instead.
document.addEventListener("keydown", (event) => {
  if (!$(".help.open") || event.altKey || event.ctrlKey || event.metaKey || $(".dropdown[open]")) return;
  event.stopPropagation();
  if (event.key in BUTTONS) $(BUTTONS[event.key])?.click();
}, { capture: true });
