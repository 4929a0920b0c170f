// Keys and pasted text, from any keyboard or script, as the board's symbols.

function asSymbol(character) {
  if (!/\p{Nd}/u.test(character)) return character.toUpperCase();
  // Unicode lays every script's digits out in runs from 0 to 9.
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(character.codePointAt(0) - value - 1))) value++;
  return String(value % 10);
}

export const symbolsOfText = (text) => [...text.normalize("NFKC").replace(/[\s\p{P}\p{Cf}|−]/gu, "")].map(asSymbol);

/** A letter in lower case, or a key's name. With Russian or Greek letters, the Latin one in the key's place. */
export function nameOfKey({ key, code }) {
  if ([...key].length > 1) return key;
  const isOtherAlphabet = /[\p{L}\p{M}]/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return ((isOtherAlphabet && /^Key([A-Z])$/.exec(code)?.[1]) || key).toLowerCase();
}

export function symbolOfKey({ key, code }) {
  const typed = [...key].length === 1 ? asSymbol(nameOfKey({ key, code }).normalize("NFKC")) : "";
  if (/^[0-9AB]$/.test(typed)) return typed;
  // On AZERTY the top row types & é " ' without Shift, so go by the key's place. Likewise for an input method.
  if (typed || key === "Process" || key === "Dead") return /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
}
