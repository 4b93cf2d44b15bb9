// Shows a push, and opens its game on a tap. It answers no request and caches nothing, so no release is stuck behind it.
// @newerBrowsers Only a browser that has Web Push wakes it.

/** @typedef {{ game_id: string, title: string, body: string, place: string, badge: number }} Alert */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;

/** Returns the open windows of the page, without those that serve as a TV. Behind a stage, the final slash may be missing. */
async function playersWindows() {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.filter(({ url }) => {
    const { origin, pathname, hash } = new URL(url);
    return [root, root.slice(0, -1)].includes(origin + pathname) && !/^#(tv|watch)/.test(hash);
  });
}

/** Safari ends a subscription whose pushes show nothing, so one for the game on screen is shown too, and closed. @param {Alert} alert */
async function show({ game_id: tag, title, body, place, badge }) {
  const isWatched = (await playersWindows()).some(({ focused, url }) => focused && new URL(url).hash === place);
  // Safari neither replaces a notification with the same tag nor knows `renotify`.
  await close(tag);
  await worker.registration.showNotification(title, {
    body,
    tag,
    data: place,
    icon: `${root}icons/icon-192.png`,
    silent: isWatched,
  });
  if (isWatched) await close(tag);
  await worker.navigator.setAppBadge?.(badge);
}

/** @param {string} tag */
async function close(tag) {
  for (const shown of await worker.registration.getNotifications({ tag })) shown.close();
}

/** @param {string} place */
async function open(place) {
  const [latest] = await playersWindows();
  if (!latest) return worker.clients.openWindow(root + place);
  // Only a window that this worker controls could be navigated, so the page goes there itself.
  latest.postMessage(place);
  return latest.focus();
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
