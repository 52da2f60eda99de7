// The page as a page: its size, its address, the browser's own keys, and all that a browser can do to it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { after, before, describe, test } from "node:test";
import { DESK, ROOT, Site, desktop, eventually } from "./harness.js";

const withScript = (script, ...args) => ({ ...DESK, before: (page) => page.addInitScript(script, ...args) });

/** Runs in the page, and notes what is sent to the speaker. */
const listen = () => {
  const { copyToChannel } = AudioBuffer.prototype;
  AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
    window.hasSounded ||= samples.some((sample) => Math.abs(sample) > 0.01);
    copyToChannel.call(this, samples, ...rest);
  };
  window.AudioContext = class extends AudioContext {
    constructor(...args) {
      window.speaker = super(...args);
    }
  };
};

test("a browser with no GPU gets a plain explanation", async (t) => {
  const site = await Site.start("none");
  t.after(() => site.stop());
  await site.visit("", async (tab) => {
    assert.match(await tab.result(), /needs WebGL2 or WebGPU/);
    await tab.screenshot("unsupported");
  });
  const old = await site.visit(
    "",
    (tab) => tab.result(),
    withScript(() => delete window.WebAssembly),
  );
  assert.match(old, /This browser cannot run Texelstorm/);
});

test("Firefox plays the title by keys, with sound", async (t) => {
  const site = await Site.start("firefox");
  t.after(() => site.stop());
  await site.visit(
    "?trace=game",
    async (tab) => {
      await tab.playing("title");
      await tab.press("ArrowDown");
      await tab.until(({ game }) => game.row === 1);
      await tab.page.waitForFunction(() => window.hasSounded);
      await tab.screenshot("title-firefox");
    },
    withScript(listen),
  );
});

for (const kind of ["webgl", "webgpu"]) {
  test(`a lost ${kind} device is rebuilt from the log, and play goes on from a pause`, async (t) => {
    const site = await Site.start(kind);
    t.after(() => site.stop());
    const noteDevice = () => {
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async function (...args) {
        return (window.device = await requestDevice.apply(this, args));
      };
    };
    await site.visit(
      "?play=classic&trace=game,player",
      async (tab) => {
        await tab.playing("classic");
        await tab.page.keyboard.down("ArrowUp");
        const before = await tab.until(({ tick, player }) => tick > 130 && player.y < 500);
        await tab.page.keyboard.up("ArrowUp");
        await tab.page.evaluate(() => {
          const gl = document.querySelector("canvas").getContext("webgl2");
          if (gl) gl.getExtension("WEBGL_lose_context").loseContext();
          else window.device.destroy();
        });
        const paused = await tab.until(({ game }) => game.phase === "paused");
        assert.ok(paused.game.clock >= before.game.clock && paused.player.y <= before.player.y);
        await tab.press("Escape");
        await tab.until(({ game }) => game.clock > paused.game.clock + 70);
        assert.match(desktop("verify", await tab.download("Download this run")), /^verified/);
      },
      withScript(noteDevice),
    );
  });
}

