// What does not fit on the page, with every menu and fold open.
() => {
  for (const fold of document.querySelectorAll("details")) Object.assign(fold, { name: "", open: true });
  const faults = new Set(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []);
  const note = (fault, { localName, classList, textContent }) =>
    faults.add(`${fault} ${[localName, ...classList].join(".")}: ${textContent.replace(/\s+/g, " ").trim().slice(0, 40)}`);
  const ancestors = (element) => (element === document.body ? [] : [element, ...ancestors(element.parentElement)]);
  const clips = (element) => getComputedStyle(element).overflowX !== "visible";
  const scrolls = (element) => getComputedStyle(element).overflowX === "auto";
  const isPast = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  const screen = { left: 0, right: innerWidth };

  for (const element of document.querySelectorAll("body :not(svg *), body text")) {
    const box = element.getBoundingClientRect();
    const frame = element.parentElement.closest(".card, .board, .paper")?.getBoundingClientRect() ?? screen;
    const around = ancestors(element.parentElement).filter((each) => each.localName !== "svg");
    if (box.width > 1 && isPast(box, frame) && !around.some(clips)) note("past its card or the screen:", element);
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (const range = new Range(); texts.nextNode(); ) {
    const element = texts.currentNode.parentElement;
    const around = ancestors(element);
    const isHidden = !element.checkVisibility() || around.some((each) => getComputedStyle(each).clipPath === "inset(50%)");
    if (isHidden || !/\p{L}{2}/u.test(texts.currentNode.data) || element.closest("svg")) continue;
    range.selectNode(texts.currentNode);
    const text = range.getBoundingClientRect();
    const block = around.find((each) => !["inline", "contents"].includes(getComputedStyle(each).display));
    const box = block.getBoundingClientRect();
    const clipper = around.find(clips);
    // A line with a name may be cut short, and so may a match's terms, which its score sheet repeats.
    if (clipper?.matches("bdi, :has(> bdi, > .rival), .terms") || element.matches("bdi")) continue;
    if (clipper && !scrolls(clipper) && isPast(text, clipper.getBoundingClientRect())) note("cut off:", element);
    else if (!scrolls(block) && (isPast(text, box) || text.bottom > box.bottom + 6)) note("out of its box:", element);
  }
  return [...faults];
}
