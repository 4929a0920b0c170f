// The one input script. It fills the draft of any board; the server judges the guess.
// templates/board/_board.html draws the markup that it works on.

import "./board/keyboard.js";
import "./board/pointer.js";
import { passOn } from "./board/memory.js";
import { attach } from "./board/state.js";
import { bringIntoSight } from "./board/view.js";

if (document.body.dataset.heir) passOn(document.body.dataset.heir);
const board = attach();
if (board?.turn > 1) bringIntoSight(board);
