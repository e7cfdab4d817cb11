// The service worker. It keeps one page, this version's files and the lessons, so that the site opens with no connection.
// The server puts VERSION, ASSETS, FILES and LESSONS before this script. Puzzles are kept by storage.js.
/** @type {any} */
const worker = self;
/** @type {{VERSION: string, ASSETS: string, FILES: Record<string, string>, LESSONS: string}} FILES has the hash of each path. */
const { VERSION, ASSETS, FILES, LESSONS } = worker;
const { scope } = worker.registration;
const PREFIX = `gridpress:${scope}:`;
const PATIENCE_MS = 2000;

/** @type {(path: string) => string | undefined} */
const languageOf = (path) => /(?:^|\/)lang\/(?:\w+\/)?([\w-]+)\.json$/.exec(path)?.[1];

/** @param {string} language */
const lessonsPath = (language) => LESSONS.replace("LANG", language);

/**
 * Keeps the files of one language, or those that are of none.
 * @param {string} [language]
 */
async function keepFilesOf(language) {
  const cache = await caches.open(PREFIX + VERSION);
  const wanted = Object.entries(FILES).filter(([path]) => languageOf(path) === language);
  if (!wanted.length) return;
  if (!language || !(await cache.match(ASSETS + wanted[0][0], { ignoreVary: true }))) {
    await cache.addAll(wanted.map(([path, integrity]) => new Request(ASSETS + path, { integrity })));
  }
  if (language && LESSONS && !(await cache.match(lessonsPath(language), { ignoreVary: true }))) {
    await cache.add(lessonsPath(language)).catch(() => {}); // puzzles open without them
  }
}

/** The languages that the reader has used, under any version. */
async function keptLanguages() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return new Set(requests.flat().flatMap(({ url }) => languageOf(url) ?? []));
}

// In a rolling upgrade another version may answer. Then nothing is kept, and the browser tries again at the next visit.
async function keepFiles() {
  const page = await fetch(`offline?${VERSION}`, { cache: "reload" });
  if (!page.ok || !(await page.clone().text()).includes(ASSETS)) throw new Error("the page is of another version");
  await Promise.all([undefined, ...(await keptLanguages())].map(keepFilesOf));
  await (await caches.open(PREFIX + VERSION)).put(`offline?${VERSION}`, page);
  await worker.skipWaiting();
}

/**
 * Each page says its language, as only the reader's are kept. The site can then open with no connection.
 * @param {unknown} language
 */
async function serveLanguage(language) {
  await keepFilesOf(String(language));
  await worker.clients.claim();
}

async function dropOldFiles() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== PREFIX + VERSION) await caches.delete(name);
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
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(serveLanguage(event.data)));
worker.addEventListener(
  "fetch",
  (/** @type {{request: Request, respondWith: (answer: Promise<Response>) => void}} */ event) => {
    const { request } = event;
    const path = request.url.startsWith(scope) ? request.url.slice(scope.length) : "-";
    if (path.startsWith("assets/"))
      event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
    else if (LESSONS && path.startsWith(LESSONS.split("LANG")[0]))
      event.respondWith(fetchOrKept(request, () => caches.match(request, { ignoreVary: true })));
    else if (
      request.mode === "navigate" &&
      /^((days|play|practice|archive|check|learn|record|circles)\b[^.]*)?($|[?#])/.test(path)
    )
      event.respondWith(fetchOrKept(request, keptPage));
  },
);
