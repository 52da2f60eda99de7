// The inspector and the state view in the page, and snapshots and replays to and from the desktop.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { ROOT, SIDEWAYS, Site, UPRIGHT, desktop, eventually } from "./harness.js";

const WIDE = { viewport: { width: 1280, height: 720 } };

/** Where the inspector shows a pixel of the field, in a wide page. */
const inspected = (x, y) => [x * 0.4266, 12 + y * 0.4266];

async function drop(tab, name, bytes) {
  await tab.page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document
        .querySelector("canvas")
        .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
}

async function pick(tab, entry, path) {
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.choose(entry)]);
  await chooser.setFiles(path);
}

for (const kind of ["webgl", "webgpu"]) {
  describe(`with ${kind}`, () => {
    let site;
    before(async () => (site = await Site.start(kind)));
    after(() => site.stop());

    test("the inspector picks the ship, moves it, and rewinds to before that", () =>
      site.visit(
        "?play=classic&inspect&trace=player",
        async (tab) => {
          const saved = async () => JSON.parse(desktop("inspect", await tab.download("Download a snapshot"), "--json"));
          await tab.until(({ tick }) => tick > 20);
          await tab.press("KeyP");
          const paused = await saved();

          const { mouse } = tab.page;
          await mouse.move(...inspected(300, 540));
          await mouse.down();
          await mouse.move(...inspected(600, 300), { steps: 10 });
          await eventually(async () => {
            await tab.press("Period");
            return tab.states.at(-1).player.x > 550;
          });
          await mouse.up();
          await tab.screenshot(`inspector-${kind}`);
          const edited = await saved();
          assert.ok(Math.hypot(edited.player.x - 600, edited.player.y - 300) < 20, JSON.stringify(edited.player));

          await tab.press(...Array(edited.tick - paused.tick + 3).fill("Comma"));
          const rewound = await eventually(async () => {
            const state = await saved();
            return state.tick === paused.tick - 3 && state;
          });
          assert.deepEqual([rewound.player.x, rewound.player.y], [300, 540]);
        },
        WIDE,
      ));

    test("asking why of a texel gives its reads, and a click on one goes to the tick that wrote it", () =>
      site.visit(
        "?play=classic&inspect&trace=player",
        async (tab) => {
          const tickShown = async () =>
            JSON.parse(desktop("inspect", await tab.download("Download a snapshot"), "--json")).tick;
          const click = async (x, y) => {
            await tab.page.mouse.click(x, y, { delay: 300 });
            await tab.page.waitForTimeout(500);
          };
          const [whyTab, playersTexel, firstRead] = [
            [267, 499],
            [900, 72],
            [850, 427],
          ];
          await tab.until(({ tick }) => tick > 20);
          await tab.press("KeyP");
          const paused = await tickShown();
          await click(...whyTab);
          await click(...playersTexel);
          const reached = await eventually(async () => {
            await click(...firstRead);
            const tick = await tickShown();
            return tick !== paused && tick;
          });
          await tab.screenshot(`why-${kind}`);
          assert.ok(reached < paused && reached > paused - 3, `from ${paused} to ${reached}`);
        },
        WIDE,
      ));

    test("the released replays play to their ends, and their hashes hold", () =>
      site.visit("?play=lesson-01", async (tab) => {
        for (const format of [1, 2]) {
          const path = join(ROOT, `tests/fixtures/replay-${format}.replay`);
          await tab.page.waitForSelector("body:not([data-view=loading])", { state: "attached" });
          await drop(tab, "old.replay", readFileSync(path));
          const verified = desktop("verify", path);
          await eventually(async () => (await tab.page.textContent("#result")) === verified, verified);
        }
      }));
  });
}

