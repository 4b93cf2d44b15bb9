// Lists the text and cards that a reader could not make out. layout.py runs it in the page.
({ mayScroll, ignored, smallestPx }) => {
  const SLACK_PX = 1.5;
  const SMALLEST_AT_TABLE_PX = 11;
  const AXES = [
    { start: "left", end: "right", overflow: "overflowX", scrolled: "scrollLeft" },
    { start: "top", end: "bottom", overflow: "overflowY", scrolled: "scrollTop" },
  ];
  const scope = [...document.querySelectorAll(":modal")].pop() ?? document.body;
  const faults = new Set();
  const report = (piece, fault) => void faults.add(`“${piece.label}” ${fault}`);
  const nameOf = (element) => [element.localName, ...element.classList].join(".");
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !element.closest(ignored);

  function checkSize(label, size) {
    const least = Math.max(smallestPx, document.querySelector(".play") ? SMALLEST_AT_TABLE_PX : 0);
    if (size < least) report({ label }, `is ${size.toFixed(1)} px high`);
  }

  /** Text that a style sheet adds has no box to measure, but it has a size. */
  function checkAddedText(element) {
    for (const side of ["::before", "::after"]) {
      const { content, fontSize } = getComputedStyle(element, side);
      if (/^".*\w/.test(content) && isShown(element)) checkSize(content.slice(1, -1), parseFloat(fontSize));
    }
  }

  /** A player at the table never has to scroll to a button of their own. */
  function checkButton(button) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const piece = { label: button.textContent };
    if (Math.min(left, top + scrollY, innerWidth - right, innerHeight - bottom - scrollY) < 0) report(piece, "is not wholly on the screen");
    if (button.scrollWidth > button.clientWidth) report(piece, "is wider than its button");
  }

  /** Each line of text, trimmed to about the height of its letters, since close lines' own boxes overlap. */
  function* lines() {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const element = node.parentElement;
      const size = parseFloat(getComputedStyle(element).fontSize);
      if (!node.data.trim() || !size || element.closest("svg, select") || !isShown(element)) continue;
      const label = node.data.trim();
      checkSize(label, size);
      const range = new Range();
      range.selectNodeContents(node);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        const middle = (top + bottom) / 2;
        yield { label, node, element, left, right, top: middle - size * 0.4, bottom: middle + size * 0.4 };
      }
    }
  }

  function cards() {
    return [...scope.querySelectorAll(".card")].filter(isShown).map((card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      return { label: card.ariaLabel ?? "a card", element: card.parentElement, left, right, top, bottom };
    });
  }

  /** The boxes that clip an element, innermost first, and last the screen. */
  function* frames(element) {
    let isFixed = false;
    for (let box = element; box !== document.body && !isFixed; box = box.parentElement) {
      const style = getComputedStyle(box);
      isFixed = style.position === "fixed";
      if (style.display === "inline" || style.display === "contents") continue;
      yield { box, style, edges: box.getBoundingClientRect(), fault: `is cut off by ${nameOf(box)}` };
    }
    const box = document.documentElement;
    const style = { overflowX: "hidden", overflowY: isFixed ? "hidden" : "auto" };
    const edges = { left: 0, top: 0, right: box.clientWidth, bottom: box.clientHeight };
    yield { box, style, edges, fault: "runs off the screen" };
  }

  /** What is now in view of a piece, if anything. */
  function clipped(piece) {
    for (const { box, style, edges, fault } of frames(piece.element)) {
      for (const { start, end, overflow, scrolled } of AXES) {
        if (style[overflow] === "visible") continue;
        const scrolls = mayScroll && /auto|scroll/.test(style[overflow]);
        // A list that grows upwards counts its scrolling from the end.
        const above = style.flexDirection === "column-reverse" && start === "top" ? box.scrollHeight - box.clientHeight : 0;
        const isBefore = piece[start] < edges[start] - (scrolls ? above + box[scrolled] : 0) - SLACK_PX;
        if (isBefore || (!scrolls && piece[end] > edges[end] + SLACK_PX)) return report(piece, fault);
        piece = { ...piece, [start]: Math.max(piece[start], edges[start]), [end]: Math.min(piece[end], edges[end]) };
        if (piece[start] >= piece[end]) return;
      }
    }
    return piece;
  }

  /** What scrolls is meant to pass under a sticky bar. */
  function stickyBar(element) {
    if (!element || !mayScroll) return null;
    return getComputedStyle(element).position === "sticky" ? element : stickyBar(element.parentElement);
  }

  function coverOf({ element, left, right, top, bottom }) {
    const stack = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
    const above = stack.slice(0, Math.max(0, stack.indexOf(element)));
    const isOpaque = (other) => getComputedStyle(other).backgroundColor.startsWith("rgb(");
    return above.find((other) => isOpaque(other) && !element.contains(other) && !stickyBar(other));
  }

  const overlap = (one, other) =>
    one.node !== other.node &&
    AXES.every(({ start, end }) => Math.min(one[end], other[end]) - Math.max(one[start], other[start]) > SLACK_PX) &&
    stickyBar(one.element) === stickyBar(other.element);

  scope.querySelectorAll(":not(svg *)").forEach(checkAddedText);
  scope.querySelectorAll(".buttons button, .lay-down").forEach(checkButton);
  cards().forEach(clipped);
  const inView = [...lines()].map(clipped).filter(Boolean);
  inView.forEach((line, index) => {
    const cover = coverOf(line);
    if (cover) report(line, `is covered by ${nameOf(cover)}`);
    for (const other of inView.slice(index + 1)) if (overlap(line, other)) report(line, `overlaps “${other.label}”`);
  });
  return [...faults];
};
