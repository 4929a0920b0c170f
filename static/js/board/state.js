// What the browser holds of the board on this page, from one swap to the next.

import { Draft } from "./draft.js";
import { recall, remember } from "./memory.js";
import { symbolsOfText } from "./reading.js";
import { $, $$, bringIntoSight, draw, say } from "./view.js";

class Board {
  sent = null; // The draft in flight. Meanwhile `draft` is the row after it.
  noting = false;
  peeking = false;
  overflowed = false; // The last digit typed did not fit.
  untouched = false; // Since a swap brought this row.
  copied = 0; // The row that the arrows copied, counted back from the last.

  constructor(form, size) {
    const { memory, inherits, turn } = form.dataset;
    const kept = [recall(memory), recall(inherits)].find((each) => each?.digits?.length === size);
    this.form = form;
    this.draft = kept ? new Draft(kept) : Draft.empty(size);
    this.crossed = kept?.crossed ?? "";
    // The page may have been left with a guess in flight, or by posting one without htmx.
    const hasMovedOn = Number(turn) > kept?.turn;
    if (kept?.sent && !hasMovedOn) this.draft = new Draft({ ...kept, ...kept.sent });
    if (hasMovedOn && $$(".copy").at(-1)?.dataset.fill === this.draft.code) this.draft = this.draft.next();
    const refused = symbolsOfText($("#typed").defaultValue);
    if (refused.length && !this.faultIn(refused) && !this.draft.isStarted) this.draft = this.draft.fill(refused);
  }

  /** Why these symbols cannot go into the draft, if they cannot. */
  faultIn(symbols) {
    const { symbols: allowed, inWords } = this.form.dataset;
    const stranger = symbols.find((symbol) => !allowed.includes(symbol));
    if (stranger) return `${stranger} is not on this board: use ${inWords}.`;
    const size = this.draft.digits.length;
    if (symbols.length > size) return `A code has ${size} digits, and this has ${symbols.length}.`;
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
    [this.sent, this.draft] = [null, accepted ? this.draft : this.sent];
    this.save();
  }

  save() {
    const { name, draft, sent, crossed, turn } = this;
    if (name) remember(name, { ...draft, sent, crossed, turn });
  }
}

/** Null while the page has no row to fill. */
export let board = null;

/** Take up the board as the server has just drawn it. */
export function attach() {
  const form = $("#slots") && $("#keys");
  if (!form) return (board = null);
  const { memory: name, inherits, turn } = form.dataset;
  const size = $$(".slot").length;
  const isSameGame = board?.draft.digits.length === size && [name, inherits ?? name].includes(board.name);
  if (!isSameGame) board = new Board(form, size);
  if (inherits && inherits !== name) remember(inherits);
  Object.assign(board, { form, name, turn: Number(turn) });
  draw(board);
  board.save();
  return board;
}

/** Make one change, and show it. */
export function edit(change) {
  say("");
  board.overflowed = board.untouched = false;
  change();
  draw(board);
  board.save();
  bringIntoSight();
  board.form.dispatchEvent(new CustomEvent("board:change", { bubbles: true }));
}

// Another tab on this game has made notes, which this one must not write over.
addEventListener("storage", () => {
  if (!board?.name) return;
  board.crossed = recall(board.name)?.crossed ?? board.crossed;
  draw(board);
});
