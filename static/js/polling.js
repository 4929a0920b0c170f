// Tells #poller when to ask. templates/parts/_polling.html draws it, and htmx makes the request.

const SLOWING = 1 / 200; // The pause between polls grows by a second for every 200 without news.

let timer;
let quietSince = Date.now();
let restUntil = 0; // A busy server has asked for no polls before this time.
let isCutOff = false; // The last poll got no answer from us.
const underWay = new Set(); // The requests of everything else on the page.

const findPoller = () => document.getElementById("poller");
const slowedBy = () => (Date.now() - quietSince) * SLOWING;

function poll() {
  if (Date.now() < restUntil) schedule();
  else if (!document.hidden && !underWay.size) findPoller()?.dispatchEvent(new Event("poll"));
}

function schedule() {
  clearTimeout(timer);
  const { quickest, slowest } = findPoller()?.dataset ?? {};
  const pause = Math.min(1000 * quickest + slowedBy(), 1000 * slowest);
  if (quickest) timer = setTimeout(poll, Math.max(pause, restUntil - Date.now()));
}

function wake(always) {
  const wasSlow = slowedBy() > 1000;
  quietSince = Date.now();
  if (always || wasSlow) poll();
}

document.addEventListener("htmx:before:request", ({ target, detail: { ctx } }) => {
  if (target.id === "poller") return;
  underWay.add(ctx);
  // An answer from before this request must not be drawn after it.
  findPoller()?.dispatchEvent(new Event("htmx:abort"));
});
document.addEventListener("htmx:after:request", (event) => {
  const { response, hx } = event.detail.ctx;
  const isPoll = event.target.id === "poller";
  const restFor = isPoll && response.headers.has("X-Codebreaker") && Number(response.headers.get("Retry-After"));
  if (restFor) {
    // Up to half as long again, so that a crowd that was sent away together does not come back together.
    restUntil = Date.now() + 1000 * restFor * (1 + Math.random() / 2);
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  if (isPoll && response.status === 204 && !hx.redirect) {
    // Nothing new must stir nothing: no empty swap, and no alert cleared but a poll's own.
    event.preventDefault();
    if (!isCutOff) event.stopPropagation();
  } else if (response.status < 300) quietSince = Date.now();
  if (isPoll) isCutOff = response.status >= 400 || !response.headers.has("X-Codebreaker");
}, { capture: true });
document.addEventListener("htmx:error", (event) => {
  if (event.target.id !== "poller") return;
  if (isCutOff) event.stopPropagation(); // It is said once, not every second.
  isCutOff = true;
}, { capture: true });
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  underWay.delete(ctx);
  schedule();
});

for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => wake(false));
for (const kind of ["visibilitychange", "online"]) addEventListener(kind, () => wake(true), { capture: true });

schedule();
