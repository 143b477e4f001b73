import { instantiateSync } from "@assemblyscript/loader";
import { QuernError } from "../../core/error.js";

export interface EmbeddedBinary {
  /** Its bytes in base64. */
  readonly text: string;
  /** The one byte in which builds for shared and for unshared memory differ. */
  readonly sharedFlagAt: number;
}

/** The kernels of one analysis, as the build embeds them, or as an edge runtime has compiled them. */
export type Binary<Kernels> = (EmbeddedBinary | { readonly module: WebAssembly.Module }) & {
  /** Never set: it carries the kernels' signatures. */
  readonly kernels?: Kernels;
};

const SHARED_WITH_MAXIMUM = 3;

/** The bytes of a binary, made to link to shared or to unshared memory. */
export function bytesOf(binary: EmbeddedBinary, shared: boolean): Uint8Array<ArrayBuffer> {
  const bytes = Uint8Array.from(atob(binary.text), (letter) => letter.charCodeAt(0));
  if (shared) bytes[binary.sharedFlagAt] = SHARED_WITH_MAXIMUM;
  return bytes;
}

const unsharedModules = new Map<Binary<unknown>, WebAssembly.Module>();
const sharedModules = new Map<Binary<unknown>, WebAssembly.Module>();

/** Compiles a binary on first use. Modules are kept, and with them the engine's optimised code. */
export function moduleOf(binary: Binary<unknown>, shared: boolean): WebAssembly.Module {
  if ("module" in binary) return binary.module;
  const modules = shared ? sharedModules : unsharedModules;
  const module =
    modules.get(binary) ?? unlessRefused(() => new WebAssembly.Module(bytesOf(binary, shared)));
  modules.set(binary, module);
  return module;
}

/** Links a module to a memory and gives its kernels. WebKit applies a page's policy only now. */
export function link<Kernels>(module: WebAssembly.Module, memory: WebAssembly.Memory): Kernels {
  const imports = { env: { memory } };
  // The loader would compile a module anew that comes from another realm, as in Vercel's sandbox.
  const instantiate = (): WebAssembly.Instance =>
    module instanceof WebAssembly.Module
      ? instantiateSync(module, imports).instance
      : new WebAssembly.Instance(module, imports);
  return unlessRefused(instantiate).exports as Kernels;
}

/** Whether an empty module runs, which needs nothing that an engine could lack. */
function isPlainAllowed(): boolean {
  try {
    return !!new WebAssembly.Instance(
      new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)),
    );
  } catch {
    return false;
  }
}

function unlessRefused<Result>(make: () => Result): Result {
  try {
    return make();
  } catch (cause) {
    if (cause instanceof RangeError) throw cause; // out of memory
    const reason =
      typeof WebAssembly === "undefined" || isPlainAllowed()
        ? "quern needs WebAssembly SIMD, which this runtime lacks. Use Node 20 or a current browser."
        : "This runtime forbids compiling WebAssembly. Under a content security policy, allow 'wasm-unsafe-eval'. " +
          'On an edge runtime, bundle with the export condition "workerd" or "edge-light".';
    throw new QuernError("UNSUPPORTED", reason, { cause });
  }
}
