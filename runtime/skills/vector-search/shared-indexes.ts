import { statSync } from "node:fs";
import { buildIndex, type BuildOptions } from "../../search/build.ts";
import { SearchIndex } from "../../search/search-index.ts";
import type { IndexLocation } from "../../search/stores/store.ts";
import type { Log } from "../../serve/log.ts";

// A dynamic configuration adds its skills anew for each request, so the work is kept by the process.
const builds = new Map<string, Promise<IndexLocation>>();
const indexes = new Map<string, { version: string; index: Promise<SearchIndex> }>();

/** Builds once a process, and resolves to where the index is. */
export function sharedBuild(options: BuildOptions, log: Log): Promise<IndexLocation> {
  const key = JSON.stringify(options);
  let build = builds.get(key);
  if (!build) {
    build = buildIndex(options).then(({ output, skipped }) => {
      for (const { message } of skipped) log("warn", "file_skipped", { reason: message });
      return output;
    });
    builds.set(key, build);
    build.catch(() => builds.delete(key));
  }
  return build;
}

/** The open index. A file that has been rebuilt is opened again; one that has gone stays in use. */
export function sharedIndex(location: IndexLocation, model: string | undefined): Promise<SearchIndex> {
  const key = JSON.stringify([location, model]);
  const known = indexes.get(key);
  const stats = typeof location === "string" ? statSync(location, { throwIfNoEntry: false }) : undefined;
  const version = `${stats?.ino}:${stats?.mtimeMs}`;
  if (known && (!stats || known.version === version)) return known.index;
  // The one that this replaces may still be answering, so it is left to the garbage collector.
  const index = SearchIndex.open(location, { model });
  indexes.set(key, { version, index });
  index.catch(() => indexes.delete(key));
  return index;
}
