import { instantiateSync } from "@assemblyscript/loader";
import { QuernError } from "../../core/error.js";

/** The compiled kernels of one analysis, as the build embeds them. */
export interface Binary<Kernels> {
  /** Its bytes in base64. */
  readonly text: string;
  /** The one byte in which builds for shared and for unshared memory differ. */
  readonly sharedFlagAt: number;
  /** Never set: it carries the kernels' signatures. */
  readonly kernels?: Kernels;
}

const SHARED_WITH_MAXIMUM = 3;

/** The bytes of a binary, made to link to shared or to unshared memory. */
export function bytesOf(binary: Binary<unknown>, shared: boolean): Uint8Array<ArrayBuffer> {
  const bytes = Uint8Array.from(atob(binary.text), (letter) => letter.charCodeAt(0));
  if (shared) bytes[binary.sharedFlagAt] = SHARED_WITH_MAXIMUM;
  return bytes;
}

const unsharedModules = new Map<Binary<unknown>, WebAssembly.Module>();
const sharedModules = new Map<Binary<unknown>, WebAssembly.Module>();

/** Compiles a binary on first use. Modules are kept, and with them the engine's optimised code. */
export function moduleOf(binary: Binary<unknown>, shared: boolean): WebAssembly.Module {
  const modules = shared ? sharedModules : unsharedModules;
  let module = modules.get(binary);
  if (!module) {
    try {
      module = new WebAssembly.Module(bytesOf(binary, shared));
    } catch (cause) {
      throw new QuernError(
        "UNSUPPORTED",
        "quern needs WebAssembly SIMD, which this runtime refused. Use Node 20 or a current " +
          "browser, and under a content security policy allow 'wasm-unsafe-eval'.",
        { cause },
      );
    }
    modules.set(binary, module);
  }
  return module;
}

/** Links a module to a memory and gives its kernels. */
export function link<Kernels>(module: WebAssembly.Module, memory: WebAssembly.Memory): Kernels {
  return instantiateSync(module, { env: { memory } }).instance.exports as Kernels;
}
