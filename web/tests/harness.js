// @ts-nocheck
// Real browsers on the built page, which a plain server has in a sub-folder, and the desktop program to compare with.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

export const ROOT = new URL("../..", import.meta.url).pathname;
export const PATIENCE = Number(process.env.PATIENCE ?? 180_000);
export const DESK = { viewport: { width: 960, height: 540 } };
export const UPRIGHT = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 844, height: 390 } };

const NO_ANSWER = Symbol("no answer");
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
const WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
const FLAGS = { webgl: WEBGL, webgpu: [...WEBGL, ...WEBGPU], none: ["--disable-gpu", "--disable-3d-apis"] };

const onPath = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

/** Chromium with `webgl` alone, with `webgpu` too, or with `none`; or `firefox`, which needs a display. */
function launch(kind, flags, env) {
  if (kind !== "firefox")
    return chromium.launch({ executablePath: onPath("chromium"), args: [...QUIET, ...FLAGS[kind], ...flags] });
  // package.json holds Playwright at a version that asks nothing of Firefox that the ESR lacks.
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: onPath("firefox-esr"),
    headless: false,
    env: { ...process.env, ...env },
    firefoxUserPrefs: { "webgl.force-enabled": true },
  });
}

/** One that plays into nothing. Without any, Firefox would never start its sound. */
async function startSoundServer(socket, home) {
  const modules = [`module-native-protocol-unix auth-anonymous=1 socket=${socket}`, "module-null-sink"];
  const args = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", ...modules.map((module) => `--load=${module}`)];
  const server = spawn("pulseaudio", args, {
    stdio: "ignore",
    env: { ...process.env, HOME: home, XDG_RUNTIME_DIR: home },
  });
  await eventually(() => existsSync(socket));
  return server;
}

/** What the desktop program prints. */
export function desktop(...args) {
  const program = process.env.TEXELSTORM ?? join(ROOT, "target/debug/texelstorm");
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 }).trim();
}

export async function eventually(check, what = String(check)) {
  for (const started = Date.now(); Date.now() - started < PATIENCE; await sleep(30)) {
    const found = await check();
    if (found) return found;
  }
  assert.fail(`it never came true: ${what}`);
}

/** A server and a browser. */
export class Site {
  static async start(kind, flags = [], built = "target/web") {
    const site = new Site();
    site.folder = mkdtempSync(join(tmpdir(), "texelstorm-"));
    mkdirSync(join(site.folder, "some"));
    symlinkSync(join(ROOT, built), join(site.folder, "some/folder"));
    const args = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", site.folder, "0"];
    site.server = spawn("python3", args, { stdio: ["ignore", "pipe", "ignore"] });
    const [greeting] = await once(site.server.stdout, "data");
    site.address = `${String(greeting).match(/http:[^)]*/)[0]}some/folder/`;
    const socket = join(site.folder, "speaker");
    if (kind === "firefox") site.soundServer = await startSoundServer(socket, site.folder);
    site.kind = kind;
    site.launch = () => launch(kind, flags, { PULSE_SERVER: `unix:${socket}` });
    site.browser = await site.launch();
    return site;
  }

  /** Runs `use` on a tab with storage of its own. It fails if the console has an error, or if a request leaves the folder.
   * @param {Record<string, any>} [how] Playwright's options for a context, and `before`, which is given each page before it loads. */
  async visit(query, use, how = DESK) {
    // Playwright sets no limit on pressing a key or on closing a tab, and on rare occasions Firefox never answers.
    const [tries, limit] = this.kind === "firefox" ? [2, PATIENCE * 1.5] : [1, PATIENCE * 4];
    for (let tried = 0; tried < tries; tried += 1) {
      const deadline = sleep(limit, NO_ANSWER, { ref: false });
      const outcome = await Promise.race([this.visitWithNoDeadline(query, use, how), deadline]);
      if (outcome !== NO_ANSWER) return outcome;
      console.error(`The browser stopped answering at ${query}, and is being started again.`);
      await this.browser.close();
      this.browser = await this.launch();
    }
    assert.fail(`the browser stopped answering at ${query}`);
  }

