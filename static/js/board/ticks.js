// Once the draft is full, each earlier row gets a tick if it would have got the same reply, and a cross if not.
// A board switches this on with `keys(ticks=position)`.

import { _ } from "../language.js";
import { $, $$, create } from "./dom.js";

const DRAWING = "\uFFFC"; // Where key pegs go in a sentence.

const count = (digits, digit) => digits.filter((each) => each === digit).length;

/** As `feedback` in webapp/rules.py. */
function feedback(code, guess) {
  const black = guess.filter((digit, place) => digit === code[place]).length;
  const shared = [...new Set(guess)].reduce((sum, digit) => sum + Math.min(count(code, digit), count(guess, digit)), 0);
  return { black, white: shared - black };
}

function keyPegs(reply) {
  const pegs = create("span", { className: "key-pegs" });
  for (const colour of ["black", "white"]) {
    pegs.append(...Array.from({ length: reply[colour] }, () => create("i", { className: colour })));
  }
  return pegs;
}

/** Marks one row, and returns the sentence for a screen reader if it is crossed. */
function mark(row, code) {
  const guess = [...row.querySelectorAll(".peg")].map((peg) => peg.dataset.digit);
  const reply = feedback(code, guess);
  const fits = Object.entries(reply).every(([colour, pegs]) => row.querySelectorAll(`.reply .${colour}`).length === pegs);
  row.dataset.tick = fits ? "yes" : "no";
  if (fits) return null;
  const number = row.querySelector(".number").textContent;
  const sentence = row.parentElement.querySelector(".would-get")
    ? _("Row {row} would get {pegs}", { row: number, pegs: DRAWING })
    : _("With your guess as the code, row {row} would get {pegs}", { row: number, pegs: DRAWING });
  row.append(create("p", { className: "would-get", ariaHidden: "true" }));
  const [before, after = ""] = sentence.split(DRAWING);
  row.lastChild.append(before, keyPegs(reply), after);
  return _("Row {row} would get {black} black, {white} white.", { row: number, black: reply.black, white: reply.white });
}

export function drawTicks({ draft, sent }) {
  const status = $("#ticks");
  if (!status) return;
  const rows = $$(".rows:has(#slots) .row:has(.reply)");
  for (const row of rows) {
    delete row.dataset.tick;
    row.querySelector(".would-get")?.remove();
  }
  let said = "";
  if (draft.isFull && !sent && rows.length) {
    const crosses = rows.map((row) => mark(row, draft.digits)).filter(Boolean);
    said = crosses.length ? [_("Your guess does not fit."), ...crosses].join(" ") : _("Your guess fits every row.");
  }
  if (status.textContent !== said) status.textContent = said; // Or it would be read out again at each redraw.
}
