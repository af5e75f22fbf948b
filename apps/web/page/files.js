// From the files and folders that the user chooses or drops, to one book for the server.

import { notify } from "./actions.js";
import { say } from "./words.js";

/**
 * @import {BookFiles} from "./library.js"
 * @typedef {{path: string, file: File | null}} Chosen  with no file if the browser cannot get it
 */

const MAX_BOOK_MIB = 32; // the server would hang up on a larger one, which a browser cannot explain

/** @type {(file: File) => Chosen} */
export const chosenFile = (file) => ({ path: file.webkitRelativePath || file.name, file });

/** @type {(entry: FileSystemEntry) => Promise<Chosen[]>} */
async function filesBelow(entry) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const file = await new Promise((resolve) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(null)));
    return [{ path, file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) { // a folder's entries come a hundred at a time
    /** @type {FileSystemEntry[] | null} */
    const entries =
      await new Promise((resolve) => reader.readEntries(resolve, () => resolve(null)));
    if (!entries) return [{ path, file: null }];
    if (entries.length === 0) return found.flat();
    found.push(...await Promise.all(entries.map(filesBelow)));
  }
}

/**
 * It must be called during the drop, after which the browser withholds the items.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles({ items }) {
  const found = [...items].filter(({ kind }) => kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesBelow(entry) : file ? [chosenFile(file)] : [];
  });
  return (await Promise.all(found)).flat();
}

/**
 * The files in order of name, with numbers by their value; or null, once the user is told why not.
 * @param {Chosen[]} chosen
 * @returns {Promise<BookFiles | null>}
 */
export async function bookOf(chosen) {
  /** @param {string} reason */
  const refuse = (reason) => {
    notify(reason, "fault");
    return null;
  };
  if (chosen.length === 0) return refuse(say.noFiles);
  const { compare } = new Intl.Collator("en", { numeric: true });
  const files = [...chosen].sort((one, other) => compare(one.path, other.path));
  const [top] = files[0].path.split("/");
  const isFolder = files.every(({ path }) => path.startsWith(`${top}/`));
  const index = new Blob([JSON.stringify(files.map(({ path, file }) =>
    [isFolder ? path.slice(top.length + 1) : path, file?.size]))]);
  const size = files.reduce((sum, { file }) => sum + (file?.size ?? 0), index.size);
  if (size > MAX_BOOK_MIB * 2 ** 20) return refuse(say.bookTooLarge(MAX_BOOK_MIB));

  const contents =
    await Promise.all(files.map(({ file }) => file?.arrayBuffer().catch(() => null)));
  const unread = files.find((_, i) => !contents[i]);
  if (unread) return refuse(say.fileUnreadable(unread.path));
  return {
    name: isFolder || files.length === 1 ? top : `${top} +${files.length - 1}`,
    index: index.size,
    bytes: await new Blob([index, ...contents.flatMap((bytes) => bytes ?? [])]).arrayBuffer(),
  };
}
