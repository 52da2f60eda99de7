// Playing by keys and by touch, and what the browser keeps of it.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { DESK, SIDEWAYS, Site, UPRIGHT, desktop, eventually } from "./harness.js";

/** The smallest storm is the lightest. Its table of scores starts at this slot. */
const STORM = "?play=storm&define=BULLETS=4096";
const FIRST_PLACE = 50;
/** The colours of the window's own menus. */
const CURSOR = [24, 48, 102];
const ADVICE = [255, 184, 71];

/** Reloads, goes to the title, and returns the storm's first two scores as the game there has them. */
async function scoresAfterReloading(tab) {
  await tab.page.reload();
  await tab.playing("storm");
  await tab.go("?trace=high_score&ticks=1");
  const scores = JSON.parse(await tab.result()).high_score;
  return scores.map(({ slot, score }) => [slot - FIRST_PLACE, score]);
}

/** Quits from the pause, which leaves the score to be signed. Returns the score. */
async function quit(tab) {
  await tab.pressInTurn("Escape", "ArrowUp", "KeyZ");
  return (await tab.until(({ game }) => game.phase === "paused")).game.score;
}

for (const kind of ["webgl", "webgpu"]) {
  test(`by keys on ${kind}: from the title to a high score, which outlives a reload, and whose replay verifies`, async (t) => {
    const site = await Site.start(kind);
    t.after(() => site.stop());
    await site.visit("?trace=game", async (tab) => {
      await tab.playing("title");
      await tab.screenshot(`title-${kind}`);
      await tab.press("ArrowDown", "ArrowDown", "ArrowDown");
      await tab.until(({ game }) => game.row === 3);
      await tab.press("KeyZ");
      await tab.until(({ game }) => game.page === "storm");
      await tab.press("KeyZ");
      await tab.playing("storm");
      assert.equal(tab.page.url(), site.address + STORM);
      assert.equal(await tab.page.title(), "Texelstorm: storm");

      await tab.press("KeyZ", "ArrowUp", "ArrowRight");
      await tab.until(({ game }) => game.score > 100);
      const score = await quit(tab);
      await eventually(async () => (await tab.profile())[`high_score[${FIRST_PLACE}].score`] === score);
      assert.match(desktop("verify", await tab.download("Download this run")), /^verified: \d{3,} ticks/);
      assert.deepEqual(await scoresAfterReloading(tab), [[0, score]]);

      await tab.go("");
      await tab.playing("title");
      const best = await tab.download("Download storm-best.replay");
      assert.match(desktop("verify", best), /^verified/);
      assert.equal(JSON.parse(desktop("run", "--replay", best, "--json")).game.score, score);

      // The window's own menus are the same on both, and each game that is opened costs seconds.
      if (kind === "webgpu") return;
      await tab.go("?trace=game");
      await tab.playing("title");
      await tab.pressInTurn(...Array(5).fill("ArrowDown"), "KeyZ");
      await tab.see(CURSOR, [184, 192], 270);
      await tab.press("KeyZ");
      await tab.playing("storm");
      await tab.until(({ game }) => game.score > 20);
      await tab.screenshot(`replay-${kind}`);
      await tab.press("KeyX");
      await tab.playing("title");
      assert.doesNotMatch(tab.page.url(), /storm/);
    });
  });
}

