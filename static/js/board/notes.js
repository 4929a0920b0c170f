export const CROSSED = "crossed out";
export const RINGED = "ringed";

const cell = (digit, place) => `${digit}:${place}`;

/** A player's marks. They are only paper: none follows from another, or from a reply. Each move returns new notes. */
export class Notes {
  /** `crossed` digits are out everywhere. That lies over the `marks` on single places, and does not erase them. */
  constructor({ crossed = "", marks = {} } = {}) {
    Object.freeze(Object.assign(this, { crossed, marks }));
  }

  get usesGrid() {
    return Object.values(this.marks).some(Boolean);
  }

  at(digit, place) {
    return this.crossed.includes(digit) ? CROSSED : this.marks[cell(digit, place)];
  }

  /** Cross a digit out everywhere, or take that back. */
  cross(digit) {
    const { crossed, marks } = this;
    return new Notes({ crossed: crossed.includes(digit) ? crossed.replace(digit, "") : crossed + digit, marks });
  }

  /** One place of `size` goes from blank to crossed out, to ringed, to blank. The others look as they did. */
  mark(digit, place, size) {
    const marks = { ...this.marks };
    for (let each = 0; each < size; each++) marks[cell(digit, each)] = this.at(digit, each);
    const was = this.at(digit, place);
    marks[cell(digit, place)] = !was ? CROSSED : was === CROSSED ? RINGED : undefined;
    return new Notes({ crossed: this.crossed.replace(digit, ""), marks });
  }
}
