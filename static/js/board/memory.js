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

/** Without `kept`, the board is forgotten. Returns whether the storage took it. */
export function remember(name, kept) {
  const boards = all();
  boards.delete(name);
  if (kept) boards.set(name, kept);
  try {
    localStorage.setItem(KEY, JSON.stringify([...boards].slice(-BOARDS_KEPT)));
    return true;
  } catch {
    return false;
  }
}
