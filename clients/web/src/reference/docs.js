// Starts Swagger UI on this server's OpenAPI document.

import { LiveExamples } from "./live-examples.js";
import { FIRST_GAME, withWalkthrough } from "./walkthrough.js";

/** The built script is served from /assets/, just below the root of the API. */
const root = new URL("../", import.meta.url);
const holder = /** @type {HTMLElement} */ (document.getElementById("reference"));

start().catch((error) => {
  holder.textContent = `The API reference could not be loaded: ${error instanceof Error ? error.message : error}.`;
});

async function start() {
  const answer = await fetch(new URL("openapi.json", root));
  if (!answer.ok) throw new Error(`the server answered ${answer.status}`);
  // "Try it out" must call the server that the reader is on, stage prefix included.
  const server = root.href.replace(/\/$/, "");
  const spec = { ...withWalkthrough(await answer.json()), servers: [{ url: server }] };
  const examples = new LiveExamples(spec, server, (scheme, token) =>
    token ? viewer.preauthorizeApiKey(scheme, token) : viewer.authActions.logout([scheme]),
  );
  const viewer = SwaggerUIBundle({
    spec,
    domNode: holder,
    deepLinking: true,
    displayOperationId: true,
    tryItOutEnabled: true,
    validatorUrl: null,
    operationsSorter: (one, other) => place(one) - place(other),
    requestInterceptor: (request) => examples.fillIn(request),
    responseInterceptor: (response) => examples.learnFrom(response),
    onComplete: () => keepAcrossReloads(viewer, examples),
  });
}

/**
 * Keeps the tokens and the reader's ids for as long as the tab is open. The viewer's own `persistAuthorization` would
 * keep an app's token for good, and share it between the stages on one host.
 * @param {Viewer.Instance} viewer @param {LiveExamples} examples
 */
function keepAcrossReloads(viewer, examples) {
  const key = `rummy:${root.pathname}:reference`;
  const { tokens = {}, learned = examples.learned } = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  examples.learned = learned;
  for (const [scheme, { value }] of Object.entries(tokens)) viewer.preauthorizeApiKey(scheme, value);
  addEventListener("pagehide", () => {
    sessionStorage.setItem(
      key,
      JSON.stringify({ tokens: viewer.authSelectors.authorized(), learned: examples.learned }),
    );
  });
}

/** The first game's calls keep their order, and come before the others. @param {Viewer.Listed} listed */
function place(listed) {
  const index = FIRST_GAME.indexOf(listed.getIn(["operation", "operationId"]));
  return index < 0 ? FIRST_GAME.length : index;
}
