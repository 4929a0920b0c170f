// The draft's way to the server, and what each answer does to it.

import { _ } from "../language.js";
import { $ } from "./dom.js";
import { remember } from "./memory.js";
import { attach, board, edit } from "./state.js";
import { bringIntoSight, draw, say, showEnding, toggleMeaning } from "./view.js";

const SECOND_PRESS_MS = 500;
const OVERDUE_MS = 1500;

let sendWhenAnswered = false;
let focusedBeforeSwap = null;

/** When a tap or a form last changed the page. */
export let swappedAt = -Infinity;

const justSwapped = () => performance.now() < swappedAt + SECOND_PRESS_MS;

export function send() {
  if (board.sent) sendWhenAnswered = board.draft.isFull && board.draft.isStarted;
  else if (!(board.untouched && justSwapped())) board.form.requestSubmit($("#send"));
}

// The code joins the request as it leaves, so that no field holds it for autofill to save.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target === board?.form) formData.set($("#typed").name, board.draft.code);
}, { capture: true });

document.addEventListener("htmx:before:request", ({ target, detail: { ctx } }) => {
  if (target !== board?.form) return;
  ctx.board = board;
  ctx.overdue = setTimeout(hang, OVERDUE_MS, board);
  board.send();
  say("");
  draw(board);
});

function hang(sender) {
  if (sender !== board || !board.sent) return;
  board.hanging = true;
  say(_("Still sending. The keys will work again in a moment."), true);
  bringIntoSight(board);
}

function settle(sender, accepted) {
  if (!sender?.sent) return;
  if (sender.hanging && sender === board) say("");
  sender.settle(accepted);
  sendWhenAnswered &&= accepted;
}

/** What was typed ahead goes to the next row, which turned out to be another player's. */
function handOver(sender) {
  if (!board.draft.isStarted) board.draft = sender.draft.typed.reduce((draft, digit) => draft.put(digit), board.draft);
  sender.draft = sender.draft.next();
  sender.save();
}

/** An answer may bring the changed rows alone, which leaves the notes behind. */
function followDraft(grid) {
  if (grid.previousElementSibling.matches(".played")) $(".row.current").after(grid);
}

/** Focus stays where it was; if that is gone, it moves to what took its place. */
function restoreFocus(boardHasGone) {
  const isLost = focusedBeforeSwap !== document.body && document.activeElement === document.body;
  const same = isLost && document.getElementById(focusedBeforeSwap.id);
  if (isLost || boardHasGone) (same || $("[data-takes-focus]") || $("#slots"))?.focus();
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  focusedBeforeSwap = document.activeElement;
  settle(ctx.board, ctx.response.status < 400);
  const said = $(".reply[aria-expanded=true]");
  if (ctx.board && said) toggleMeaning(said); // It may be in a row that the answer leaves as it is.
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const [sender, formBefore] = [ctx.board, board?.form];
  if (sender && $("#grid")) followDraft($("#grid"));
  attach();
  const accepted = sender && ctx.response.status < 400;
  const isNewForm = board?.form !== formBefore;
  if (accepted && !board && $("[data-over]")) remember(sender.name);
  if (accepted && board?.name && sender.name && board !== sender) edit(() => handOver(sender));
  const isAsked = ["click", "submit"].includes(ctx.sourceEvent?.type);
  if (isAsked) {
    swappedAt = performance.now();
    if (board) board.untouched = isNewForm || (accepted && !board.draft.isStarted);
  }
  restoreFocus(formBefore && !board);
  if (accepted && $("[data-over]")) showEnding();
  if (!board) return;
  // A poll must not move the page under a player who is reading it.
  if (isAsked || isNewForm) bringIntoSight(board);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.board) return;
  clearTimeout(ctx.overdue);
  settle(ctx.board, Boolean(ctx.hx?.redirect) && !ctx.board.name); // On the way out, only a maker's code is dropped.
  if (board) {
    draw(board);
    bringIntoSight(board);
  }
  // htmx frees the form for its next request only after this event.
  if (sendWhenAnswered && ctx.board === board) setTimeout(() => board && send());
  sendWhenAnswered = false;
});
