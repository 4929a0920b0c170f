// A game on the solver's pages lies in its address. Keep that current, so that a reload loses nothing.

document.addEventListener("htmx:after:swap", () => {
  const address = document.querySelector("[data-address]")?.dataset.address;
  if (address) history.replaceState(null, "", address);
});

// A poll that was under way when the player moved on would bring the earlier game back.
document.addEventListener("htmx:after:request", (event) => {
  if (!event.detail.ctx.sourceElement.isConnected) event.preventDefault();
});
