/* oxlint-disable vitest/expect-expect, vitest/no-conditional-tests, vitest/valid-describe-callback -- this file declares suites for others */
import { describe, it } from "vitest";

/**
 * A suite that needs something from outside the repository. Without it the suite is skipped and its
 * title says why, unless `SWMLKIT_TEST_ALL` is set, as in `.ci/run`, where it fails.
 */
export function describeIf(available: unknown, need: string, title: string, body: () => void): void {
  if (available) return void describe(`${title}`, body);
  if (process.env.SWMLKIT_TEST_ALL) throw new Error(`"${title}" needs ${need}`);
  console.warn(`Skipped "${title}": it needs ${need}.`);
  it(`${title}`, (context) => context.skip(`needs ${need}`));
}
