// Stands in for the browser's push service, which is on the internet. The subscription outlasts a reload, as a real one does.
(given) => {
  const current = () => {
    const key = sessionStorage.subscribedWith;
    return key
      ? {
          options: { applicationServerKey: Uint8Array.from(JSON.parse(key)).buffer },
          toJSON: () => given,
          unsubscribe: async () => sessionStorage.removeItem("subscribedWith"),
        }
      : null;
  };
  if (!window.PushManager) return;
  PushManager.prototype.getSubscription = async () => current();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    const key = JSON.stringify([...applicationServerKey]);
    if ((sessionStorage.subscribedWith ?? key) !== key) throw new DOMException("Another key", "InvalidStateError");
    sessionStorage.subscribedWith = key;
    return current();
  };
};
