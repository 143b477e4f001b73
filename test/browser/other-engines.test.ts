// Firefox and WebKit need no driver here: a page runs the checks, and posts what it found.
import { spawn } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { root } from "../support/data.js";
import { plainFingerprints, plainSource } from "../support/programs.js";
import { ISOLATION, serveFolder } from "./chromium.js";

/** Debian's packages firefox-esr and webkit2gtk-driver. The latter's browser needs a display. */
const COMMANDS = {
  Firefox: (home) => ["firefox-esr", "--headless", "--no-remote", "--profile", home],
  WebKit: () => {
    const machine = readdirSync("/usr/lib").find((name) => name.endsWith("-linux-gnu"));
    const folder = readdirSync(`/usr/lib/${machine}`).find((name) =>
      name.startsWith("webkit2gtk-"),
    );
    return ["xvfb-run", "--auto-servernum", `/usr/lib/${machine}/${folder}/MiniBrowser`];
  },
};

/** Keeps Firefox from calling its maker's services. */
const QUIET = `user_pref("network.dns.disabled", true); user_pref("network.captive-portal-service.enabled", false);
  user_pref("network.connectivity-service.enabled", false); user_pref("datareporting.policy.dataSubmissionEnabled", false);`;

let [site, expected] = [];

beforeAll(() => {
  site = mkdtempSync(join(tmpdir(), "quern-site-"));
  for (const name of ["browser.js", "worker.js"])
    copyFileSync(join(root, "dist", name), join(site, name));
  writeFileSync(
    join(site, "index.html"),
    '<!doctype html><script type="module" src="./main.js"></script>',
  );
  writeFileSync(join(site, "fingerprints.js"), plainSource("support/fingerprints.ts"));
  writeFileSync(join(site, "page.js"), plainSource("browser/page.ts"));
  expected = plainFingerprints();
});
afterAll(() => rmSync(site, { recursive: true }));

/** Gives the value of an expression on the page's `tests`. */
async function evaluate(engine, headers, expression) {
  writeFileSync(
    join(site, "main.js"),
    `import * as quern from "./browser.js";
    import { fingerprints } from "./fingerprints.js";
    import { offer } from "./page.js";
    offer(quern, quern.async, fingerprints);
    const found = await (async () => ${expression})().catch(String);
    fetch("/", { method: "POST", body: JSON.stringify(found) });`,
  );
  const home = mkdtempSync(join(tmpdir(), "quern-browser-"));
  writeFileSync(join(home, "user.js"), QUIET);
  const server = await serveFolder(site, headers);
  const [program, ...args] = COMMANDS[engine](home);
  const browser = spawn(program, [...args, server.url], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, HOME: home },
  });
  const ended = new Promise((resolve) => browser.on("error", resolve).on("exit", resolve));
  onTestFinished(async () => {
    server.close();
    if (browser.pid && browser.exitCode === null) process.kill(-browser.pid);
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  return Promise.race([
    server.posted.then(JSON.parse),
    ended.then((cause) => `${program} ended: ${cause}`),
  ]);
}

describe.each(Object.keys(COMMANDS))("%s", (engine) => {
  test.each([
    [true, ISOLATION],
    [false, {}],
  ])("gives Node's bits, sync and on workers (isolated: %s)", async (isolated, headers) => {
    const found =
      "[crossOriginIsolated, await tests.sync(), await tests.async(), tests.workers() > 0]";
    expect(await evaluate(engine, headers, found)).toEqual([isolated, expected, expected, true]);
  });

  test("says so where a policy forbids WebAssembly", async () => {
    const headers = { "Content-Security-Policy": "default-src 'self' blob:" };
    expect(await evaluate(engine, headers, "[tests.shortSync(), await tests.short()]")).toEqual([
      "UNSUPPORTED",
      "UNSUPPORTED",
    ]);
  });
});
