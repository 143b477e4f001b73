/**
 * The median time of a call that is repeated for `budgetMs`, once the engine has warmed up. `fresh`
 * makes its argument, untimed, for a call that would otherwise find its answer cached.
 */
export async function medianMs<Input>(
  call: (input: Input) => unknown,
  budgetMs: number,
  fresh?: () => Input,
): Promise<number> {
  const durations: number[] = [];
  const begun = performance.now();
  while (durations.length < 3 || performance.now() - begun < budgetMs) {
    const input = fresh?.() as Input;
    const started = performance.now();
    await call(input);
    durations.push(performance.now() - started);
  }
  const warm = durations.slice(Math.ceil(durations.length / 3)).sort((a, b) => a - b);
  return warm[(warm.length - 1) >> 1];
}
