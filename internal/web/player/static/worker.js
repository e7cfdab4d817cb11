// The service worker. It keeps one page and this version's files, so that the site opens with no connection.
// The server puts VERSION, ASSETS and FILES before this script. Puzzles are kept by storage.js.
/** @type {any} */
const worker = self;
/** @type {{VERSION: string, ASSETS: string, FILES: Record<string, string>}} FILES has the hash of each path. */
const { VERSION, ASSETS, FILES } = worker;
const { scope } = worker.registration;
const PREFIX = `gridpress:${scope}:`;
// Of the languages, only the reader's is kept. A switch to another installs the worker again.
const LANGUAGE = new URLSearchParams(location.search).get("lang");
const PATIENCE_MS = 2000;

// In a rolling upgrade another version may answer. Then nothing is kept, and the browser tries again at the next visit.
async function keepFiles() {
  const page = await fetch(`offline?${VERSION}`, { cache: "reload" });
  if (!page.ok || !(await page.clone().text()).includes(ASSETS)) throw new Error("the page is of another version");
  const cache = await caches.open(PREFIX + VERSION);
  const wanted = Object.entries(FILES).filter(
    ([path]) => !path.startsWith("lang/") || path.endsWith(`/${LANGUAGE}.json`),
  );
  await cache.addAll(wanted.map(([path, integrity]) => new Request(ASSETS + path, { integrity })));
  await cache.put(`offline?${VERSION}`, page);
  await worker.skipWaiting();
}

async function dropOldFiles() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== PREFIX + VERSION) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function openPage(request) {
  const asking = fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asking.catch(() => undefined), slow]);
  if (answer instanceof Response && answer.status < 500) return answer;
  const kept = await caches.match(`offline?${VERSION}`);
  if (!kept) return asking;
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": kept.headers.get("Content-Security-Policy") ?? "",
  };
  return new Response(
    (await kept.text()).replace('<base href="./">', () => `<base href="${scope}">`),
    { headers },
  );
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOldFiles()));
worker.addEventListener(
  "fetch",
  (/** @type {{request: Request, respondWith: (answer: Promise<Response>) => void}} */ event) => {
    const { request } = event;
    const path = request.url.startsWith(scope) ? request.url.slice(scope.length) : "-";
    if (path.startsWith("assets/"))
      event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
    else if (
      request.mode === "navigate" &&
      /^((days|play|practice|archive|check|learn|record|circles)\b[^.]*)?($|[?#])/.test(path)
    )
      event.respondWith(openPage(request));
  },
);
