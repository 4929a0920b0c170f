// The one input script. It fills the current row of any board; the server judges the guess.
// templates/board/_board.html draws the markup that it works on.

const STORAGE_KEY = "codebreaker:boards";
const BOARDS_REMEMBERED = 40;
const DOUBLE_TAP_MS = 500;

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

/** A row being filled, with the player's notes. An empty slot is "". */
class Draft {
  constructor(size, saved) {
    this.digits = Array(size).fill("");
    this.held = Array(size).fill(false);
    this.cursor = 0; // One past the last slot once the row is full.
    this.crossed = "";
    this.sent = null; // The guess in flight. Meanwhile `digits` is the row after it.
    this.ahead = null; // That next row, put aside because the guess came back.
    this.turn = 0;
    if (saved?.digits?.length === size) Object.assign(this, saved);
  }

  get isFull() {
    return !this.digits.includes("");
  }

  /** Whether anything but held pegs has been put in. */
  get isStarted() {
    return this.digits.some((digit, place) => digit && !this.held[place]);
  }

  put(digit) {
    if (this.cursor === this.digits.length) return false;
    this.digits[this.cursor] = digit;
    this.#advance(this.cursor + 1);
    return true;
  }

  /** On to the next empty slot; in a full row, to the next that is not held. */
  #advance(from) {
    const places = [
      this.digits.indexOf("", from),
      this.digits.indexOf(""),
      this.held.indexOf(false, from),
      this.digits.length,
    ];
    this.cursor = places.find((place) => place >= 0);
  }

  erase() {
    const before = this.digits.findLastIndex((digit, place) => digit && place < this.cursor && !this.held[place]);
    const place = this.digits[this.cursor] ? this.cursor : before >= 0 ? before : this.digits.findLastIndex(Boolean);
    if (place < 0) return;
    [this.digits[place], this.held[place], this.cursor] = ["", false, place];
  }

  move(step) {
    this.cursor = Math.max(0, Math.min(this.digits.length - 1, this.cursor + step));
  }

  fill(code) {
    const digits = this.digits.map((_, place) => code[place] ?? "");
    this.held = this.held.map((held, place) => held && digits[place] === this.digits[place]);
    this.digits = digits;
    this.#advance(0);
  }

  /** By default the chosen peg, or else the one just placed. */
  hold(place = this.digits.findLastIndex((digit, each) => digit && each <= this.cursor)) {
    if (this.digits[place]) this.held[place] = !this.held[place];
  }

  cross(digit) {
    this.crossed = this.crossed.includes(digit) ? this.crossed.replace(digit, "") : this.crossed + digit;
  }

  send() {
    this.sent = { digits: this.digits, cursor: this.cursor };
    this.digits = this.digits.map((digit, place) => (this.held[place] ? digit : (this.ahead?.[place] ?? "")));
    this.ahead = null;
    this.#advance(this.isFull ? this.digits.length : 0);
  }

  /** Give up what was typed ahead, since the next row turned out to be another player's. */
  handOver(next) {
    const typed = this.digits.filter((digit, place) => digit && !this.held[place]);
    this.fill(this.digits.map((digit, place) => (this.held[place] ? digit : "")));
    if (!next.isStarted) typed.forEach((digit) => next.put(digit));
  }

  settle(accepted) {
    if (this.sent && !accepted) {
      this.ahead = this.isStarted ? this.digits : null;
      Object.assign(this, this.sent);
    }
    this.sent = null;
  }
}

// Keeping drafts. Storage may be full or forbidden; the game then goes on without it.

function remembered() {
  try {
    return new Map(JSON.parse(localStorage.getItem(STORAGE_KEY)));
  } catch {
    return new Map();
  }
}

function remember(name, kept) {
  const boards = remembered();
  boards.delete(name);
  if (kept) boards.set(name, kept);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...boards].slice(-BOARDS_REMEMBERED)));
  } catch {}
}

// The board on this page

let form, draft, memory;
let noting = false;
let peeking = false;
let overflowed = false;
let sendWhenAnswered = false;
let copiedRow = 0; // Counted back from the last row, by the up and down arrows.
let clickedLast = false; // Rather than tabbed.
let focusedBeforeSwap = null;
let swappedAt = -Infinity;
let untouched = false; // Since that swap brought a new row.

/** Take up the board as the server has just drawn it. */
function attach() {
  form = $("#slots") && $("#keys");
  if (!form) return void (draft = memory = null);
  const { memory: name, inherits, turn } = form.dataset;
  const size = $$(".slot").length;
  const isSameGame = draft?.digits.length === size && (name === memory || (inherits && inherits === memory));
  if (!isSameGame) {
    const boards = remembered();
    draft = new Draft(size, boards.get(name) ?? boards.get(inherits));
    // The page may have been left with a guess in flight, or by posting one without htmx.
    const hasMovedOn = Number(turn) > draft.turn;
    if (hasMovedOn && !draft.sent && $$(".copy").at(-1)?.dataset.fill === draft.digits.join("")) draft.send();
    draft.settle(hasMovedOn);
    noting = sendWhenAnswered = false;
    const refused = readCode($("#typed").defaultValue);
    if (refused.code?.length && !draft.isStarted) draft.fill(refused.code);
  }
  if (inherits && inherits !== name) remember(inherits, null);
  memory = name;
  draft.turn = Number(turn);
  draw();
  save();
}