  async visitWithNoDeadline(query, use, how) {
    const { before, ...options } = how;
    const context = await this.browser.newContext(options);
    context.setDefaultTimeout(PATIENCE);
    const faults = [];
    const open = async (query) => {
      const tab = new Tab(await context.newPage(), this, faults, open);
      await before?.(tab.page);
      await tab.go(query);
      return tab;
    };
    try {
      const outcome = await use(await open(query));
      assert.deepEqual(faults, []);
      return outcome;
    } finally {
      if (faults.length > 0) console.error(faults.join("\n"));
      await context.close();
    }
  }

  result(query) {
    return this.visit(query, (tab) => tab.result());
  }

  async stop() {
    await this.browser?.close();
    this.server.kill();
    this.soundServer?.kill("SIGKILL");
    rmSync(this.folder, { recursive: true });
  }
}

class Tab {
  /** The lines of the console, and of those the ones that `trace` printed. */
  messages = [];
  states = [];

  constructor(page, site, faults, openAnother) {
    Object.assign(this, { page, site, faults, openAnother });
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error") faults.push(text);
      else if (text.startsWith('{"')) this.states.push(JSON.parse(text));
      else this.messages.push(text);
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(site.address) && !request.url().startsWith("blob:")) faults.push(request.url());
    });
  }

  go(query) {
    return this.page.goto(this.site.address + query);
  }

  async result() {
    await this.page.waitForSelector("body[data-view=end]", { state: "attached" });
    return this.page.textContent("#result");
  }

  /** Waits for a game to be in the canvas. */
  async playing(game) {
    const shown = `body[data-game=${game}]:not([data-view=loading])`;
    await this.page.waitForSelector(`${shown}, body[data-view=end]`, { state: "attached" });
    assert.notEqual(await this.page.getAttribute("body", "data-view"), "end", await this.page.textContent("#result"));
  }

  /** The first state to be traced from now on of which this holds. */
  until(holds) {
    const start = this.states.length;
    return eventually(() => this.states.slice(start).find(holds), String(holds));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Lets some ticks go by, which must be traced. */
  async waitTicks(ticks) {
    const { tick } = await this.until(() => true);
    return this.until((state) => state.tick >= tick + ticks);
  }

  /** Keys that are pressed within one slow frame would all reach the game on the same tick. */
  async pressInTurn(...keys) {
    for (const key of keys) {
      await this.press(key);
      await this.waitTicks(8);
    }
  }

  /** Waits for some pixel in a stretch of one row of the field to be of a colour. The window's own menus cannot be traced. */
  see(colour, [left, right], y) {
    const [from, to] = [this.pointOf(left, y), this.pointOf(right, y)];
    const hasColour = async ([png, colour]) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
      const pen = new OffscreenCanvas(picture.width, 1).getContext("2d");
      pen.drawImage(picture, 0, 0);
      const { data } = pen.getImageData(0, 0, picture.width, 1);
      const isNear = (at) => colour.every((level, channel) => Math.abs(data[at + channel] - level) < 14);
      return data.some((_, at) => at % 4 === 0 && isNear(at));
    };
    return eventually(async () => {
      const png = await this.page.screenshot({ clip: { ...from, width: to.x - from.x, height: 1 } });
      return this.page.evaluate(hasColour, [png.toString("base64"), colour]);
    }, `${colour} at ${left}, ${y}`);
  }

  async choose(name) {
    await this.page.click("#open-menu");
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Chooses something in the menu, and returns the path of the file that it downloads. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.choose(name)]);
    const path = join(mkdtempSync(join(this.site.folder, "download-")), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** The fields of the profile that the browser has kept. */
  async profile() {
    return JSON.parse(await this.page.evaluate(() => localStorage.getItem("texelstorm:profile.json")))?.fields ?? {};
  }

  /** Where a pixel of the field is in the page. */
  pointOf(x, y) {
    const { width, height } = this.page.viewportSize();
    const scale = Math.min(width / 1920, height / 1080);
    return { x: width / 2 + (x - 960) * scale, y: height / 2 + (y - 540) * scale };
  }

  /** `type` is `touchStart`, `touchMove` or `touchEnd`. */
  async finger(type, ...touchPoints) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Leaves a picture in target/web-screenshots/, for a person to look at. */
  screenshot(name) {
    return this.page.screenshot({ path: join(ROOT, "target/web-screenshots", `${name}.png`) });
  }
}
