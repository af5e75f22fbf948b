// The books that the user has opened. The browser keeps the last few, for Back and for a reload.

/**
 * @typedef {{name: string, index: number, bytes: ArrayBuffer}} BookFiles  As the server takes them:
 *   the first `index` bytes list the files that follow.
 */

const STORE = "books-by-digest";
const STORE_VERSION = 2;
const BOOKS_KEPT = 8;

/** @type {Map<string, BookFiles>} by digest; a browser that forbids storage has only these */
const opened = new Map();

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  const request = indexedDB.open("xqtb", STORE_VERSION);
  request.onupgradeneeded = () => {
    const { result } = request;
    for (const outdated of [...result.objectStoreNames]) result.deleteObjectStore(outdated);
    result.createObjectStore(STORE).createIndex("time", "time");
  };
  const database = await resultOf(request);
  const store = database.transaction(STORE, mode).objectStore(STORE);
  database.close(); // once the transaction is over
  return store;
}

/** @type {(digest: string, book: BookFiles) => Promise<void>} */
export async function keepBook(digest, book) {
  opened.set(digest, book);
  await openStore("readwrite").then(async (store) => {
    store.put({ ...book, time: Date.now() }, digest);
    const digests = await resultOf(store.index("time").getAllKeys());
    for (const old of digests.slice(0, -BOOKS_KEPT)) store.delete(old);
  }).catch(() => {}); // then a reload asks for the files again
}

/** @type {(digest: string) => Promise<BookFiles | null>} */
export async function findBook(digest) {
  const book = opened.get(digest)
    ?? await openStore("readonly").then((store) => resultOf(store.get(digest))).catch(() => null);
  if (book) opened.set(digest, book);
  return book ?? null;
}
