/** Why a call was refused. */
export type QuernErrorCode =
  | "INVALID_INPUT"
  | "INVALID_OPTION"
  | "TOO_FEW_POINTS"
  | "ILL_CONDITIONED"
  | "LIMIT"
  | "UNSUPPORTED"
  | "INTERNAL";

/**
 * The only error that quern throws. The next call works as if nothing had happened.
 *
 * @example
 * try {
 *   kmeans([0, 0, 5, 5], { k: 3 });
 * } catch (error) {
 *   if (error instanceof QuernError) console.log(error.code); // "TOO_FEW_POINTS"
 * }
 */
export class QuernError extends Error {
  override readonly name = "QuernError";
  readonly code: QuernErrorCode;

  constructor(code: QuernErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
