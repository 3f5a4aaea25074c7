// Over HTTPS, keeps our scripts and styles and the phone's own page, which stands in for any other
// when there is no connection. The server puts EDITION, FILES and OWN_PAGE in front of this. The
// edition changes with a release and with the phone's language, and the browser then installs afresh.

const CACHE = `nertz-${EDITION}`;
const PATIENCE = 4_000;
// For opening the app. The phone can always draw the home page, and fetches the server's later.
const OPENING = 1_000;
// The pages that js/phone/routes.js draws, which are not worth a long wait.
const DRAWN = /^\/(games\/|g\/\w+\/(more\/|adjust\/|rules\/|players\/(\d+\/)?|hands\/\d+\/)?)?$/;

const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });
const after = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function page(request, { pathname, search }) {
  // These three are what a proxy says when the server behind it is down.
  const fresh = fetch(request).then((response) => ([502, 503, 504].includes(response.status) && DRAWN.test(pathname) ? null : response), () => null);
  const patience = pathname === "/" && !request.referrer ? OPENING : PATIENCE;
  const response = await (DRAWN.test(pathname) && !search ? Promise.race([fresh, after(patience)]) : fresh);
  return response ?? (await kept(OWN_PAGE)) ?? fetch(request);
}

/** The address of a script or a style changes with its text, so a copy of one is never stale. */
const file = async (request) => (await kept(request.url)) ?? fetch(request);

self.addEventListener("install", (event) => {
  const requests = [...FILES, OWN_PAGE].map((path) => new Request(path, { cache: path.includes("?") ? "default" : "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const dropOthers = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOthers).then(() => self.clients.claim()));
});

// A page that was still loading at that moment was passed over, and asks.
self.addEventListener("message", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request, url));
  else if (FILES.includes(url.pathname + url.search)) event.respondWith(file(request));
});
