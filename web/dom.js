// Finding the page's elements, and the messages that show over it. Text only ever goes in as `textContent`.

const MESSAGE_MS = 8000;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function withText(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

/**
 * Shows a message for a few seconds.
 * @param {string} message
 */
export function tell(message) {
  const shown = withText("p", message);
  element("#messages", HTMLElement).append(shown);
  setTimeout(() => shown.remove(), MESSAGE_MS);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer> | string} contents
 */
export function download(name, contents) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();
  // Safari reads it only once the user has agreed.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
