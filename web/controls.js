// What the page has round the canvas: the buttons for touch, the menu, and files that are picked or dropped.

import { download, element, tell, withText } from "./dom.js";
import { focusGame, toggleFullScreen } from "./page.js";
import { readReplay, readText, replayNames, textNames } from "./storage.js";
import { Remote } from "./texelstorm.js";

/** @param {Remote} remote */
export function connectControls(remote) {
  connectTouchButtons(remote);
  connectMenu(remote);
  connectFiles(remote);
  addEventListener("paste", (event) => remote.paste(event.clipboardData?.getData("text/plain") ?? ""));
  addEventListener("pagehide", () => remote.backUp());
}

/** @param {Remote} remote */
function connectTouchButtons(remote) {
  for (const button of document.querySelectorAll("button")) {
    const name = button.dataset.hold;
    if (!name) continue;
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      remote.hold(name, true);
    });
    button.addEventListener("lostpointercapture", () => remote.hold(name, false));
    // A game pauses when its canvas loses the focus.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}

/** @param {Remote} remote */
function connectMenu(remote) {
  const menu = element("#menu", HTMLDialogElement);
  onClick("#open-menu", () => {
    menu.showModal();
    void listKeptFiles(remote);
  });
  menu.addEventListener("click", (event) => {
    const isOnBackdrop = event.target === menu;
    if (isOnBackdrop) menu.close();
  });
  menu.addEventListener("close", focusGame);

  for (const button of menu.querySelectorAll("button")) {
    const name = button.dataset.press;
    if (name) button.addEventListener("click", () => remote.hold(name, true));
  }
  onClick("#full-screen", toggleFullScreen);
  onClick("#download-replay", () => remote.downloadReplay());
}

/** @param {Remote} remote */
async function listKeptFiles(remote) {
  const texts = textNames().map((name) => {
    const verb = name === "profile.json" ? "Export" : "Download";
    return rowOf(name, { [verb]: () => download(name, readText(name) ?? "") });
  });
  const replays = (await replayNames()).map((name) => {
    /** @param {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} use */
    const withBytes = async (use) => use(name, (await readReplay(name)) ?? new Uint8Array());
    return rowOf(name, { Watch: () => withBytes(remote.openFile.bind(remote)), Download: () => withBytes(download) });
  });
  element("#kept", HTMLElement).replaceChildren(...texts, ...replays);
}

/**
 * @param {string} name
 * @param {Record<string, () => unknown>} actions By the text of their buttons.
 * @returns {HTMLLIElement}
 */
function rowOf(name, actions) {
  const row = document.createElement("li");
  row.append(withText("span", name));
  for (const [verb, action] of Object.entries(actions)) {
    const button = withText("button", verb);
    button.setAttribute("aria-label", `${verb} ${name}`);
    button.addEventListener("click", action);
    row.append(button);
  }
  return row;
}

/** @param {Remote} remote */
function connectFiles(remote) {
  const picker = element("#picker", HTMLInputElement);
  onClick("#open-file", () => picker.click());
  onClick("#import-profile", () => picker.click());
  picker.addEventListener("change", () => {
    void openFile(remote, picker.files?.[0]);
    // Otherwise the same file could not be picked twice.
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void openFile(remote, event.dataTransfer?.files[0]);
  });
}

/**
 * @param {Remote} remote
 * @param {File | undefined} file
 */
async function openFile(remote, file) {
  if (!file) return;
  const limit = Remote.maxFileBytes();
  if (file.size > limit) return tell(`Cannot open ${file.name}: it is larger than the limit of ${limit >> 20} MiB`);
  try {
    remote.openFile(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    tell(`Cannot open ${file.name}: ${error}`);
  }
}

/**
 * @param {string} selector
 * @param {() => void} action
 */
function onClick(selector, action) {
  element(selector, HTMLElement).addEventListener("click", action);
}
