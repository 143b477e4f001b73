// What a test page offers, once it has put `quern` and `promised` on the window.

export function offer(quern, promised, fingerprints) {
  let workers = 0;
  globalThis.Worker = new Proxy(Worker, {
    construct(target, args) {
      workers++;
      return new target(...args);
    },
  });
  const line = (n) => [
    Float64Array.from({ length: n }, (_, i) => i),
    Array.from({ length: n }, (_, i) => i % 2),
  ];

  globalThis.tests = {
    configure: quern.configure,
    trustWorker: (url) =>
      quern.configure({
        workerUrl: trustedTypes
          .createPolicy("test", { createScriptURL: String })
          .createScriptURL(url),
      }),
    workers: () => workers,
    sync: () => fingerprints(quern),
    async: () => fingerprints(promised),
    short: () =>
      promised.kmeans([1, 3], { k: 1 }).then(
        ({ centers }) => centers[0][0],
        ({ code }) => code,
      ),
    shortSync() {
      try {
        return quern.kmeans([1, 3], { k: 1 }).centers[0][0];
      } catch (error) {
        return error.code;
      }
    },
    /** Paints for some seconds while a much longer job runs, and then cancels it. */
    async paintDuringJob(seconds) {
      const controller = new AbortController();
      let [reports, running] = [0, true];
      const job = promised
        .silhouette(...line(400_000), { signal: controller.signal, onProgress: () => reports++ })
        .catch((error) => error.name)
        .finally(() => {
          running = false;
        });
      const paintedSeconds = new Set();
      for (const started = performance.now(); paintedSeconds.size < seconds && running; ) {
        await new Promise(requestAnimationFrame);
        paintedSeconds.add(Math.floor((performance.now() - started) / 1000));
      }
      controller.abort();
      return { painted: [...paintedSeconds], reported: reports > seconds, outcome: await job };
    },
  };
}
