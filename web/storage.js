// The browser's storage. Texts, which are the profile and the settings, go in localStorage, whose writes are
// done when they return. Replays are too large for that, and go in IndexedDB.
//
// Nothing here fails. What cannot be kept lasts as long as the tab, and the player is told once.

import { tell } from "./dom.js";

/** Other pages on the same host share the storage. */
const PREFIX = "texelstorm:";
const REPLAYS = "replays";

/** @type {Map<string, string>} */
const unkeptTexts = new Map();
/** @type {Map<string, Uint8Array<ArrayBuffer>>} */
const unkeptReplays = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;
let copying = Promise.resolve();
let hasWarned = false;

/** @param {unknown} error */
function warnOnce(error) {
  if (hasWarned) return;
  hasWarned = true;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "This browser's storage is full" : "This browser does not let the page store anything";
  tell(`${cause}, so scores and replays will last only until the tab is closed. The menu can download them.`);
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function readText(name) {
  try {
    return unkeptTexts.get(name) ?? localStorage.getItem(PREFIX + name) ?? undefined;
  } catch (error) {
    warnOnce(error);
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function writeText(name, text) {
  try {
    localStorage.setItem(PREFIX + name, text);
    unkeptTexts.delete(name);
  } catch (error) {
    unkeptTexts.set(name, text);
    warnOnce(error);
  }
}

/** @returns {string[]} */
export function textNames() {
  const names = new Set(unkeptTexts.keys());
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    for (const key of ours) names.add(key.slice(PREFIX.length));
  } catch (error) {
    warnOnce(error);
  }
  return [...names].sort();
}

/**
 * Copies a text that is about to be replaced. With its scores gone, a game takes its next run for the best, so
 * a profile takes copies of the best replays with it.
 * @param {string} name
 */
export function setAside(name) {
  const text = readText(name);
  if (text === undefined) return;
  let number = 1;
  while (readText(`earlier-${number}-${name}`) !== undefined) number += 1;
  writeText(`earlier-${number}-${name}`, text);
  if (name.endsWith("profile.json")) copying = copyBestReplays(`earlier-${number}-`);
}

/** @returns {Promise<void>} Resolves once all that was set aside is safe. */
export function whenSetAside() {
  return copying;
}

/** @param {string} prefix */
async function copyBestReplays(prefix) {
  for (const replay of await replayNames()) {
    const bytes = replay.includes("-best") && !replay.startsWith("earlier-") && (await readReplay(replay));
    if (bytes) await keepReplay(prefix + replay, bytes);
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<void>}
 */
export async function keepReplay(name, bytes) {
  const key = await askReplays("readwrite", (store) => store.put(bytes, name));
  if (key === undefined) unkeptReplays.set(name, bytes);
  else unkeptReplays.delete(name);
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>}
 */
export async function readReplay(name) {
  return unkeptReplays.get(name) ?? askReplays("readonly", (store) => store.get(name));
}

/** @returns {Promise<string[]>} */
export async function replayNames() {
  const kept = (await askReplays("readonly", (store) => store.getAllKeys())) ?? [];
  return [...new Set([...kept.map(String), ...unkeptReplays.keys()])].sort();
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T | undefined>} Nothing if it failed.
 */
async function askReplays(mode, ask) {
  try {
    database ??= openDatabase();
    const transaction = (await database).transaction(REPLAYS, mode);
    const request = ask(transaction.objectStore(REPLAYS));
    // Left to itself it would commit on a later turn, which a closing page never gets.
    transaction.commit();
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    database = undefined;
    warnOnce(error);
    return undefined;
  }
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("texelstorm", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(REPLAYS);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
