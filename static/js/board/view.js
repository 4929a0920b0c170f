// Shows a board's state in the markup that the server drew.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

export function draw({ form, draft, sent, crossed, noting, peeking }) {
  const masked = "masked" in form.dataset && !peeking;
  const show = (element, digit) => {
    if (digit) element.dataset.digit = masked ? "•" : digit;
    else delete element.dataset.digit;
  };
  const { digits, held, cursor } = sent ?? draft;
  $$(".slot").forEach((slot, place) => {
    show(slot, digits[place]);
    const content = !digits[place] ? "empty" : masked ? "filled" : digits[place];
    slot.setAttribute("aria-label", `Slot ${place + 1}: ${content}${held[place] ? ", held" : ""}`);
    slot.setAttribute("aria-checked", place === cursor && !sent);
    slot.classList.toggle("held", held[place]);
  });
  $("#slots").setAttribute("aria-activedescendant", `slot-${Math.min(cursor + 1, digits.length)}`);
  $("#slots").classList.toggle("sending", Boolean(sent));
  const nextRow = $$(".row.current ~ .row .hole").slice(0, digits.length);
  nextRow.forEach((hole, place) => show(hole, sent && draft.digits[place]));

  const playedPegs = $("#slots").closest(".rows")?.querySelectorAll(".peg") ?? [];
  for (const peg of [...$$(".key"), ...playedPegs]) {
    const isCrossed = crossed.includes(peg.dataset.digit);
    peg.classList.toggle("crossed", isCrossed);
    if (peg.matches(".key")) peg.title = isCrossed ? "Crossed out" : "";
  }
  $("#notes")?.setAttribute("aria-pressed", noting);
}

export function say(message, isNote = false) {
  $("#reason").textContent = message;
  $("#reason").classList.toggle("note", isNote);
}

export const bringIntoSight = () => $(".row.current")?.scrollIntoView({ block: "nearest" });
