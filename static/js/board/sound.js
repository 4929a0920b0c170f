// A soft click for each peg and a small tune for a win. They are off until the menu switches them on.

import { $, $$ } from "./dom.js";

const KEY = "codebreaker:sound";
const KEY_PEGS_APART = 0.11; // Seconds, as in board.css.
const TUNE = [523, 659, 784, 1047]; // Hertz: a chord of C major, going up.

const choice = $("#sound");
let audio = null;

function tone(hertz, delay, seconds) {
  if (!choice.checked) return;
  audio ??= new AudioContext();
  audio.resume(); // A phone suspends it while the page is out of sight.
  const start = audio.currentTime + delay;
  const [note, volume] = [new OscillatorNode(audio, { type: "triangle", frequency: hertz }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + seconds);
  note.connect(volume).connect(audio.destination);
  note.start(start);
  note.stop(start + seconds);
}

/** The same for every digit, so that a code cannot be overheard. */
export const click = (delay = 0) => tone(440, delay, 0.05);

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.board || ctx.response.status >= 400) return;
  if ($("#board > .cover.won, [data-won]")) TUNE.forEach((hertz, index) => tone(hertz, 0.3 + 0.13 * index, 0.4));
  else $$(".latest .reply i").forEach((peg, index) => click(index * KEY_PEGS_APART));
});

try {
  const recall = () => (choice.checked = localStorage.getItem(KEY) === "on");
  recall();
  addEventListener("storage", recall);
  choice.addEventListener("change", () => {
    localStorage.setItem(KEY, choice.checked ? "on" : "off");
    click();
  });
} catch {
  // Storage is forbidden, so the choice lasts only as long as the page.
}
