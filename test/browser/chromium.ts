import { existsSync, readFile } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
export const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The program that a variable of the environment names, or else the first of some names on the PATH. */
export function programOf(variable: string, names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!path) throw new Error(`Install ${names[0]}, or name its program in ${variable}.`);
  return path;
}

export const chromiumPath = () => programOf("CHROMIUM", NAMES);

export function launchChromium() {
  return chromium.launch({ executablePath: chromiumPath(), args: QUIET });
}

export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves a folder on the loopback interface, with some headers on every file. `posted` gives the first text that a page posts. */
export async function serveFolder(folder, headers = {}) {
  let onPost: (text: Promise<string>) => void;
  const posted = new Promise((resolve) => {
    onPost = resolve;
  });
  const server = createServer((request, response) => {
    if (request.method === "POST") return onPost(text(request).finally(() => response.end()));
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    readFile(join(folder, path), (error, bytes) => {
      const type = TYPES[extname(path)] ?? "text/plain";
      response.writeHead(error ? 404 : 200, { "Content-Type": type, ...headers }).end(bytes);
    });
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    posted,
    close: () => server.close().closeAllConnections(),
  };
}
