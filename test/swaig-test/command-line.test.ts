import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { firstReading, splitCommandLine } from "../../runtime/cli/swaig-test/command-line.ts";
import { ROOT, runCommand } from "../support/commands.ts";
import { describeShared, readShared } from "../support/shared.ts";
import { AGENT, failure, swaigTest } from "./run.ts";

describe("--parse-only", () => {
  it.each([
    "absent.ts --dump-swml --parse-only",
    "--dry-run absent.ts --env-file absent.env",
    "absent.ts --exec tool --text --parse-only --anything 1",
    "--url http://127.0.0.1:1/ --exec tool --param a=1 --dry-run",
  ])("accepts %s, and touches nothing", async (line) => {
    expect(await swaigTest(line.split(" "))).toEqual({ code: 0, stdout: "parse OK\n", stderr: "" });
  });

  it.each([
    ["--list-tools", /Name an agent file/],
    ["a.ts --nope", /Unknown option '--nope'/],
    ["a.ts --route /x --agent-class Y", /--route and --agent-class/],
    ["a.ts --user-vars {a}", /Invalid JSON in --user-vars/],
  ])("gives the error of a normal run for %s", async (line, message) => {
    const run = await swaigTest(line.split(" "));
    expect(run).toMatchObject({ stdout: "", ...failure(2, message) });
    expect(await swaigTest([...line.split(" "), "--parse-only"])).toEqual(run);
  });

  it.skipIf(process.platform === "win32")("keeps --env-file from Node when it is run as a program", () => {
    const output = execFileSync(join(ROOT, "dist/cli/swaig-test.js"), [
      "a.ts",
      "--env-file",
      "absent.env",
      "--dry-run",
    ]);
    expect(String(output)).toBe("parse OK\n");
  });
});

it.each([
  ["a.ts --dump-swml --list-tools", "cannot be used together"],
  ["a.ts --minimal --fake-full-data", "cannot be used together"],
  ["--url http://h/ --file a.ts", "cannot be used together"],
  ["--url http://h/ --simulate-serverless lambda", "cannot be used together"],
  ["--url http://h/ --env A=1", "cannot be used together"],
  ["--url localhost:3000", "http:// or https://"],
  ["a.ts b.ts --list-tools", 'Unexpected argument "b.ts"'],
  ["a.ts --exec tool stray", 'Unexpected argument "stray"'],
  ["a.ts --exec", "argument missing"],
  ["a.ts --param a=1", "needs --exec"],
  ["a.ts --simulate-serverless heroku", "lambda, cgi"],
  ["a.ts --simulate-serverless cgi", "needs --cgi-host"],
  ["a.ts --aws-region x", "needs --simulate-serverless"],
  ["a.ts --call-type fax", "sip, webrtc"],
  ["a.ts --body []", "a JSON object"],
  ["a.ts --env NAME", "KEY=VALUE"],
  ["a.ts --override a..b=1", "a path"],
  ["a.ts --override-json a=b", "Invalid JSON"],
  ["a.ts --header a:b=c", "not such a header"],
  ["a.ts --timeout 0", "seconds"],
])("refuses %s", (line, message) => {
  expect(() => firstReading(splitCommandLine(line.split(" ")))).toThrow(message);
});

it.each(["--help", "a.ts -h", `${AGENT} --exec search --help`])("prints its help for %s", async (line) => {
  expect(await swaigTest(line.split(" "))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Usage:"),
  });
});

/** A command to its end: a pipe, a redirection, a comment or a line break outside quotes. */
const COMMAND =
  /(?<=^ *(?:\w+=\S+ |\w+=\$\(|ruby -Ilib bin\/)?)swaig-test ((?:'[^']*'|"(?:\\.|[^"])*"|\\\n|(?!2>)[^\n|>#])*)( *#.*)?/gm;

/** Splits as the shell would, with each loop variable standing for a value that suits all. */
function wordsOf(command) {
  const words = command.replaceAll("\\\n", " ").match(/(?:'[^']*'|"(?:\\.|[^"])*"|[^\s'"])+/g) ?? [];
  const unquoted = (_all, single, double) => single ?? double.replace(/\\(.)/g, "$1");
  return words.map((word) =>
    word.replace(/'([^']*)'|"((?:\\.|[^"])*)"/g, unquoted).replace(/\$\w+/g, "lambda"),
  );
}

describeShared("the SDKs' guides", () => {
  it.each([
    ["001_832c0440af1aed29.txt", 207, 3],
    ["003_77ef2724b3ffc7d5.txt", 12, 0],
  ])("every command line in %s parses, unless it is marked as wrong", async (guide, atLeast, wrong) => {
    const lines = [...readShared(`seeds/${guide}`).matchAll(COMMAND)]
      .map(([, command, comment]) => ({
        words: wordsOf(command),
        isWrong: Boolean(comment?.includes("exit 2")),
      }))
      // The rest are sentences, and synopses.
      .filter(({ words: [first] }) => /^-|\.(?:py|rb)$|^lambda$/.test(first) && first !== "--help")
      .filter(({ words }) => !words.some((word) => word.startsWith("<")));
    expect(lines.length).toBeGreaterThanOrEqual(atLeast);
    expect(lines.filter(({ isWrong }) => isWrong)).toHaveLength(wrong);

    const outcomeOf = (words) => {
      try {
        const commandLine = splitCommandLine([...words, "--parse-only"]);
        return firstReading(commandLine) && commandLine.parseOnly;
      } catch {
        return false;
      }
    };
    expect(lines.filter(({ words, isWrong }) => outcomeOf(words) === isWrong)).toEqual([]);

    // Starting a process for each is left to the full run.
    const sample = lines.filter(
      ({ isWrong }, index) => process.env.SWMLKIT_TEST_ALL || isWrong || index % 20 === 0,
    );
    for (const { words, isWrong } of sample) {
      const expected = isWrong ? { code: 2, stdout: "" } : { code: 0, stdout: "parse OK\n" };
      expect({ words, ...(await swaigTest([...words, "--parse-only"])) }).toMatchObject(expected);
    }
  });
});

it("refuses a URL whose password would be taken for its host", async () => {
  const args = ["--url", "http://user:p@ss/w#rd@127.0.0.1:1/", "--dump-swml", "--parse-only"];
  expect(await runCommand("swaig-test", args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("percent-encoded"),
  });
});
