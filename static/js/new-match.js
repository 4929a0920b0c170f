// Classic has an even number of rounds. Safari's menus ignore the style sheet that hides the odd ones.

const form = document.getElementById("new-match");

function offerRounds() {
  const isClassic = form.elements.format.value === "classic";
  const { rounds } = form.elements;
  if (isClassic && rounds.selectedOptions[0].matches(".duel-only")) rounds.selectedIndex++;
  for (const option of rounds.querySelectorAll(".duel-only")) option.hidden = option.disabled = isClassic;
}

form.addEventListener("change", offerRounds, { capture: true }); // Before htmx reads the options.
offerRounds();
