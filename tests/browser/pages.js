// Runs before the page's own script, and keeps track of what the page has yet to act on.
{
  let shownHash = location.hash;
  addEventListener("hashchange", ({ newURL }) => (shownHash = new URL(newURL).hash));
  const { replaceState } = history;
  history.replaceState = (state, title, address) => {
    replaceState.call(history, state, title, address);
    // The page renames the screen that it shows, and no event tells of that.
    if (address) shownHash = location.hash;
  };
  window.hasFollowedAddress = () => shownHash === location.hash;

  let awaited = 0;
  const count = (holder, name) => {
    const call = holder[name];
    holder[name] = function (...parameters) {
      awaited++;
      return call.apply(holder === window ? window : this, parameters).finally(() => awaited--);
    };
  };
  count(window, "fetch");
  count(Response.prototype, "json");
  count(Response.prototype, "text");
  // `hold_next_answer` sets this while it keeps an answer back.
  window.isHeld = false;
  window.hasAnswers = () => awaited <= Number(isHeld) && !document.querySelector("html[data-fetching]");

  window.isSettled = () => hasFollowedAddress() && hasAnswers() && !document.querySelector("[aria-busy=true]");
}
