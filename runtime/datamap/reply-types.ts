import { importOptional } from "../support/optional.ts";

/**
 * TypeScript declarations for an API's reply, from sample replies. A field that some samples lack is optional.
 * The type called `name` is the one to give to `new DataMap<…>()`.
 */
export async function replyTypes(name: string, samples: readonly unknown[]): Promise<string> {
  const { InputData, jsonInputForTargetLanguage, quicktype } = await importOptional(
    "swml types",
    ["quicktype-core"],
    () => import("quicktype-core"),
  );
  const input = jsonInputForTargetLanguage("typescript");
  await input.addSource({ name, samples: samples.map((reply) => JSON.stringify(reply)) });
  const inputData = new InputData();
  inputData.addInput(input);
  const { lines } = await quicktype({
    inputData,
    lang: "typescript",
    indentation: "  ",
    rendererOptions: { "just-types": true, "prefer-unknown": true },
    // Each of these guesses would turn a name or a string of the sample into something looser.
    inferMaps: false,
    inferEnums: false,
    inferDateTimes: false,
    inferUuids: false,
    inferIntegerStrings: false,
    inferBooleanStrings: false,
    ignoreJsonRefs: true,
    combineClasses: false,
  });
  return lines.join("\n");
}
