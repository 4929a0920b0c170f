// The scripts' messages. A page that is not in English brings their translations with it.

const translations = JSON.parse(document.getElementById("messages")?.textContent ?? "{}");

/** `_("Row {row} does not fit.", { row: 2 })`. The message must be a plain string, to be found for the catalogues. */
export const _ = (message, values = {}) =>
  (translations[message] ?? message).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
