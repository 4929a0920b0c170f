// Drafts and notes, kept in the browser. Storage may be full or forbidden; the game then goes on without it.

const KEY = "codebreaker:boards";
const BOARDS_KEPT = 40;

function all() {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY)));
  } catch {
    return new Map();
  }
}

export const recall = (name) => all().get(name);

function store(boards) {
  try {
    localStorage.setItem(KEY, JSON.stringify([...boards].slice(-BOARDS_KEPT)));
    return true;
  } catch {
    return false;
  }
}

/** Without `kept`, the board is forgotten. Returns whether the storage took it. */
export function remember(name, kept) {
  const boards = all();
  boards.delete(name);
  if (kept) boards.set(name, kept);
  return store(boards);
}

/** What was noted before this browser had a player goes to the one whom that visitor became. */
export function passOn(heir) {
  store([...all()].map(([name, kept]) => [name.replace(/^blank::/, `blank:${heir}:`), kept]));
}
