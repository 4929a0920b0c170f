// Keys and pasted text, as commands.

import { _ } from "../language.js";
import { choose, copyEarlierRow, erase, goToCell, hold, markCell, paste, press, toggleNotes } from "./commands.js";
import { $ } from "./dom.js";
import { nameOfKey, symbolOfKey, symbolsOfText } from "./reading.js";
import { send } from "./round-trip.js";
import { board, edit } from "./state.js";
import { peek, say } from "./view.js";

let clickedLast = false; // Rather than tabbed.
document.addEventListener("pointerdown", () => (clickedLast = true));

const step = (lines, places) => () => goToCell(board.cell.line + lines, board.cell.place + places);

function enterGrid() {
  goToCell(0, board.draft.cursor);
  $("#grid").focus({ preventScroll: true });
  clickedLast = false;
}

const IN_THE_ROW = {
  Backspace: erase,
  Delete: erase,
  ArrowLeft: () => choose(board.draft.cursor - 1),
  ArrowRight: () => choose(board.draft.cursor + 1),
  ArrowUp: () => copyEarlierRow(1),
  ArrowDown: () => (board.noting && !board.copied ? enterGrid() : copyEarlierRow(-1)),
  h: hold,
  n: toggleNotes,
};

const IN_THE_GRID = {
  ArrowLeft: step(0, -1),
  ArrowRight: step(0, 1),
  ArrowUp: () => (board.cell.line ? step(-1, 0)() : $("#slots").focus({ preventScroll: true })),
  ArrowDown: step(1, 0),
  " ": markCell,
  Enter: markCell,
};

const isForTheBoard = ({ target }) =>
  board && !target.closest?.("input:not(#typed, [type=checkbox]), select, textarea, .dropdown[open], dialog");

/** Typing may run ahead of a guess in flight, but not of one that hangs: that is somebody trying again. */
function type(command) {
  $("#slots").focus({ preventScroll: true });
  if (!board.hanging) edit(command);
}

/** Somebody typing blind, perhaps over a held peg, has not seen that the row is not what they typed. */
function sendTyped() {
  if (!board.overflowed) return send();
  edit(() => say(_("That was more digits than fit. Check the row, then press Enter again.")));
}

/** What a key does where it was pressed, if it does anything. */
function meaningOf(event) {
  const { key, target, repeat } = event;
  if (event.ctrlKey || event.metaKey) return !event.shiftKey && nameOfKey(event) === "z" && (() => type(() => board.undo()));
  if (target.id === "grid" && key in IN_THE_GRID && !(key === "Enter" && clickedLast)) return () => edit(IN_THE_GRID[key]);
  if (key === "Enter") {
    // A control reached by Tab keeps its Enter. One that was merely clicked last does not.
    const isTheirs = target.matches("a, button, summary") && !(clickedLast && target.closest("main"));
    return !isTheirs && (() => repeat || sendTyped());
  }
  // Away from the board, up and down still scroll the page.
  if (/^Arrow(Up|Down)$/.test(key) && !target.closest(".rows, #keys")) return;
  const symbol = symbolOfKey(event);
  if (symbol) return () => repeat || type(() => press(symbol));
  const command = IN_THE_ROW[nameOfKey(event)];
  return command && (() => type(command));
}

document.addEventListener("keydown", (event) => {
  if (event.target.id === "peek" && [" ", "Enter"].includes(event.key) && !clickedLast) return peek(board, true);
  if (event.key === "Tab") clickedLast = false;
  const act = isForTheBoard(event) && !event.altKey && meaningOf(event);
  if (!act) return;
  event.preventDefault();
  act();
});

for (const kind of ["keyup", "blur"]) addEventListener(kind, () => peek(board, false));

document.addEventListener("paste", (event) => {
  if (!isForTheBoard(event)) return;
  event.preventDefault();
  type(() => paste(symbolsOfText(event.clipboardData.getData("text"))));
});
