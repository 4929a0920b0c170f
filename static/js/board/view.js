// Shows a board's state in the markup that the server drew.

import { _ } from "../language.js";
import { $, $$, create } from "./dom.js";
import { CROSSED } from "./notes.js";
import { drawTicks } from "./ticks.js";

export function draw(board) {
  drawDraft(board);
  drawNotes(board);
  drawTicks(board);
  offerUndo(board);
  for (const key of $$(".key, #erase")) key.setAttribute("aria-disabled", Boolean(board.sent));
}

function offerUndo({ form, aside, sent }) {
  if (!aside || sent) return $("#put-aside")?.remove();
  if (!$("#put-aside")) {
    $("#reason").after(create("p", { id: "put-aside", className: "put-aside" }));
    $("#put-aside").append("", create("button", { id: "undo", type: "button", className: "button small", textContent: _("Undo") }));
  }
  const earlier = aside.digits.map((digit) => (!digit ? "_" : "masked" in form.dataset ? "•" : digit));
  $("#put-aside").firstChild.data = _("Before, you had {code}", { code: earlier.join(" ") });
}

function slotLabel(place, digit, isMasked, isHeld) {
  if (!digit) return _("Slot {place}: empty", { place });
  if (isMasked) return _("Slot {place}: filled", { place });
  return isHeld ? _("Slot {place}: {digit}, held", { digit, place }) : _("Slot {place}: {digit}", { digit, place });
}

function cellLabel(place, digit, mark) {
  if (mark === CROSSED) return _("{digit} in place {place}: crossed out", { digit, place });
  return mark ? _("{digit} in place {place}: ringed", { digit, place }) : _("{digit} in place {place}", { digit, place });
}

function drawDraft({ form, draft, sent, peeking }) {
  const masked = "masked" in form.dataset && !peeking;
  const show = (element, digit) => {
    if (digit) element.dataset.digit = masked ? "•" : digit;
    else delete element.dataset.digit;
  };
  const { digits, held, cursor } = sent ?? draft;
  $$(".slot").forEach((slot, place) => {
    show(slot, digits[place]);
    slot.setAttribute("aria-label", slotLabel(place + 1, digits[place], masked, held[place]));
    slot.setAttribute("aria-checked", place === cursor && !sent);
    slot.classList.toggle("held", held[place]);
  });
  $("#slots").setAttribute("aria-activedescendant", `slot-${Math.min(cursor + 1, digits.length)}`);
  $("#slots").classList.toggle("sending", Boolean(sent));
  const nextRow = $$(".row.current ~ .row .hole").slice(0, digits.length);
  nextRow.forEach((hole, place) => show(hole, sent && draft.digits[place]));
}

function drawNotes({ notes, noting, cell }) {
  const playedPegs = $("#slots").closest(".rows")?.querySelectorAll(".peg") ?? [];
  for (const peg of [...$$(".key"), ...playedPegs]) {
    const isCrossed = notes.crossed.includes(peg.dataset.digit);
    peg.classList.toggle("crossed", isCrossed);
    if (peg.matches(".key")) peg.title = isCrossed ? _("Crossed out") : "";
  }
  $("#notes")?.setAttribute("aria-pressed", noting);

  const grid = $("#grid");
  if (!grid) return;
  grid.hidden = !(noting || notes.usesGrid || $("#grid [data-known]"));
  grid.setAttribute("aria-activedescendant", `cell-${cell.line}-${cell.place}`);
  for (const each of grid.querySelectorAll("td")) {
    const [digit, line, place] = [each.textContent, each.parentElement.rowIndex, each.cellIndex];
    const mark = each.dataset.known ?? notes.at(digit, place) ?? "";
    each.id = `cell-${line}-${place}`;
    each.dataset.mark = mark;
    each.setAttribute("aria-label", cellLabel(place + 1, digit, mark));
    each.classList.toggle("chosen", line === cell.line && place === cell.place);
  }
}

export function say(message, isNote = false) {
  $("#reason").textContent = message;
  $("#reason").classList.toggle("note", isNote);
}

/** Say a reply in words under its row, or stop saying it. One is said at a time. */
export function toggleMeaning(reply) {
  const wasSaid = reply.getAttribute("aria-expanded") === "true";
  for (const meaning of $$(".meaning")) meaning.remove();
  for (const each of $$(".reply")) each.setAttribute("aria-expanded", each === reply && !wasSaid);
  if (wasSaid) return;
  const row = reply.closest(".row");
  row.append(create("p", { className: "meaning", textContent: reply.title }));
  reveal(row);
}

/** The keys, or what holds them, where they stay on the screen and so may lie over the rows. */
function dock() {
  const found = [$("#keys"), $("#keys")?.closest(".in-reach")].find((each) => each && getComputedStyle(each).position === "sticky");
  const rows = $(".row.current")?.getBoundingClientRect();
  return found && rows && found.getBoundingClientRect().left < rows.right ? found : null;
}

/** Tell the style sheet how much of the screen the keys and the alert take. */
export function measure() {
  const { style } = document.documentElement;
  style.setProperty("--dock", `${dock()?.offsetHeight ?? 0}px`);
  style.setProperty("--alert", `${$("#alert").offsetHeight}px`);
}

/** Scroll as little as will show these. If not all fit, the later ones win. */
function reveal(...elements) {
  measure();
  for (const element of elements) element?.scrollIntoView({ block: "nearest" });
}

/** Whether the player has scrolled up, so that the draft floats above the latest row. */
export function isLookingBack() {
  const current = $(".row.current");
  const latest = current.parentElement.querySelector(".latest");
  return latest?.getBoundingClientRect().bottom > current.getBoundingClientRect().top + 1;
}

/** As much of the uncovered code as the ending's buttons allow. */
export const showEnding = () => reveal($("#board .cover"), $("[data-over] .primary"), $("[data-over] .buttons"));

export function bringIntoSight({ noting }) {
  const current = $(".row.current");
  const latest = current.parentElement.querySelector(".latest");
  const inGrid = document.activeElement.id === "grid";
  reveal(
    dock() ? null : $("#keys"),
    $(".rows ~ :is(.words:not(:empty), .hints)"),
    noting ? $("#grid") : null,
    latest,
    current,
    inGrid ? $("#grid .chosen") : null,
    dock() ? null : $("#reason:not(:empty)"),
  );
}

/** Show or mask a maker's code. */
export function peek(board, on) {
  $(".own-code #peek")?.toggleAttribute("data-held", on);
  if (!board || board.peeking === on) return;
  board.peeking = on;
  draw(board);
}
