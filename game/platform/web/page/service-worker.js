// Keeps one release for use offline. The build puts FILES and RELEASE before this.
//
// Each file but the page has a hash in its name, so a page never gets a file of another release.
/* global FILES, RELEASE */

const PREFIX = `stepwell ${registration.scope} `;
const HASHED = /-[0-9a-f]{12}/;
const PATIENCE = 3000; // milliseconds, for the newest page

async function keepRelease() {
  const cache = await caches.open(PREFIX + RELEASE);
  const page = await fetch("index.html", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The site is being changed");
  await cache.put("index.html", new Response(page.body, page)); // with no trace of a redirect
  for (const file of FILES) {
    const kept = HASHED.test(file) && (await caches.match(file));
    await (kept ? cache.put(file, kept) : cache.add(file));
  }
  await skipWaiting();
}

/** The last one stays, since a page of it may still be loading. */
async function dropOlderReleases() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE,
  );
  for (const name of others.slice(0, -1)) await caches.delete(name);
  await clients.claim();
}

async function newestPage() {
  const kept = await caches.match("index.html", { cacheName: PREFIX + RELEASE });
  const fetched = fetch("index.html", { cache: "no-cache" });
  const late = new Promise((resolve) => kept && setTimeout(resolve, PATIENCE));
  const page = await Promise.race([fetched.catch(() => null), late]);
  return page?.ok ? new Response(page.body, page) : (kept ?? fetched);
}

addEventListener("install", (event) => event.waitUntil(keepRelease()));
addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.split(/[?#]/)[0].slice(registration.scope.length);
  if (!request.url.startsWith(registration.scope)) return;
  if (name === "" || name === "index.html") event.respondWith(newestPage());
  else if (HASHED.test(name) || FILES.includes(name)) {
    const among = HASHED.test(name) ? {} : { cacheName: PREFIX + RELEASE };
    event.respondWith(caches.match(request, among).then((kept) => kept ?? fetch(request)));
  }
});
