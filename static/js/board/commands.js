// What a player can do to the board, whether by key or by tap. Each runs inside `edit`.

import { _ } from "../language.js";
import { $, $$ } from "./dom.js";
import { click } from "./sound.js";
import { board } from "./state.js";
import { say } from "./view.js";

const within = (count, index) => Math.max(0, Math.min(count - 1, index));

export function press(symbol) {
  const { draft, notes, noting } = board;
  const fault = board.faultIn([symbol]);
  if (fault) say(fault);
  else if (noting) board.notes = notes.cross(symbol);
  else if (draft.hasRoom) {
    board.draft = draft.put(symbol);
    click();
  } else {
    board.overflowed = true;
    say(_("The row is full. Erase a digit, or choose one to change."), true);
  }
}

export const erase = () => (board.draft = board.draft.erase());
export const choose = (place) => (board.draft = board.draft.choose(place));
export const hold = (place) => board.name && (board.draft = board.draft.hold(place));

export function paste(symbols) {
  const fault = board.faultIn(symbols);
  if (fault) say(fault);
  else if (symbols.length === board.draft.digits.length) board.fill(symbols);
  else symbols.forEach(press);
}

/** Up and down through the played rows. Below the latest is what had been typed. */
export function copyEarlierRow(step) {
  const rows = $$(".copy").reverse();
  const copied = within(rows.length + 1, board.copied + step);
  if (copied) board.fill(rows[copied - 1].dataset.row);
  else if (board.copied) board.undo();
  board.copied = copied;
}

export function toggleNotes() {
  board.noting = !board.noting && Boolean($("#notes"));
  const { notes, noting } = board;
  if (noting && !notes.usesGrid && !notes.crossed) say(_("Notes is on. Tap a digit to cross it out. In the grid, tap again to ring it."), true);
}

export function goToCell(line, place) {
  board.cell = { line: within($("#grid").rows.length, line), place: within(board.draft.digits.length, place) };
}

export function markCell() {
  const { cell, draft, form, name, notes } = board;
  if (name) board.notes = notes.mark(form.dataset.symbols[cell.line], cell.place, draft.digits.length);
}
