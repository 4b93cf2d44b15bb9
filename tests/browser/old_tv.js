// Throws when a TV shows something that Chromium 79 would lay out differently. pages.py runs it in every page.
(rules) => {
  const PSEUDO_ELEMENT = /::[\w-]+/g;
  const shown = (selector) =>
    [...document.querySelectorAll(selector.replace(PSEUDO_ELEMENT, ":where(*)"))].filter((each) => !each.closest("dialog"));

  function* faults() {
    for (const { path, selector, name } of rules) if (shown(selector).length) yield `${path}: ${selector} uses ${name}`;
    for (const element of shown("body :not(svg *)")) {
      const style = getComputedStyle(element);
      if (!style.display.endsWith("flex")) continue;
      const name = [element.localName, ...element.classList].join(".");
      if (parseFloat(style.rowGap) || parseFloat(style.columnGap)) yield `${name} is a flex box with a gap`;
    }
  }

  const observer = new MutationObserver(() => {
    const found = document.querySelector(".tv") ? [...new Set(faults())] : [];
    if (!found.length) return;
    observer.disconnect();
    throw new Error(`The oldest TVs cannot show this: ${found.join("; ")}`);
  });
  observer.observe(document, { childList: true, subtree: true });
};