describe("with webgl", () => {
  let site;
  before(async () => (site = await Site.start("webgl")));
  after(() => site.stop());

  test("the title comes in under 3 MB, and a game's own images only when it is opened", () => {
    const sizes = new Map();
    // A host compresses text, and the rest already is.
    const weigh = (page) =>
      page.on("request", (request) => {
        const name = request.url().slice(site.address.length) || "index.html";
        const file = readFileSync(join(ROOT, "target/web", name));
        sizes.set(name, Math.min(file.length, gzipSync(file).length));
      });
    return site.visit(
      "",
      async (tab) => {
        await tab.playing("title");
        const bytes = [...sizes.values()].reduce((sum, size) => sum + size);
        assert.ok(bytes > 1e6 && bytes < 3e6, `${bytes} bytes`);
        assert.ok(!sizes.has("assets/backdrops.png"));
      },
      { ...DESK, before: weigh },
    );
  });

  test("the canvas fills the window with a pixel for each of the screen's, and follows it", async () => {
    const sharp = await Site.start("webgl", ["--force-device-scale-factor=1.5", "--window-size=600,500"]);
    await sharp
      .visit(
        "?play=lesson-02",
        async (tab) => {
          await tab.playing("lesson-02");
          const isSharp = () => {
            const { width, height } = document.querySelector("canvas");
            return devicePixelRatio === 1.5 && Math.hypot(width - innerWidth * 1.5, height - innerHeight * 1.5) < 2;
          };
          await tab.page.waitForFunction(isSharp);
          const devtools = await tab.page.context().newCDPSession(tab.page);
          const { windowId } = await devtools.send("Browser.getWindowForTarget");
          await devtools.send("Browser.setWindowBounds", { windowId, bounds: { width: 700, height: 400 } });
          await tab.page.waitForFunction(() => innerWidth === 700);
          await tab.page.waitForFunction(isSharp);
        },
        { viewport: null },
      )
      .finally(() => sharp.stop());
  });

  test("it is sharp at a pixel ratio that is only emulated, too", () =>
    site.visit(
      "?play=lesson-02",
      async (tab) => {
        await tab.playing("lesson-02");
        await tab.page.waitForFunction(() => document.querySelector("canvas").width === 900);
      },
      { viewport: { width: 300, height: 200 }, deviceScaleFactor: 3 },
    ));

  test("Back and Forward go between games, and a link's extra words do no harm", () =>
    site.visit("?backend=webgl&utm_source=chat&trace=game", async (tab) => {
      await tab.playing("title");
      await tab.press("ArrowDown", "ArrowDown");
      await tab.until(({ game }) => game.row === 2);
      await tab.press("KeyZ");
      await tab.playing("classic");
      assert.equal(tab.page.url(), `${site.address}?play=classic&backend=webgl`);
      for (const [step, game] of [
        ["back", "title"],
        ["forward", "classic"],
      ]) {
        await tab.page.evaluate((step) => history[step](), step);
        await tab.playing(game);
      }
    }));

  test("Alt+Enter and the menu go into full screen and out", () =>
    site.visit("?play=lesson-02", async (tab) => {
      await tab.playing("lesson-02");
      await tab.press("Alt+Enter");
      await tab.page.waitForFunction(() => document.fullscreenElement);
      await tab.choose("Full screen");
      await tab.page.waitForFunction(() => !document.fullscreenElement);
    }));

  test("only the keys in use are kept from the browser", () =>
    site.visit("?play=lesson-02", async (tab) => {
      await tab.playing("lesson-02");
      await tab.page.evaluate(() =>
        addEventListener("keydown", (event) => (window.wasClaimed = event.defaultPrevented)),
      );
      const claims = {
        Space: true,
        ArrowDown: true,
        F2: true,
        KeyQ: false,
        F5: false,
        F11: false,
        F12: false,
        "Control+KeyR": false,
      };
      for (const [key, isClaimed] of Object.entries(claims)) {
        await tab.press(key);
        assert.equal(await tab.page.evaluate(() => window.wasClaimed), isClaimed, key);
      }
    }));

  test("a mistake in the address is named, as text", async () => {
    for (const [query, cause] of [
      ["?play=<b>x</b>", /unknown game `<b>x<\/b>`/],
      ["?run=classic&ticks=many", /invalid value 'many' for 'ticks/],
      ["?run=classic&record=file", /unexpected argument 'record'/],
      ["?run=classic&set=player.lives=1", /did you mean `life`/],
      ["?run=classic&until=game.score>5&ticks=3", /did not hold within 3 ticks/],
      ["?backend=webgpu", /no WebGPU adapter/],
    ]) {
      assert.match(await site.result(query), cause);
    }
  });

  test("sound starts at the first key, and a hidden tab falls silent, stands still, and comes back paused", () => {
    // A browser under test never hides a tab by itself.
    const setHidden = (hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    return site.visit(
      "?play=classic&trace=game&set=game.ghost=1",
      async (tab) => {
        await tab.playing("classic");
        await tab.page.keyboard.down("KeyZ");
        await tab.page.waitForFunction(() => window.hasSounded);

        await tab.page.evaluate(setHidden, true);
        await tab.page.waitForFunction(() => window.speaker.state === "closed");
        const ticks = tab.states.at(-1).tick;
        await tab.page.waitForTimeout(1500);
        await tab.page.evaluate(setHidden, false);
        const { game } = await tab.until(({ game }) => game.phase === "paused");
        assert.ok(game.clock < ticks + 30, `${game.clock} after ${ticks}`);
      },
      withScript(listen),
    );
  });

  test("an attempt that a reload cuts short is kept as the last replay", () =>
    site.visit("?play=classic&trace=game", async (tab) => {
      const { tick } = await tab.until(({ tick }) => tick > 200);
      await tab.go("");
      await tab.playing("title");
      const kept = desktop("verify", await tab.download("Download classic-last.replay"));
      assert.ok(Number(kept.match(/(\d+) ticks/)[1]) > tick - 150, kept);
    }));

  test("storage that is full or forbidden is said once, and options last as long as the tab", async () => {
    const refuse = (name) => {
      const fail = () => {
        throw new DOMException("no", name);
      };
      Storage.prototype.setItem = IDBFactory.prototype.open = fail;
      if (name === "SecurityError") Object.defineProperty(window, "localStorage", { get: fail });
      window.said = [];
      new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes) if (target.id === "messages") window.said.push(...addedNodes);
      }).observe(document, { childList: true, subtree: true });
    };
    for (const [name, words] of [
      ["QuotaExceededError", /storage is full/],
      ["SecurityError", /does not let the page store/],
    ]) {
      await site.visit(
        "?trace=game,profile",
        async (tab) => {
          await tab.playing("title");
          await tab.press("ArrowDown", "ArrowDown");
          await tab.until(({ game }) => game.row === 2);
          await tab.press("KeyZ");
          await tab.playing("classic");
          await tab.until(({ game, profile }) => game.clock > 150 && "score" in game && profile.row === 2);
          const said = await tab.page.evaluate(() => window.said.map((node) => node.textContent));
          assert.equal(said.length, 1);
          assert.match(said[0], words);
        },
        withScript(refuse, name),
      );
    }
  });

  test("the kept settings are used, and a damaged profile is set aside", () => {
    const keep = () => {
      localStorage.setItem("texelstorm:settings.toml", "[keys]\r\ndown = 'J'\r\n");
      localStorage.setItem("texelstorm:profile.json", "{ damaged");
    };
    return site.visit(
      "?trace=game",
      async (tab) => {
        await tab.playing("title");
        await tab.press("KeyJ");
        await tab.until(({ game }) => game.row === 1);
        await eventually(() =>
          tab.page.evaluate(() => localStorage["texelstorm:earlier-1-profile.json"] === "{ damaged"),
        );
      },
      withScript(keep),
    );
  });
});
