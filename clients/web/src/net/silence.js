// Notices a server that does not answer. Its socket may stay open meanwhile, and a call times out only much later.

import { repaint } from "../ui/shell.js";

const PATIENCE_MS = 2000;

/** @type {Set<Promise<unknown>>} */
const overdue = new Set();
let wasLastUnanswered = false;

export const isServerSilent = () => overdue.size > 0 || wasLastUnanswered;

/** @type {<Answer>(call: Promise<Answer>) => Promise<Answer>} */
export function watchForSilence(call) {
  const timer = setTimeout(() => {
    overdue.add(call);
    repaint();
  }, PATIENCE_MS);
  const end = (/** @type {boolean} */ isUnanswered) => {
    const wasSilent = isServerSilent();
    clearTimeout(timer);
    overdue.delete(call);
    wasLastUnanswered = isUnanswered;
    if (isServerSilent() !== wasSilent) repaint();
  };
  call.then(
    () => end(false),
    (error) => end(error.status === 0),
  );
  return call;
}
