// Fetches the program, and starts it on the page's address.

import { connectControls } from "./controls.js";
import { element, tell } from "./dom.js";
import { addressWith, copy, showEnd, showProgress } from "./page.js";
import init, { start } from "./texelstorm.js";

/** It is packed ahead of time, since many a static host would not do it. gzip would leave it a third larger. */
const PROGRAM = "texelstorm.wasm.xz";

const TOO_OLD =
  "This browser cannot run Texelstorm, which needs WebAssembly and a browser from 2024 or later. " +
  "Try a recent Chrome, Edge, Firefox or Safari.";

/** @returns {Promise<Response>} The program, as it unpacks. */
async function fetchProgram() {
  const response = await fetch(PROGRAM);
  if (!response.ok || !response.body) throw new Error(`${PROGRAM}: ${response.status} ${response.statusText}`);
  const length = Number(response.headers.get("Content-Length"));
  let arrived = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      arrived += chunk.length;
      showProgress("Loading", arrived / length);
      controller.enqueue(chunk);
    },
  });
  /** @type {typeof import("xz-decompress")} */
  const { XzReadableStream } = Reflect.get(window, "xz-decompress");
  const unpacked = new XzReadableStream(response.body.pipeThrough(counter));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

function connectLinks() {
  // Each step of the history is a game, and the program starts on whichever the address names.
  addEventListener("popstate", () => location.reload());
  for (const link of document.querySelectorAll("a")) link.href = addressWith(link.search.slice(1));

  element("#copy", HTMLElement).addEventListener("click", async () => {
    const result = element("#result", HTMLElement);
    getSelection()?.selectAllChildren(result);
    if (await copy(result.textContent)) tell("Copied");
  });
}

/** The buttons for touch show from the first finger to the next key. */
function followInputDevice() {
  /** @param {boolean} isTouch */
  const use = (isTouch) => document.body.toggleAttribute("data-touch", isTouch);
  use(matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && use(true), { capture: true });
  addEventListener("keydown", () => use(false), { capture: true });
}

async function main() {
  connectLinks();
  followInputDevice();
  const isRecent = "WebAssembly" in window && "userActivation" in navigator;
  if (!isRecent) return showEnd(TOO_OLD, true);
  try {
    await init({ module_or_path: await fetchProgram() });
  } catch (error) {
    return showEnd(`Texelstorm could not be loaded. Check the connection, and reload.\n\n${error}`, true);
  }
  showProgress("Starting", 0);
  const remote = await start(location.search);
  if (remote) connectControls(remote);
}

void main();
