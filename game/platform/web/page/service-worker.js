// Keeps one release for use offline. The build puts FILES and RELEASE before this.
//
// Each file but the page has a hash in its name, so a page never gets a file of another release.
/* global FILES, RELEASE */

const PREFIX = `stepwell ${registration.scope} `;
const PATIENCE = 3000; // milliseconds, for the newest page

async function keepRelease() {
  const cache = await caches.open(PREFIX + RELEASE);
  const page = await fetch("index.html", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The site is being changed");
  await cache.put("index.html", new Response(page.body, page)); // with no trace of a redirect
  for (const file of FILES) {
    const kept = /-[0-9a-f]{12}/.test(file) && (await caches.match(file));
    await (kept ? cache.put(file, kept) : cache.add(file));
  }
  await skipWaiting();
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== PREFIX + RELEASE) await caches.delete(name);
  }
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
addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.split(/[?#]/)[0].slice(registration.scope.length);
  if (!request.url.startsWith(registration.scope)) return;
  if (name === "" || name === "index.html") event.respondWith(newestPage());
  else if (FILES.includes(name))
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
});
