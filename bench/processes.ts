// Starts each side of a case in a fresh process, one at a time.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../test/support/data.js";
import type { Input, Suite } from "./case.js";

export interface Measurement {
  /** The median time of a call. */
  readonly ms: number;
  /** How far the first call raised the resident memory. */
  readonly bytes: number;
  readonly answer: number[];
}

/** The conda-forge packages of each Python module. PyFIM 6.30 rejects its own default arguments. */
const PACKAGES: Record<string, string[]> = {
  numeric: ["numpy", "scikit-learn", "scikit-learn-intelex", "faiss-cpu", "statsmodels", "pillow"],
  command: ["pandas", "scikit-learn", "mlxtend"],
  mining: ["pyfim=6.28"],
};

const TIME_LIMIT_MS = 120_000;

function measure(command: string, args: string[], env = process.env): Measurement {
  const options = {
    cwd: root,
    env,
    timeout: TIME_LIMIT_MS,
    maxBuffer: 1 << 30,
    stdio: "pipe",
  } as const;
  return JSON.parse(execFileSync(command, args, options).toString());
}

export function measureNode(
  index: number,
  suite: Suite,
  name: string,
  threads: number,
): Measurement {
  // Peers may need a large heap; quern runs with Node's defaults.
  const heap = name === "quern" ? [] : ["--max-old-space-size=12000"];
  const program = ["--import", "tsx", "--expose-gc", ...heap, "bench/contender.ts"];
  return measure(process.execPath, [...program, String(index), suite, name, String(threads)]);
}

export function pythonFor(module: string): string {
  const prefix = join(root, "bench/.peers", module);
  const python = join(prefix, "bin/python");
  if (!existsSync(python)) {
    const create = [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      prefix,
      "--override-channels",
      "--channel",
      "conda-forge",
    ];
    execFileSync("micromamba", [...create, ...PACKAGES[module]], { stdio: "inherit" });
  }
  return python;
}

export function pythonEnvironment(): NodeJS.ProcessEnv {
  // These two would hold OpenBLAS to an older processor's kernels.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  return env;
}

/** What a script of bench/native/ prints, given some JSON to read. */
export function askPython(script: string, question: unknown): Buffer {
  const input = JSON.stringify(question);
  const options = { cwd: root, env: pythonEnvironment(), input, maxBuffer: 1 << 30 };
  return execFileSync(pythonFor("numeric"), ["-B", `bench/native/${script}`], options);
}

export function measurePython(peer: string, input: Input, threads: number): Measurement {
  const python = pythonFor(peer.split(".")[0]);
  const folder = mkdtempSync(join(tmpdir(), "quern-bench-"));
  const env = pythonEnvironment();
  try {
    const fields = Object.entries(input).map(([name, value]) => {
      if (!ArrayBuffer.isView(value)) return [name, value];
      writeFileSync(join(folder, name), value as Uint8Array);
      return [name, { dtype: value.constructor.name.replace("Array", "").toLowerCase() }];
    });
    writeFileSync(join(folder, "input.json"), JSON.stringify(Object.fromEntries(fields)));
    const limits = {
      OMP_NUM_THREADS: `${threads}`,
      OPENBLAS_NUM_THREADS: `${threads}`,
      MKL_NUM_THREADS: `${threads}`,
    };
    return measure(python, ["-B", "bench/native/measure.py", peer, folder], { ...env, ...limits });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
