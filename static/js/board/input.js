// Keys, taps and pasted text, as changes to the draft and the notes.

import { symbolOfKey, symbolsOfText } from "./reading.js";
import { justSwapped, send } from "./round-trip.js";
import { board, edit } from "./state.js";
import { $, $$, draw, say } from "./view.js";

let clickedLast = false; // Rather than tabbed.

function press(symbol) {
  const { draft, crossed, noting } = board;
  const fault = board.faultIn([symbol]);
  if (fault) say(fault);
  else if (noting) board.crossed = crossed.includes(symbol) ? crossed.replace(symbol, "") : crossed + symbol;
  else if (draft.hasRoom) board.draft = draft.put(symbol);
  else {
    board.overflowed = true;
    say("The row is full. Erase a digit, or choose a slot to change.", true);
  }
}

const erase = () => (board.draft = board.draft.erase());
const move = (step) => (board.draft = board.draft.choose(board.draft.cursor + step));
const hold = (place) => board.name && (board.draft = board.draft.hold(place));
const fill = (code) => (board.draft = board.draft.fill(code));

function toggleNotes() {
  board.noting = !board.noting && Boolean($("#notes"));
  if (board.noting) say("Tap a digit below to cross it out, or a peg in this row to hold it.", true);
}

function copyRow(step) {
  const rows = $$(".copy").reverse();
  board.copied = Math.max(0, Math.min(rows.length, board.copied + step));
  if (rows.length) fill(rows[board.copied - 1]?.dataset.fill ?? "");
}

/** Somebody typing blind, perhaps over a held peg, has not seen that the row is not what they typed. */
function sendTyped() {
  if (!board.overflowed) return send();
  board.overflowed = false;
  say("That was more digits than fit. Check the row, then press Enter again.");
}

function peek(on) {
  if (!board || board.peeking === on) return;
  board.peeking = on;
  draw(board);
}

// The keyboard

const COMMANDS = {
  Backspace: erase,
  Delete: erase,
  ArrowLeft: () => move(-1),
  ArrowRight: () => move(1),
  ArrowUp: () => copyRow(1),
  ArrowDown: () => copyRow(-1),
  h: hold,
  n: toggleNotes,
};

const isForTheBoard = ({ target }) =>
  board && !target.closest?.("input:not(#typed, [type=checkbox]), select, textarea, .dropdown[open], dialog");

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.id === "peek" && [" ", "Enter"].includes(key) && !clickedLast) return peek(true);
  if (key === "Tab") clickedLast = false;
  if (!isForTheBoard(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter") {
    // A control reached by Tab keeps its Enter. One that was merely clicked last does not.
    if (target.matches("a, button, summary") && !(clickedLast && target.closest("main"))) return;
    event.preventDefault();
    if (!event.repeat) sendTyped();
    return;
  }
  // Away from the board, up and down still scroll the page.
  if (/^Arrow(Up|Down)$/.test(key) && !target.closest(".rows, #keys")) return;
  const symbol = symbolOfKey(event);
  const command = symbol ? () => press(symbol) : COMMANDS[key.length === 1 ? key.toLowerCase() : key];
  if (!command) return;
  event.preventDefault();
  if (symbol && event.repeat) return;
  $("#slots").focus({ preventScroll: true });
  edit(command);
});

document.addEventListener("paste", (event) => {
  if (!isForTheBoard(event)) return;
  event.preventDefault();
  const symbols = symbolsOfText(event.clipboardData.getData("text"));
  const fault = board.faultIn(symbols);
  $("#slots").focus({ preventScroll: true });
  edit(() => (fault ? say(fault) : symbols.length === board.draft.digits.length ? fill(symbols) : symbols.forEach(press)));
});

// The pointer

function tapPlace(slot) {
  const place = $$(".slot").indexOf(slot);
  if (board.sent) return;
  if (board.noting) hold(place);
  else board.draft = board.draft.choose(place);
}

const TAPS = {
  ".key": ({ dataset }) => press(dataset.digit),
  "[data-fill]": ({ dataset }) => fill(dataset.fill),
  ".slot": tapPlace,
  "#erase": erase,
  "#notes": toggleNotes,
};

document.addEventListener("click", (event) => {
  if (event.detail) clickedLast = true;
  if (!board) return;
  if (event.target.closest("#send")) {
    event.preventDefault();
    return send();
  }
  for (const [selector, tap] of Object.entries(TAPS)) {
    const control = event.target.closest(selector);
    if (control) edit(() => tap(control));
  }
});

// The second half of a double tap must not press whatever has taken the first one's place.
document.addEventListener("click", (event) => {
  const isSameKeyAgain = !board?.untouched && event.target.matches(".key, #erase");
  if (event.detail > 1 && justSwapped() && !isSameKeyAgain) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

document.addEventListener("pointerdown", ({ target }) => peek(target.id === "peek"));
document.addEventListener("contextmenu", (event) => event.target.id === "peek" && event.preventDefault());
for (const kind of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(kind, () => peek(false));