const save = () => memory && remember(memory, draft);

// Another tab on this game has made notes, which this one must not write over.
addEventListener("storage", () => {
  if (!memory) return;
  draft.crossed = remembered().get(memory)?.crossed ?? draft.crossed;
  draw();
});

function draw() {
  const masked = "masked" in form.dataset && !peeking;
  const show = (element, digit) => {
    if (digit) element.dataset.digit = masked ? "•" : digit;
    else delete element.dataset.digit;
  };
  const { digits, cursor } = draft.sent ?? draft;
  $$(".slot").forEach((slot, place) => {
    show(slot, digits[place]);
    const content = !digits[place] ? "empty" : masked ? "filled" : digits[place];
    slot.setAttribute("aria-label", `Slot ${place + 1}: ${content}${draft.held[place] ? ", held" : ""}`);
    slot.setAttribute("aria-checked", place === cursor && !draft.sent);
    slot.classList.toggle("held", draft.held[place]);
  });
  $("#slots").setAttribute("aria-activedescendant", `slot-${Math.min(cursor + 1, digits.length)}`);
  $("#slots").classList.toggle("sending", Boolean(draft.sent));
  const nextRow = $$(".row.current ~ .row .hole").slice(0, digits.length);
  nextRow.forEach((hole, place) => show(hole, draft.sent && draft.digits[place]));

  const playedPegs = $("#slots").closest(".rows")?.querySelectorAll(".peg") ?? [];
  for (const peg of [...$$(".key"), ...playedPegs]) {
    const crossed = draft.crossed.includes(peg.dataset.digit);
    peg.classList.toggle("crossed", crossed);
    if (peg.matches(".key")) peg.title = crossed ? "Crossed out" : "";
  }
  $("#notes")?.setAttribute("aria-pressed", noting);
}

function say(message, isNote = false) {
  $("#reason").textContent = message;
  $("#reason").classList.toggle("note", isNote);
}

/** Make one change, and show it. */
function edit(change) {
  say("");
  overflowed = untouched = false;
  change();
  draw();
  save();
  $(".row.current").scrollIntoView({ block: "nearest" });
  form.dispatchEvent(new CustomEvent("board:change", { bubbles: true }));
}

const notOnBoard = (symbol) => `${symbol} is not on this board: use ${form.dataset.inWords}.`;

function press(symbol) {
  if (!form.dataset.symbols.includes(symbol)) say(notOnBoard(symbol));
  else if (noting) draft.cross(symbol);
  else overflowed = !draft.put(symbol);
  if (overflowed) say("The row is full. Erase a digit, or choose a slot to change.", true);
}

function toggleNotes() {
  noting = !noting && Boolean($("#notes"));
  if (noting) say("Tap a digit below to cross it out, or a peg in this row to hold it.", true);
}

function copyRow(step) {
  const rows = $$(".copy").reverse();
  copiedRow = Math.max(0, Math.min(rows.length, copiedRow + step));
  if (rows.length) draft.fill(rows[copiedRow - 1]?.dataset.fill ?? "");
}

const justSwapped = () => performance.now() < swappedAt + DOUBLE_TAP_MS;

function send() {
  if (draft.sent) sendWhenAnswered = draft.isFull && draft.isStarted;
  else if (!(untouched && justSwapped())) form.requestSubmit($("#send"));
}

/** Somebody typing blind, perhaps over a held peg, has not seen that the row is not what they typed. */
function sendTyped() {
  if (!overflowed) return send();
  overflowed = false;
  say("That was more digits than fit. Check the row, then press Enter again.");
}

// Reading keys and pasted text

/** A digit of any script, or a letter, as the board writes it. */
function asSymbol(character) {
  if (!/\p{Nd}/u.test(character)) return character.toUpperCase();
  // Unicode lays every script's digits out in runs from 0 to 9.
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(character.codePointAt(0) - value - 1))) value++;
  return String(value % 10);
}

function readCode(text) {
  const symbols = [...text.normalize("NFKC").replace(/[\s\p{P}\p{Cf}|−]/gu, "")].map(asSymbol);
  const stranger = symbols.find((symbol) => !form.dataset.symbols.includes(symbol));
  if (stranger) return { reason: notOnBoard(stranger) };
  const size = draft.digits.length;
  return symbols.length > size ? { reason: `A code has ${size} digits, and this has ${symbols.length}.` } : { code: symbols };
}

