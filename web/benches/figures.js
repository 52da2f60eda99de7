// The page's figures in docs/performance.md, all from one Chromium: `node web/benches/figures.js [PART...]`.

import { Site } from "../tests/harness.js";

const ROUNDS = 3;

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

/**
 * @param {Site} site
 * @param {string} query
 * @returns {Promise<number>} Milliseconds.
 */
async function frameTime(site, query) {
  const result = await site.result(`?bench=${query}`);
  const [, time] = result.match(/([\d.]+) ms\/frame$/) ?? [];
  if (!time) throw new Error(result);
  return Number(time);
}

/**
 * A tick's time is that of a long run, less that of a run which stops where the timing should begin.
 * @param {Site} site
 * @param {string} query
 * @param {number} from
 * @param {number} to
 * @returns {Promise<number>} Milliseconds.
 */
function tickTime(site, query, from, to) {
  /** Runs in the page, and notes when the status first says each tick. */
  const watch = () => {
    /** @type {Record<string, number>} */
    const times = {};
    Reflect.set(window, "times", times);
    const note = () => (times[document.querySelector("#status")?.textContent ?? ""] ??= performance.now());
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  };
  /** @param {any} tab */
  const use = async (tab) => {
    await tab.result();
    /** @type {Record<string, number>} */
    const times = await tab.page.evaluate("times");
    const ticks = Object.keys(times).map((status) => Number(status.replace("Tick ", "")));
    const timed = ticks.filter((tick) => tick >= from && tick < to);
    const [first, last] = [Math.min(...timed), Math.max(...timed)];
    return (times[`Tick ${last}`] - times[`Tick ${first}`]) / (last - first);
  };
  return site.visit(`?run=${query}&ticks=${to}`, use, {
    before: (/** @type {any} */ page) => page.addInitScript(watch),
  });
}

/** @param {Site} site */
async function swarm(site) {
  for (const bullets of [16384, 65536, 262144]) {
    const time = await frameTime(site, `swarm&define=BULLETS=${bullets}&backend=webgl`);
    console.log(`swarm, ${bullets} bullets, WebGL2: ${time} ms a frame`);
  }
}

/** @param {Site} site */
async function backends(site) {
  const [campaign, storm] = ["campaign&set=game.autopilot=1", "storm&set=game.ghost=1&set=game.intensity=36"];
  /** @type {Record<string, (backend: string) => Promise<number>>} */
  const cases = {
    "campaign, a tick": (backend) => tickTime(site, `${campaign}&backend=${backend}`, 100, 900),
    "campaign, a frame": (backend) => frameTime(site, `${campaign}&skip=400&frames=30&backend=${backend}`),
    "storm, a tick": (backend) => tickTime(site, `${storm}&backend=${backend}`, 250, 600),
    "storm, a frame": (backend) => frameTime(site, `${storm}&skip=400&frames=30&backend=${backend}`),
  };
  for (const [name, time] of Object.entries(cases)) {
    const [webgl, webgpu] = [await time("webgl"), await time("webgpu")];
    console.log(
      `${name}: WebGL2 ${webgl.toFixed(2)} ms, WebGPU ${webgpu.toFixed(2)} ms: ${(webgl / webgpu).toFixed(2)}x`,
    );
  }
}

/** @param {Site} site */
async function sections(site) {
  const common = "set=game.autopilot=1&size=1280x720&frames=20&backend=webgl";
  for (const section of ["space", "outrider", "frenzy", "canyon", "peal", "fortress", "gyre", "dusk"]) {
    const classic = await frameTime(site, `classic&skip=900&${common}`);
    const campaign = await frameTime(site, `campaign&set=game.section=${section}&skip=480&${common}`);
    console.log(
      `${section}, WebGL2: ${campaign} ms a frame, and classic ${classic} ms: ${(campaign / classic).toFixed(1)}x`,
    );
  }
}

/** Runs in the page, and notes when each game first shows, and every long task. */
function watchLoading() {
  const seen = { shown: /** @type {Record<string, number>} */ ({}), tasks: [0] };
  Reflect.set(window, "seen", seen);
  const note = () => (seen.shown[document.body?.dataset.game ?? ""] ??= performance.now());
  new MutationObserver(note).observe(document, { attributes: true, subtree: true });
  new PerformanceObserver((list) => seen.tasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
}

/** Each round has a new browser, whose caches are cold. */
async function loading() {
  for (const backend of ["webgl", "webgpu"]) {
    /** @type {Record<string, number[]>} */
    const figures = { "files to title": [], "title to campaign": [], "longest task meanwhile": [] };
    for (let round = 0; round < ROUNDS; round++) {
      const site = await Site.start("webgpu");
      /** @param {any} tab */
      const use = async (tab) => {
        await tab.playing("title");
        const arrived = await tab.page.evaluate(
          "performance.getEntriesByType('resource').find((file) => file.name.endsWith('.xz')).responseEnd",
        );
        await tab.press("KeyZ");
        await tab.page.waitForTimeout(4000);
        const chosen = await tab.page.evaluate("seen.tasks = [0], performance.now()");
        await tab.press("KeyZ");
        await tab.playing("campaign");
        const { shown, tasks } = await tab.page.evaluate("seen");
        figures["files to title"].push(shown.title - arrived);
        figures["title to campaign"].push(shown.campaign - chosen);
        figures["longest task meanwhile"].push(Math.max(...tasks));
      };
      await site.visit(`?backend=${backend}`, use, {
        before: (/** @type {any} */ page) => page.addInitScript(watchLoading),
      });
      await site.stop();
    }
    for (const [name, times] of Object.entries(figures))
      console.log(`${backend}, ${name}: ${Math.round(median(times))} ms`);
  }
}

const wanted = process.argv.slice(2);
const site = await Site.start("webgpu");
for (const part of [swarm, backends, sections, loading]) {
  if (wanted.length === 0 || wanted.includes(part.name)) await part(site);
}
await site.stop();
