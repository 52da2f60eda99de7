// How the program waits for the GPU, when it has no frames to draw.

/**
 * Resolves in about a millisecond. A timer that is set by a timer is held to four, so a message comes in between.
 * @returns {Promise<void>}
 */
export function pause() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      // A hidden tab's timers fire only once a second.
      if (document.hidden) resolve();
      else setTimeout(resolve, 1);
    };
    port2.postMessage(null);
  });
}
