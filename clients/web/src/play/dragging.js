// Follows a finger or a mouse that has pressed a card of the hand. It may tap the card, scroll the hand, or drag the
// card to another's place or onto something that takes cards.

/** A thumb slides this far in a tap. */
const SLOP_PX = 16;

/**
 * @param {PointerEvent} press
 * @param {{ onMoved: (place: number) => void, onDropped: (target: HTMLElement) => void }} handlers
 */
export function followPress(press, { onMoved, onDropped }) {
  const card = press.currentTarget;
  if (!(card instanceof HTMLElement) || !card.parentElement || !press.isPrimary || press.button !== 0) return;
  const hand = card.parentElement;
  const start = card.getBoundingClientRect();
  const { scrollTop } = hand;
  const mayScroll = press.pointerType !== "mouse" && hand.scrollHeight > hand.clientHeight;
  const neighbours = () => [...hand.querySelectorAll(".held")];
  /** @type {Element | undefined} */
  let target;
  let isTap = true;

  const follow = (/** @type {PointerEvent} */ { clientX: x, clientY: y, pointerId }) => {
    if (pointerId !== press.pointerId) return;
    const [across, down] = [x - press.clientX, y - press.clientY];
    const frame = hand.getBoundingClientRect();
    if (!card.hasAttribute("data-dragged")) {
      if (isTap && Math.hypot(across, down) < SLOP_PX) return;
      // The browser would keep an upright swipe to itself, so the hand is scrolled here until the finger leaves it.
      if (mayScroll && y > frame.top && Math.abs(across) < Math.max(SLOP_PX, Math.abs(down))) {
        isTap = false;
        hand.scrollTop = scrollTop - down;
        return;
      }
    }
    card.toggleAttribute("data-dragged", true);
    card.style.setProperty("--drag-x", `${start.left + across}px`);
    card.style.setProperty("--drag-y", `${start.top + down}px`);
    const corner = (/** @type {Element} */ other) => (other === card ? start : other.getBoundingClientRect());
    const distance = (/** @type {Element} */ other) =>
      Math.hypot(corner(other).left - start.left - across, corner(other).top - start.top - down);
    const cards = neighbours();
    const nearest = cards.reduce((one, other) => (distance(other) < distance(one) ? other : one), card);
    const isOverHand = y > frame.top - (mayScroll ? 0 : SLOP_PX) && x > frame.left - SLOP_PX;
    target?.removeAttribute("data-drop");
    target = document.elementFromPoint(x, y)?.closest("[data-takes-card]") ?? (isOverHand ? nearest : undefined);
    target?.setAttribute("data-drop", cards.indexOf(target) > cards.indexOf(card) ? "after" : "before");
    if (target && target !== card) isTap = false;
  };

  const end = (/** @type {PointerEvent} */ { type, pointerId }) => {
    if (pointerId !== press.pointerId) return;
    stopFollowing();
    card.removeAttribute("data-dragged");
    target?.removeAttribute("data-drop");
    // The card may have left the hand meanwhile, as after a time-out.
    if (type === "pointercancel" || !card.isConnected) return;
    if (isTap) card.click();
    else if (target instanceof HTMLElement && target.matches("[data-takes-card]")) onDropped(target);
    else if (target?.isConnected && target !== card) onMoved(neighbours().indexOf(target));
    dropNextClick();
  };

  const stopFollowing = listen({ pointermove: follow, pointerup: end, pointercancel: end });
}

/** After a press that slid, the browser clicks the card, its neighbour or nothing. So its click is never used. */
function dropNextClick() {
  const stop = listen({
    click(event) {
      event.stopPropagation();
      stop();
    },
    pointerdown: () => stop(),
    keydown: () => stop(),
  });
}

/**
 * Listens on the whole page, and returns a function that stops that.
 * @param {{ [Type in keyof WindowEventMap]?: (event: WindowEventMap[Type]) => void }} handlers
 */
function listen(handlers) {
  const listeners = /** @type {[string, EventListener][]} */ (Object.entries(handlers));
  for (const [type, listener] of listeners) addEventListener(type, listener, true);
  return () => {
    for (const [type, listener] of listeners) removeEventListener(type, listener, true);
  };
}
