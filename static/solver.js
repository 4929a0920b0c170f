// A game on the solver's pages lies in its address. Keep that current, so that a reload loses nothing.

document.addEventListener("htmx:after:swap", () => {
  const address = document.querySelector("[data-address]")?.dataset.address;
  if (address) history.replaceState(null, "", address);
});