describe("files", () => {
  let site;
  before(async () => (site = await Site.start("webgl")));
  after(() => site.stop());

  test("a desktop's snapshot opens its game, and comes back the same", () =>
    site.visit("?play=lesson-01&inspect", async (tab) => {
      const path = join(site.folder, "paused.png");
      writeFileSync(join(site.folder, "inputs"), "200 up fire\n1 pause\n");
      desktop("run", "classic", "--seed", "3", "--inputs", join(site.folder, "inputs"), "--save", path);
      await tab.playing("lesson-01");
      await pick(tab, "Open a cartridge, snapshot or replay", path);
      await tab.playing("classic");
      const [sent, returned] = [path, await tab.download("Download a snapshot")].map((file) =>
        JSON.parse(desktop("inspect", file, "--json")),
      );
      assert.deepEqual([returned.player, returned.enemy], [sent.player, sent.enemy]);
    }));

  test("F8 saves and F9 loads, and F2 shows the state", () =>
    site.visit("?play=classic&trace=game", async (tab) => {
      await tab.until(({ game }) => game.clock > 30);
      await Promise.all([tab.page.waitForEvent("download"), tab.press("F2", "F8")]);
      const { tick } = await tab.until(() => true);
      await tab.until((state) => state.tick > tick + 120);
      await tab.screenshot("state-view");
      await Promise.all([tab.until((state) => state.tick < tick + 30), tab.press("F9")]);
    }));

  test("a condition that is pasted into the inspector breaks the game", () =>
    site.visit(
      "?play=classic&inspect&trace=game",
      async (tab) => {
        const click = async (x, y) => {
          await tab.page.mouse.click(x, y, { delay: 300 });
          await tab.page.waitForTimeout(500);
        };
        const { game } = await tab.until(({ game }) => game.clock > 20);
        await tab.page.evaluate((text) => navigator.clipboard.writeText(text), `game.clock>${game.clock + 200}`);
        await tab.press("KeyP");
        await click(110, 501);
        await click(200, 523);
        await tab.press("Control+KeyV");
        await click(380, 523);
        await tab.screenshot("inspector-pasted");
        await Promise.all([tab.until((state) => state.game.clock > game.clock + 200), tab.press("KeyP")]);
        await tab.page.waitForTimeout(1000);
        assert.equal(tab.states.at(-1).game.clock, game.clock + 201);
      },
      { ...WIDE, permissions: ["clipboard-read", "clipboard-write"] },
    ));

  test("a profile is imported, the one before is set aside, and both can be exported", () =>
    site.visit("?trace=game", async (tab) => {
      await tab.playing("title");
      await tab.press("ArrowDown");
      await tab.until(({ game }) => game.row === 1);
      await tab.press("KeyZ");
      await eventually(async () => (await tab.profile())["profile.row"] === 1);
      const fixture = join(ROOT, "tests/fixtures/profile-1.json");
      await Promise.all([tab.page.waitForEvent("load"), pick(tab, "Import a profile", fixture)]);
      await tab.playing("title");
      const json = (path) => JSON.parse(readFileSync(path, "utf8"));
      assert.deepEqual(json(await tab.download("Export profile.json")), json(fixture));
      assert.deepEqual(json(await tab.download("Download earlier-1-profile.json")).fields, { "profile.row": 1 });
      await tab.page.click("#open-menu");
      await tab.screenshot("menu");
    }));

  test("a bad file is refused with its cause, as text, and the game plays on", () =>
    site.visit("?play=classic&trace=game", async (tab) => {
      await tab.playing("classic");
      const replay = readFileSync(join(ROOT, "tests/fixtures/replay-2.replay"));
      for (const [bytes, cause] of [
        [Buffer.from("hello"), "it is not a Texelstorm cartridge, replay, snapshot or profile"],
        [replay.subarray(0, 300), "it has been altered or cut short"],
        [readFileSync(join(ROOT, "assets/sky.png")), "it is no cartridge: it is not a Texelstorm snapshot"],
        [Buffer.from('{"some": "json"}'), "as a profile"],
      ]) {
        await drop(tab, "<img src=x>", bytes);
        await tab.page.getByText(`Cannot open <img src=x>: ${cause}`).last().waitFor();
      }
      assert.equal(await tab.page.locator("img").count(), 0);
      await tab.until(({ game }) => game.phase === "play");
    }));

  test("the inspector opens by touch, upright and sideways", async () => {
    for (const [name, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
      await site.visit(
        "?play=classic&trace=game",
        async (tab) => {
          await tab.playing("classic");
          await tab.choose("Inspector");
          await tab.page.waitForSelector("body[data-view=panels]", { state: "attached" });
          const { tick } = await tab.until(() => true);
          await tab.until((state) => state.tick > tick + 150);
          await tab.screenshot(`inspector-${name}`);
        },
        { ...phone, deviceScaleFactor: 2 },
      );
    }
  });
});
