// Small games in the page: a cartridge that is dropped on it, the mouse and the fingers, and a site of one game.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { ROOT, SIDEWAYS, Site, desktop, eventually } from "./harness.js";

function drop(tab, name, bytes) {
  return tab.page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, [...bytes]],
  );
}

/** How much of each kind of matter the run so far has, by the desktop's playing of it. */
async function matterOf(tab) {
  const { cell } = JSON.parse(desktop("run", "--json", "--replay", await tab.download("Download this run")));
  return cell.reduce((counts, { matter }) => ({ ...counts, [matter]: (counts[matter] ?? 0) + 1 }), {});
}

describe("with webgl", () => {
  let site;
  before(async () => (site = await Site.start("webgl")));
  after(() => site.stop());

  test("a dropped cartridge plays and keeps its own scores, and a converted one says why it cannot", () => {
    const cartridge = join(site.folder, "tally.png");
    desktop("pack", join(ROOT, "tests/games/tally"), cartridge);
    return site.visit("?play=lesson-01", async (tab) => {
      await tab.playing("lesson-01");
      await drop(tab, "sent.jpg", [0xff, 0xd8, 0xff, 0xe0]);
      await tab.page.getByText(/Cannot open sent.jpg.*chat programs/).waitFor();
      await drop(tab, "tally.png", readFileSync(cartridge));
      await tab.playing("tally");
      await tab.page.keyboard.press("z", { delay: 200 });
      await tab.press("x");
      const kept = await eventually(async () => {
        const entries = await tab.page.evaluate(() => Object.entries(localStorage));
        return entries.find(([key]) => /^texelstorm:cartridge-tally-\w{16}-profile.json$/.test(key));
      });
      assert.equal(JSON.parse(kept[1]).fields["best.score"], 1);
      assert.deepEqual(await tab.profile(), {});
    });
  });

  test("a finger and the right button paint, and the wheel turns", () =>
    site.visit(
      "?play=lesson-10&define=WIDTH=96&trace=brush",
      async (tab) => {
        await tab.playing("lesson-10");
        const first = await matterOf(tab);
        await tab.finger("touchStart", tab.pointOf(200, 300));
        await tab.until(({ brush }) => Math.abs(brush.x - 200) < 4);
        await tab.finger("touchEnd");
        const { x, y } = tab.pointOf(1700, 300);
        await tab.page.mouse.click(x, y, { button: "right", delay: 100 });
        await tab.page.mouse.wheel(0, -120);
        await tab.until(({ brush }) => brush.radius > 36);
        const painted = await matterOf(tab);
        assert.ok(painted.sand > first.sand && painted.water > first.water && painted.wall === first.wall);
      },
      SIDEWAYS,
    ));
});

test("a site of one game plays it at once, for two, and has no other", async (t) => {
  const site = await Site.start("webgl", [], "target/web-of-one-game");
  t.after(() => site.stop());
  assert.ok(!existsSync(join(ROOT, "target/web-of-one-game/assets")));
  await site.visit("?trace=mover", async (tab) => {
    await tab.playing("lesson-11");
    await tab.press("ArrowUp", "k");
    await tab.until(({ mover }) => mover[0].y === 1 && mover[1].y === 3);
    assert.equal(await tab.page.title(), "lesson-11");
    await tab.screenshot("one-game");
  });
  assert.match(await site.result("?play=classic"), /this site has only lesson-11/);
});
