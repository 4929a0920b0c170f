// The draft's way to the server, and what each answer does to it.

import { remember } from "./memory.js";
import { attach, board, edit } from "./state.js";
import { $, bringIntoSight, draw, say } from "./view.js";

const DOUBLE_TAP_MS = 500;

let sendWhenAnswered = false;
let focusedBeforeSwap = null;
let swappedAt = -Infinity;

export const justSwapped = () => performance.now() < swappedAt + DOUBLE_TAP_MS;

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
  board.send();
  say("");
  draw(board);
});

function settle(sender, accepted) {
  if (!sender?.sent) return;
  sender.settle(accepted);
  sendWhenAnswered &&= accepted;
}

/** What was typed ahead goes to the next row, which turned out to be another player's. */
function handOver(sender) {
  if (!board.draft.isStarted) board.draft = sender.draft.typed.reduce((draft, digit) => draft.put(digit), board.draft);
  sender.draft = sender.draft.next();
  sender.save();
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
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const [sender, formBefore] = [ctx.board, board?.form];
  attach();
  const accepted = sender && ctx.response.status < 400;
  const isNewForm = board?.form !== formBefore;
  if (accepted && !board && $("[data-over]")) remember(sender.name);
  if (accepted && board?.name && sender.name && board !== sender) edit(() => handOver(sender));
  if (["click", "submit"].includes(ctx.sourceEvent?.type)) {
    swappedAt = performance.now();
    if (board) board.untouched = isNewForm || (accepted && !board.draft.isStarted);
  }
  if (sender || isNewForm) bringIntoSight();
  restoreFocus(formBefore && !board);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.board) return;
  settle(ctx.board, Boolean(ctx.hx?.redirect) && !ctx.board.name); // On the way out, only a maker's code is dropped.
  if (board) draw(board);
  // htmx frees the form for its next request only after this event.
  if (sendWhenAnswered && ctx.board === board) setTimeout(() => board && send());
  sendWhenAnswered = false;
});
