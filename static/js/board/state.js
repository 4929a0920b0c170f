// What the browser holds of the board on this page, from one swap to the next.

import { _ } from "../language.js";
import { $, $$ } from "./dom.js";
import { Draft } from "./draft.js";
import { recall, remember } from "./memory.js";
import { Notes } from "./notes.js";
import { symbolsOfText } from "./reading.js";
import { bringIntoSight, draw, isLookingBack, measure, say } from "./view.js";

const turnOnPage = () => $$(".rows:has(#slots) .played").length + 1;

class Board {
  sent = null; // The draft in flight. Meanwhile `draft` is the row after it.
  hanging = false; // Its answer is overdue.
  aside = null; // A draft that was replaced, for Undo.
  notes = new Notes();
  noting = false;
  cell = { line: 0, place: 0 }; // Where the keyboard is in the grid.
  peeking = false;
  overflowed = false; // The last digit typed did not fit.
  untouched = false; // Since a swap brought this row.
  copied = 0; // The row that the arrows copied, counted back from the last.
  #copy = null; // The draft, while it is just as it was copied.
  #notesSeen = null; // In the memory, when this tab last looked.

  constructor(form, size, names) {
    const turn = turnOnPage();
    const kept = names.map(recall).find((each) => each?.digits?.length === size);
    this.form = form;
    this.draft = kept ? new Draft(kept) : Draft.empty(size);
    this.notes = new Notes(kept);
    // The page may have been left with a guess in flight, or by posting one without htmx.
    const hasMovedOn = turn > kept?.turn;
    if (kept?.sent && !hasMovedOn) this.draft = new Draft({ ...kept, ...kept.sent });
    if (kept?.aside && !hasMovedOn) this.aside = new Draft(kept.aside);
    if (hasMovedOn && $$(".copy").at(-1)?.dataset.row === this.draft.code) this.draft = this.draft.next();
    const refused = symbolsOfText($("#typed").defaultValue);
    if (refused.length && !this.faultIn(refused) && !this.draft.isStarted) this.draft = this.draft.fill(refused);
  }

  /** Why these symbols cannot go into the draft, if they cannot. */
  faultIn(symbols) {
    const { symbols: allowed, inWords } = this.form.dataset;
    const stranger = symbols.find((symbol) => !allowed.includes(symbol));
    if (stranger) return _("{digit} is not on this board: use {digits}.", { digit: stranger, digits: inWords });
    const size = this.draft.digits.length;
    if (symbols.length > size) return _("A code has {size} digits, and this has {typed}.", { size, typed: symbols.length });
  }

  /** Whether `code` in the draft's place would take away something that the player put there. */
  wouldLose(code) {
    return this.draft !== this.#copy && this.draft.digits.some((digit, place) => digit && digit !== code[place]);
  }

  /** Every replacement of the whole draft comes through here, so that there is always a way back. */
  fill(code) {
    if (this.wouldLose(code)) this.aside = this.draft;
    this.draft = this.#copy = this.draft.fill(code);
  }

  /** Back to the draft that was put aside. One that has been worked on since takes its place there. */
  undo() {
    const { aside, draft } = this;
    if (aside) [this.draft, this.aside] = [aside, this.wouldLose(aside.digits) ? draft : null];
    else if (draft === this.#copy) this.draft = draft.next();
    this.copied = 0;
  }

  send() {
    [this.sent, this.draft] = [this.draft, this.draft.next()];
    this.noting = this.overflowed = false;
    this.copied = 0;
    this.save();
  }

  /** A guess that was not taken is the draft again. */
  settle(accepted) {
    if (!this.sent) return;
    if (accepted) this.aside = null;
    else this.draft = this.sent;
    [this.sent, this.hanging] = [null, false];
    this.save();
  }

  /** Take up the notes of another tab on this game, if it has changed them. */
  catchUp() {
    const kept = this.name && recall(this.name);
    const notes = kept && new Notes(kept);
    if (notes && JSON.stringify(notes) !== this.#notesSeen) [this.notes, this.#notesSeen] = [notes, JSON.stringify(notes)];
  }

  save() {
    this.catchUp();
    const { name, draft, sent, aside, notes, turn } = this;
    if (name && remember(name, { ...draft, ...notes, sent, aside, turn })) this.#notesSeen = JSON.stringify(notes);
  }
}

/** Null while the page has no draft. */
export let board = null;

/** Take up the board as the server has just drawn it. */
export function attach() {
  const form = $("#slots") && $("#keys");
  if (!form) return (board = null);
  const [name, ...formerNames] = form.dataset.memory?.split(" ") ?? [];
  const turn = turnOnPage();
  const size = $$(".slot").length;
  const isSameGame = board?.draft.digits.length === size && [name, ...formerNames].includes(board.name);
  if (!isSameGame) board = new Board(form, size, [name, ...formerNames]);
  const hasMoved = board.name !== name || board.turn !== turn;
  Object.assign(board, { form, name, turn });
  if (hasMoved) board.save();
  if (hasMoved) for (const former of formerNames) remember(former);
  draw(board);
  return board;
}

/** Make one change, and show it. Whoever is looking back at earlier rows is left there, unless they go to the grid. */
export function edit(change) {
  const [wasLookingBack, wasNoting] = [isLookingBack(), board.noting];
  if (!board.hanging) say("");
  board.overflowed = board.untouched = false;
  board.catchUp();
  change();
  draw(board);
  board.save();
  const wantsGrid = (board.noting && !wasNoting) || document.activeElement.id === "grid";
  if (wasLookingBack && !wantsGrid) measure();
  else bringIntoSight(board);
}

addEventListener("storage", () => {
  board?.catchUp();
  if (board) draw(board);
});
