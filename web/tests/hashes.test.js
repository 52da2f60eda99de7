// `run`, `bench` and `measure`: every browser gives the desktop's bits, and prints what the command would.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Site, desktop } from "./harness.js";

const GAMES = desktop("list")
  .split("\n")
  .map((line) => line.split(" ")[0]);
const SETS = {
  campaign: ["game.autopilot=1", "game.difficulty=hard"],
  classic: ["game.autopilot=1"],
  original: ["game.autopilot=1"],
  storm: ["game.autopilot=1", "game.intensity=150"],
};

/** The same options, as a query and as a command's arguments. */
function bothWays(game, options) {
  return { query: `?run=${game}&${options.join("&")}`, args: ["run", game, ...options.map((option) => `--${option}`)] };
}

for (const [kind, games] of [
  ["webgl", GAMES],
  // The games that are left out differ little from these, and each costs seconds.
  ["webgpu", GAMES.filter((game) => !/lesson-0[1-689]|demo-(trail|wall|ribbon)|original/.test(game))],
  ["firefox", ["classic", "campaign"]],
]) {
  describe(`with ${kind}`, () => {
    let site;
    before(async () => (site = await Site.start(kind)));
    after(() => site.stop());

    for (const game of games) {
      test(`${game} gives the desktop's hash`, async () => {
        const sets = (SETS[game] ?? []).map((set) => `set=${set}`);
        const ticks = { classic: 900, campaign: 400 }[game] ?? 120;
        const { query, args } = bothWays(game, ["seed=7", ...sets, `ticks=${ticks}`, "hash"]);
        assert.equal(await site.result(`${query}&backend=${kind === "webgpu" ? kind : "webgl"}`), desktop(...args));
      });
    }

    test("until, trace and json print what the desktop does", async () => {
      for (const options of [
        ["until=game.score>0", "json"],
        ["ticks=5", "trace=game,player"],
      ]) {
        const { query, args } = bothWays("classic", ["set=game.autopilot=1", ...options]);
        assert.equal(await site.result(query), desktop(...args));
      }
    });

    test("bench times frames on the best backend that there is", async () => {
      const backend = kind === "webgpu" ? "BrowserWebGpu" : "Gl";
      for (const where of ["", "&window"]) {
        const result = await site.result(`?bench=swarm&define=BULLETS=999&frames=3&size=320x180${where}`);
        assert.match(result, new RegExp(`^swarm at 320x180, mean of 3 frames, .* on ${backend}\n[^]*\\d ms/frame$`));
      }
    });
  });
}

test("measuring the machine checks a hash and finds a number of bullets", async (t) => {
  const site = await Site.start("webgl");
  t.after(() => site.stop());
  const known = desktop(..."run classic --seed 7 --set game.autopilot=1 --ticks 900 --hash".split(" "));
  await site.visit("?measure", async (tab) => {
    assert.match(
      await tab.result(),
      new RegExp(`Hash ${known}: right\n[^]*60 frames a second hold with .*\\d+ bullets`),
    );
    await tab.screenshot("measured");
  });
});