describe("with webgl", () => {
  let site;
  before(async () => (site = await Site.start("webgl")));
  after(() => site.stop());

  /** The pause's last row, and then the second row of the question that it asks in the campaign. */
  const [QUIT, YES] = [
    [960, 676],
    [960, 589],
  ];

  async function tapAt(tab, ...pixel) {
    const { x, y } = tab.pointOf(...pixel);
    await tab.page.touchscreen.tap(x, y);
  }

  const tapRow = (tab, row) => tapAt(tab, 400, 392 + 56 * row);

  test("by touch, upright: from the title to a high score, which outlives a reload", () =>
    site.visit(
      "?trace=game",
      async (tab) => {
        await tab.playing("title");
        await tab.screenshot("title-upright");
        await tapRow(tab, 7);
        await tab.until(({ game }) => game.page === "options");
        await tab.page.tap("[data-hold=bomb]");
        await tab.until(({ game }) => game.page === "main");
        await tapRow(tab, 3);
        await tab.until(({ game }) => game.page === "storm");
        await tapRow(tab, 0);
        await tab.playing("storm");

        await tab.finger("touchStart", { x: 200, y: 650 });
        await tab.finger("touchMove", { x: 220, y: 640 });
        await tab.until(({ game }) => game.clock > 100);
        await tab.screenshot("storm-upright");
        await tab.finger("touchEnd");
        await tab.page.tap("[data-hold=pause]");
        const { score } = (await tab.until(({ game }) => game.phase === "paused")).game;
        await tab.screenshot("pause-upright");
        await tapAt(tab, ...QUIT);
        await eventually(async () => (await tab.profile())[`high_score[${FIRST_PLACE}].score`] === score);
        assert.match(desktop("verify", await tab.download("Download this run")), /^verified/);
        assert.deepEqual(await scoresAfterReloading(tab), [[0, score]]);
      },
      UPRIGHT,
    ));

  test("by touch, sideways: the ship goes as far as the finger, fires, and has buttons for the rest", () =>
    site.visit(
      "?play=campaign&trace=game,player,menu",
      async (tab) => {
        await tab.playing("campaign");
        const start = (await tab.until(({ game }) => game.clock > 5)).player;
        const [from, to] = [tab.pointOf(1200, 700), tab.pointOf(1500, 500)];
        await tab.finger("touchStart", from);
        await tab.finger("touchMove", to);
        const isThere = ({ x, y }) => Math.hypot(x - start.x - 300, y - start.y + 200) < 4;
        const arrived = await tab.until(({ player }) => isThere(player));
        const later = await tab.until(({ tick }) => tick > arrived.tick + 60);
        assert.ok(isThere(later.player) && later.player.fired_at > arrived.game.clock);
        await tab.screenshot("campaign-sideways");
        await tab.finger("touchEnd");

        await tab.page.tap("[data-hold=bomb]");
        await tab.until(({ player }) => player.bombs < start.bombs);
        await tab.page.tap("[data-hold=pause]");
        await tab.until(({ game }) => game.phase === "paused");
        await tapAt(tab, ...QUIT);
        await tab.until(({ menu }) => menu.page === "quit");
        await tab.screenshot("quit-sideways");
        await tapAt(tab, ...YES);
        await tab.until(({ menu }) => menu.has_quit);
      },
      SIDEWAYS,
    ));

  test("two tabs each keep their score, even while one is still signing its own", () =>
    site.visit(
      `${STORM}&seed=0&trace=game`,
      async (first) => {
        await first.until(({ game }) => game.score > 30);
        const worse = await quit(first);
        const second = await first.openAnother(`${STORM}&seed=0&trace=game`);
        await second.playing("storm");
        await second.until(({ game }) => game.score > worse);
        const better = await quit(second);

        await eventually(async () => (await first.profile())[`high_score[${FIRST_PLACE + 1}].score`] === worse);
        const seen = await first.until(() => true);
        await first.until(({ tick }) => tick > seen.tick + 30);
        assert.match(desktop("verify", await first.download("Download this run")), /^verified/);
        await second.page.close();
        assert.deepEqual(await scoresAfterReloading(first), [
          [0, better],
          [1, worse],
        ]);
      },
      { viewport: { width: 400, height: 400 } },
    ));

  test("a gamepad steers, and binds one of its buttons from the pause", () => {
    const plugIn = (page) =>
      page.addInitScript(() => {
        const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
        window.pad = {
          id: "pad",
          index: 0,
          connected: true,
          mapping: "standard",
          timestamp: 0,
          axes: [0, 0, 0, 0],
          buttons,
        };
        navigator.getGamepads = () => [window.pad];
      });
    return site.visit(
      "?play=classic&trace=player",
      async (tab) => {
        await tab.until(() => true);
        await tab.page.evaluate(() => {
          window.pad.axes[0] = 1;
          window.pad.buttons[0] = { pressed: true, touched: true, value: 1 };
        });
        await tab.until(({ player }) => player.x > 400 && player.fired_at > 0);

        const [SOUTH, START, LEFT_THUMB, DOWN] = [0, 9, 10, 13];
        const hold = async (button, pressed) => {
          await tab.page.evaluate(
            ([button, pressed]) => {
              window.pad.axes[0] = 0;
              window.pad.buttons[button] = { pressed, touched: pressed, value: Number(pressed) };
            },
            [button, pressed],
          );
          await tab.waitTicks(5);
        };
        const press = (button) => hold(button, true).then(() => hold(button, false));
        await hold(SOUTH, false);
        for (const button of [START, DOWN, DOWN, SOUTH]) await press(button);
        await tab.see(CURSOR, [184, 192], 270);
        await press(SOUTH);
        await tab.see(ADVICE, [200, 1400], 971);
        await press(LEFT_THUMB);
        await eventually(() =>
          tab.page.evaluate(() => localStorage["texelstorm:settings.toml"]?.includes('up = ["LeftThumb", "DPadUp"]')),
        );
        await tab.screenshot("controls-gamepad");
      },
      { ...DESK, before: plugIn },
    );
  });
});
