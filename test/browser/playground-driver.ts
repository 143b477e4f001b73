// Drives the playground in Chromium and in Firefox alike. Puppeteer can use the system's own Firefox.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { expect, vi } from "vitest";
import { chromiumPath, programOf, QUIET } from "./chromium.js";

/** Both prefer a dark style, since Firefox cannot be told so for one page. */
const LAUNCHES = {
  Chromium: (downloadPath) => ({
    executablePath: chromiumPath(),
    args: [...QUIET, "--no-sandbox", "--blink-settings=preferredColorScheme=0"],
    downloadBehavior: { policy: "allow", downloadPath },
  }),
  Firefox: (downloadPath) => ({
    browser: "firefox",
    executablePath: programOf("FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox: {
      "browser.download.dir": downloadPath,
      "browser.download.folderList": 2,
      "browser.download.alwaysOpenPanel": false,
      "layout.css.prefers-color-scheme.content-override": 0,
      "network.dns.disabled": true,
    },
  }),
};

export const ENGINES = Object.keys(LAUNCHES);

export async function launch(engine: string, folder: string) {
  const downloads = join(folder, engine);
  mkdirSync(downloads);
  return { browser: await puppeteer.launch(LAUNCHES[engine](downloads)), downloads };
}

async function whenIdle() {
  while (!document.querySelector('#result[aria-busy="false"]'))
    await new Promise((resolve) => setTimeout(resolve, 10));
}

/** Opens the page on a tab, with nothing stored. Every test also shows that it made no request, and had no error. */
export async function visit({ onTestFinished }, { browser, downloads }, url: string, tab: string) {
  const page = await browser.newPage();
  const [requests, errors] = [new Set(), []];
  page.on(
    "request",
    (request) => /^(blob|data|file):/.test(request.url()) || requests.add(request.url()),
  );
  page.on("pageerror", (error) => errors.push(error.message));
  onTestFinished(async () => {
    await page.evaluate(() => localStorage.clear());
    await page.close();
    expect([[...requests], errors]).toEqual([[url], []]);
  });
  await page.setViewport({ width: 1200, height: 800 });
  await page.goto(url);

  /** Waits until the page is idle and asks it, in one exchange with the browser. */
  const ask = (expression: string) => page.evaluate(`(${whenIdle})().then(() => ${expression})`);
  const idle = () => ask("0");
  const read = (selector: string, get) =>
    ask(`(${get})(document.querySelector(${JSON.stringify(selector)}))`);
  const user = {
    page,
    idle,
    read,
    text: (selector: string) => read(selector, (node) => node.textContent),
    value: (name: string) =>
      read(`[name="${name}"]`, (node) => node.selectedOptions?.[0].text ?? node.value),
    count: (selector: string) =>
      ask(`document.querySelectorAll(${JSON.stringify(selector)}).length`),
    shows: (selector: string) => read(selector, (node) => node.checkVisibility()),
    click: (selector: string, options = {}) => idle().then(() => page.click(selector, options)),
    open: (tab: string) => page.click(`#tabs [value="${tab}"]`),
    /** Gives a control a value, or a list the option with that text. */
    set: (name: string, value: string) =>
      page.evaluate(
        (name, value) => {
          const [node] = document.getElementsByName(name);
          node.value = node.options
            ? [...node.options].find(({ text }) => text === value).value
            : value;
          node.dispatchEvent(new Event("input", { bubbles: true }));
        },
        name,
        value,
      ),
    async drop(name: string, contents: string | Uint8Array) {
      await page.$eval(
        "main",
        (main, name, base64) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(
            new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name),
          );
          for (const type of ["dragover", "drop"]) {
            const event = new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true });
            if (main.dispatchEvent(event)) throw new Error(`The page left ${type} to the browser.`);
          }
        },
        name,
        Buffer.from(contents).toString("base64"),
      );
    },
    /** The text of the file that a button saves under a name. */
    async download(selector: string, name: string) {
      const path = join(downloads, name);
      rmSync(path, { force: true });
      await user.click(selector);
      const isWhole = () =>
        existsSync(path) &&
        statSync(path).size > 0 &&
        !readdirSync(downloads).some((own) => /\.(part|crdownload)$/.test(own));
      await vi.waitUntil(isWhole, { timeout: 20_000, interval: 20 });
      await page.bringToFront();
      return readFileSync(path, "utf8");
    },
    async press(...keys: string[]) {
      await idle();
      for (const key of keys) await page.keyboard.press(key);
    },
  };
  await user.open(tab);
  return user;
}
