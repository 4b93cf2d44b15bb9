// Adds what the page uses of the standard library that the oldest supported browsers lack.

/** @param {object} prototype @param {Record<string, (this: any, ...parameters: any[]) => unknown>} methods */
function add(prototype, methods) {
  for (const [name, value] of Object.entries(methods)) {
    if (!(name in prototype)) Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

add(Array.prototype, {
  at(index) {
    return this[index < 0 ? this.length + index : index];
  },
  findLast(test) {
    for (let index = this.length - 1; index >= 0; index--) if (test(this[index], index, this)) return this[index];
  },
});

add(Element.prototype, {
  replaceChildren(...nodes) {
    this.textContent = "";
    this.append(...nodes);
  },
});
