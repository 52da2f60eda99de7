// What the program asks of the document. src/web/page.rs declares the same functions.

import { element, tell } from "./dom.js";
import { whenSetAside } from "./storage.js";

export { download, tell } from "./dom.js";

/** @type {KeyboardEvent | undefined} */
let latestKey;
addEventListener("keydown", (event) => (latestKey = event), { capture: true });

/** @type {Map<string, Promise<Uint8Array>>} */
const fetched = new Map();

/**
 * Puts a new canvas in the place of the one that is there.
 * @returns {HTMLCanvasElement}
 */
export function newCanvas() {
  const canvas = document.createElement("canvas");
  canvas.setAttribute("aria-label", "The game");
  canvas.addEventListener("contextmenu", (event) => {
    // A finger that rests is holding fire, and a game may have its own use for the right button.
    const { dataset } = document.body;
    if ("touch" in dataset || dataset.buttons?.includes("right-click")) event.preventDefault();
  });
  element("canvas", HTMLCanvasElement).replaceWith(canvas);
  return canvas;
}

/**
 * Only for a canvas that already has a context, or this would give it one.
 * @param {HTMLCanvasElement} canvas
 * @returns {boolean}
 */
export function isContextLost(canvas) {
  return canvas.getContext("webgl2")?.isContextLost() ?? false;
}

/**
 * @param {string} text
 * @param {number} share From 0 to 1.
 */
export function showProgress(text, share) {
  document.body.dataset.view = "loading";
  const status = element("#status", HTMLElement);
  if (status.textContent !== text) status.textContent = text;
  element("progress", HTMLProgressElement).value = Number.isFinite(share) ? share : 0;
}

/**
 * Called on every frame.
 * @param {string} name
 * @param {boolean} hasPanels
 * @param {string} buttons Those that the game reads, between spaces.
 */
export function showGame(name, hasPanels, buttons) {
  const { dataset } = document.body;
  const view = hasPanels ? "panels" : "game";
  if (dataset.view === view && dataset.game === name && dataset.buttons === buttons) return;
  dataset.buttons = buttons;
  dataset.view = view;
  dataset.game = name;
  if (cartridgePath()) document.title = name;
  else document.title = name === "title" ? "Texelstorm" : `Texelstorm: ${name}`;
  focusGame();
}

/** @returns {string | undefined} Where the game is, if the site was built for just one. */
export function cartridgePath() {
  return document.documentElement.dataset.cartridge;
}

export function focusGame() {
  element("canvas", HTMLCanvasElement).focus();
}

/**
 * @param {string} text What the command printed, or its error.
 * @param {boolean} hasFailed
 */
export function showEnd(text, hasFailed) {
  const result = element("#result", HTMLElement);
  result.textContent = text;
  result.classList.toggle("failed", hasFailed);
  document.body.dataset.view = "end";
  element("#end a", HTMLElement).focus();
}

/**
 * This page's address with another query. A choice of backend carries over.
 * @param {string} query
 * @returns {string}
 */
export function addressWith(query) {
  const backend = new URLSearchParams(location.search).get("backend");
  const address = new URL(location.pathname, location.href);
  address.search = [query, backend && new URLSearchParams({ backend })].filter(Boolean).join("&");
  return address.href;
}

/**
 * Makes a step in the browser's history, for a game that has just begun.
 * @param {string} query
 */
export function goToQuery(query) {
  const address = new URL(addressWith(query), location.href);
  // Coming back from a demo or a replay, it is there already.
  if (address.href !== location.href) history.pushState(null, "", address);
}

/** Loads the title afresh, for a profile that has been replaced. */
export async function startAgain() {
  await whenSetAside();
  location.assign(addressWith(""));
}

/** Keeps the browser from acting on the key that the program is being told of. */
export function claimKey() {
  latestKey?.preventDefault();
}

export function toggleFullScreen() {
  if (!document.fullscreenEnabled) return tell("This browser has no full screen for a page.");
  const toggled = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  toggled.catch((error) => tell(String(error)));
}

/**
 * A browser lets sound start only just after a key, a click or a touch.
 * @returns {boolean}
 */
export function mayStartSound() {
  return !document.hidden && navigator.userActivation.isActive;
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    tell("This browser does not let the page copy.");
    return false;
  }
}

/** @returns {string} */
export function describeBrowser() {
  return navigator.userAgent;
}

/**
 * Each is fetched once.
 * @param {string[]} paths From the folder of the page.
 * @returns {Promise<Uint8Array[]>}
 */
export function fetchFiles(paths) {
  return Promise.all(
    paths.map((path) => {
      const file = fetched.get(path) ?? fetchFile(path);
      fetched.set(path, file);
      file.catch(() => fetched.delete(path));
      return file;
    }),
  );
}

/**
 * @param {string} path
 * @returns {Promise<Uint8Array>}
 */
async function fetchFile(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}