function symbolOfKey({ key, code }) {
  const typed = [...key].length === 1 ? asSymbol(key.normalize("NFKC")) : "";
  if (/^[0-9AB]$/.test(typed)) return typed;
  // On AZERTY the top row types & é " ' without Shift, so go by the key's place. Likewise for an input method.
  return (typed || key === "Process" || key === "Dead" ? /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] : null) ?? null;
}

const COMMANDS = {
  Backspace: () => draft.erase(),
  Delete: () => draft.erase(),
  ArrowLeft: () => draft.move(-1),
  ArrowRight: () => draft.move(1),
  ArrowUp: () => copyRow(1),
  ArrowDown: () => copyRow(-1),
  h: () => memory && draft.hold(),
  n: toggleNotes,
};

const isForTheBoard = ({ target }) =>
  form && !target.closest?.("input:not(#typed, [type=checkbox]), select, textarea, .dropdown[open], dialog");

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
  const { code, reason } = readCode(event.clipboardData.getData("text"));
  $("#slots").focus({ preventScroll: true });
  edit(() => (reason ? say(reason) : code.length === draft.digits.length ? draft.fill(code) : code.forEach(press)));
});

// Pointer

document.addEventListener("click", (event) => {
  if (event.detail) clickedLast = true;
  const control = event.target.closest(".key, .slot, [data-fill], #erase, #notes, #send");
  if (!form || !control) return;
  if (control.matches(".key")) edit(() => press(control.dataset.digit));
  else if (control.matches("[data-fill]")) edit(() => draft.fill(control.dataset.fill));
  else if (control.id === "erase") edit(() => draft.erase());
  else if (control.id === "notes") edit(toggleNotes);
  else if (control.id === "send") {
    event.preventDefault();
    send();
  } else if (!draft.sent) {
    const place = $$(".slot").indexOf(control);
    edit(() => (noting ? draft.hold(place) : (draft.cursor = place)));
  }
});

// The second half of a double tap must not press whatever has taken the first one's place.
document.addEventListener("click", (event) => {
  const isSameKeyAgain = !untouched && event.target.matches(".key, #erase");
  if (event.detail > 1 && justSwapped() && !isSameKeyAgain) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

function peek(on) {
  if (!form || peeking === on) return;
  peeking = on;
  draw();
}

document.addEventListener("pointerdown", ({ target }) => peek(target.id === "peek"));
document.addEventListener("contextmenu", (event) => event.target.id === "peek" && event.preventDefault());
for (const kind of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(kind, () => peek(false));

// The round trip

// The code joins the request as it leaves, so that no field holds it for autofill to save.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target === form) formData.set($("#typed").name, draft.digits.join(""));
}, { capture: true });

document.addEventListener("htmx:before:request", ({ target, detail: { ctx } }) => {
  if (target !== form) return;
  ctx.draft = draft;
  noting = overflowed = false;
  copiedRow = 0;
  draft.send();
  say("");
  draw();
  save();
});

function settle(ctx, accepted) {
  if (!ctx.draft?.sent) return;
  ctx.draft.settle(accepted);
  sendWhenAnswered &&= accepted;
  if (ctx.draft === draft) save();
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  focusedBeforeSwap = document.activeElement;
  settle(ctx, ctx.response.status < 400);
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const [before, memoryBefore] = [form, memory];
  attach();
  const accepted = ctx.draft && ctx.response.status < 400;
  if (accepted && !form && $("[data-over]")) remember(memoryBefore, null);
  if (accepted && memory && memoryBefore && ctx.draft !== draft) {
    edit(() => ctx.draft.handOver(draft));
    remember(memoryBefore, ctx.draft);
  }
  if (["click", "submit"].includes(ctx.sourceEvent?.type)) {
    swappedAt = performance.now();
    untouched = form !== before || (accepted && !draft?.isStarted);
  }
  if (ctx.draft || form !== before) $(".row.current")?.scrollIntoView({ block: "nearest" });
  // Focus stays where it was; if that is gone, it moves to what took its place.
  const lostFocus = focusedBeforeSwap !== document.body && document.activeElement === document.body;
  const kept = lostFocus && document.getElementById(focusedBeforeSwap.id);
  if (kept || lostFocus || (before && !form)) (kept || $("[data-takes-focus]") || $("#slots"))?.focus();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.draft) return;
  settle(ctx, Boolean(ctx.hx?.redirect) && !memory); // On the way out, only a maker's code is dropped.
  if (form) draw();
  // htmx frees the form for its next request only after this event.
  if (sendWhenAnswered && ctx.draft === draft) setTimeout(() => form && send());
  sendWhenAnswered = false;
});

attach();
if (draft?.turn > 1) $(".row.current").scrollIntoView({ block: "nearest" });
