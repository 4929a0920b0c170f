// Taps and clicks, as commands.

import { _ } from "../language.js";
import { choose, erase, goToCell, hold, markCell, press, toggleNotes } from "./commands.js";
import { $$ } from "./dom.js";
import { send, swappedAt } from "./round-trip.js";
import { board, edit } from "./state.js";
import { peek, say, toggleMeaning } from "./view.js";

const DOUBLE_TAP = { ms: 400, px: 24 };

let lastTap = null;
let askedToCopy = null; // The row whose tap would have replaced typed digits.

/** While Notes is on, a played peg is a digit like any other. Otherwise its row is copied, but never over typing unasked. */
function tapRow(row, { clientX, clientY }) {
  const code = row.dataset.row;
  if (board.noting) {
    const peg = document.elementsFromPoint(clientX, clientY).find((each) => each.matches(".peg"));
    if (peg) press(peg.dataset.digit);
  } else if (board.wouldLose(code) && askedToCopy !== row) {
    say(_("Tap that row again to copy it over your digits."), true);
  } else {
    board.fill(code);
  }
}

function tapCell(cell) {
  goToCell(cell.parentElement.rowIndex, cell.cellIndex);
  markCell();
}

const TAPS = {
  ".key": ({ dataset }) => press(dataset.digit),
  ".slot": (slot) => (board.noting ? hold : choose)($$(".slot").indexOf(slot)),
  ".copy": tapRow,
  "[data-fill]": ({ dataset }) => board.fill(dataset.fill),
  "#grid td": tapCell,
  "#erase": erase,
  "#undo": () => board.undo(),
  "#notes": toggleNotes,
};

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest(".reply")) return toggleMeaning(target.closest(".reply"));
  if (!board) return;
  if (target.closest("#send")) {
    event.preventDefault();
    return send();
  }
  // The row in flight is still the one on show, so a tap now would land in a row that the player cannot see.
  if (board.sent) return;
  for (const [selector, tap] of Object.entries(TAPS)) {
    const control = target.closest(selector);
    if (control) edit(() => tap(control, event));
  }
  askedToCopy = target.closest(".copy");
  // At a high zoom the keys scroll with the rows, and must not run from under the finger.
  if (!board.overflowed) target.closest("#keys button")?.scrollIntoView({ block: "nearest" });
});

// The second half of a double tap must not press whatever has taken the first one's place.
// It is known by its time and place, since iOS counts every tap as a first click.
document.addEventListener("click", (event) => {
  const [first, { timeStamp, clientX, clientY, target }] = [lastTap, event];
  lastTap = { timeStamp, clientX, clientY, target };
  const isSecondHalf =
    first &&
    timeStamp - first.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP.px;
  const isSameKeyAgain = target === first?.target && target.matches(".key, #erase");
  if (isSecondHalf && swappedAt > first.timeStamp && !isSameKeyAgain) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });
document.addEventListener("keydown", () => (lastTap = askedToCopy = null), { capture: true });

document.addEventListener("pointerdown", ({ target }) => peek(board, target.id === "peek"));
document.addEventListener("contextmenu", (event) => event.target.id === "peek" && event.preventDefault());
for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => peek(board, false));
