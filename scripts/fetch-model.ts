import { DEFAULT_MODEL, fetchModel } from "../runtime/search/model-files.ts";

console.log(await fetchModel(DEFAULT_MODEL, (name) => console.error(`Downloading ${name}`)));
