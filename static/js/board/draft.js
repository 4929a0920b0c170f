const changed = (list, index, value) => list.map((each, at) => (at === index ? value : each));

/** The row being typed. An empty place is "". It never changes: each move returns another draft. */
export class Draft {
  /**
   * `held` places keep their digit for the next row. The cursor is past the last place once the row is full,
   * and is `chosen` if the player put it where it is.
   */
  constructor({ digits, held = digits.map(() => false), cursor = 0, chosen = false }) {
    Object.freeze(Object.assign(this, { digits, held, cursor, chosen }));
  }

  static empty(size) {
    return new Draft({ digits: Array(size).fill("") });
  }

  get code() {
    return this.digits.join("");
  }

  get isFull() {
    return !this.digits.includes("");
  }

  get hasRoom() {
    return this.cursor < this.digits.length;
  }

  /** The digits put in, held ones aside. */
  get typed() {
    return this.digits.filter((digit, place) => digit && !this.held[place]);
  }

  get isStarted() {
    return this.typed.length > 0;
  }

  put(digit) {
    if (!this.hasRoom) return this;
    return this.#with({ digits: changed(this.digits, this.cursor, digit) }).#advance(this.cursor + 1);
  }

  /** The chosen digit, or else the one before the cursor, or else the last. Held digits go last of all. */
  erase() {
    const { digits, held, cursor, chosen } = this;
    const isTyped = (digit, place) => digit && !held[place];
    const place = [
      chosen && digits[cursor] ? cursor : -1,
      digits.slice(0, cursor).findLastIndex(isTyped),
      digits.findLastIndex(isTyped),
      digits.findLastIndex(Boolean),
    ].find((each) => each >= 0);
    const rest = new Draft({ digits: changed(digits, place, ""), held: changed(held, place, false), cursor: place });
    return rest.isStarted ? rest : rest.#advance(0);
  }

  choose(place) {
    return this.#with({ cursor: Math.max(0, Math.min(this.digits.length - 1, place)), chosen: true });
  }

  fill(code) {
    const digits = this.digits.map((_, place) => code[place]?.replace("?", "") ?? "");
    const held = this.held.map((held, place) => held && digits[place] === this.digits[place]);
    return new Draft({ digits, held }).#advance(0);
  }

  /** Hold or let go: by default the digit at the cursor, or else the one just put in. */
  hold(place = this.digits.findLastIndex((digit, each) => digit && each <= this.cursor)) {
    return this.digits[place] ? this.#with({ held: changed(this.held, place, !this.held[place]) }) : this;
  }

  /** The row after this one: only what is held. */
  next() {
    return this.fill(this.digits.map((digit, place) => (this.held[place] ? digit : "")));
  }

  #with(changes) {
    return new Draft({ ...this, ...changes });
  }

  /** On to the next empty place; in a full row, to the next that is not held. */
  #advance(from) {
    const { digits, held } = this;
    const places = [digits.indexOf("", from), digits.indexOf(""), held.indexOf(false, from), digits.length];
    return this.#with({ cursor: places.find((place) => place >= 0), chosen: false });
  }
}
