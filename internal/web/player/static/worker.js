// The service worker. It keeps one page, this version's files and the lessons, so that the site opens with no connection.
// The server puts VERSION, ASSETS, FILES and LESSONS before this script. Puzzles are kept by storage.js.
/** @type {any} */
const worker = self;
/** @type {{VERSION: string, ASSETS: string, FILES: Record<string, string>, LESSONS: string}} FILES has the hash of each path. */
const { VERSION, ASSETS, FILES, LESSONS } = worker;
const { scope } = worker.registration;
const PREFIX = `gridpress:${scope}:`;
// Of the languages, only the reader's is kept. A switch to another installs the worker again.
const LANGUAGE = new URLSearchParams(location.search).get("lang");
const lessonsPath = LESSONS.replace("LANG", String(LANGUAGE));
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
  const isNewVersion = !worker.registration.active || !(await cache.match(`offline?${VERSION}`));
  await cache.put(`offline?${VERSION}`, page);
  if (lessonsPath) await cache.add(lessonsPath).catch(() => {}); // puzzles open without them
  // The active worker can serve another language of its own version. Taking over can stall a page that is opening.
  if (isNewVersion) await worker.skipWaiting();
}

async function dropOldFiles() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== PREFIX + VERSION) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * The network's answer, or the kept one if that fails or is slow.
 * @type {(request: Request, findKept: () => Promise<Response | undefined>) => Promise<Response>}
 */
async function fetchOrKept(request, findKept) {
  const asking = fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asking.catch(() => undefined), slow]);
  if (answer instanceof Response && answer.status < 500) return answer;
  return (await findKept()) ?? asking;
}

async function keptPage() {
  const kept = await caches.match(`offline?${VERSION}`);
  if (!kept) return undefined;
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
    else if (lessonsPath && path === lessonsPath)
      event.respondWith(fetchOrKept(request, () => caches.match(request, { ignoreVary: true })));
    else if (
      request.mode === "navigate" &&
      /^((days|play|practice|archive|check|learn|record|circles)\b[^.]*)?($|[?#])/.test(path)
    )
      event.respondWith(fetchOrKept(request, keptPage));
  },
);
