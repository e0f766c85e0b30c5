import { expect, it } from "vitest";
import lock from "../../package-lock.json" with { type: "json" };

it("keeps every npm from running onnxruntime-node's GPU download", () => {
  const advice = "Delete hasInstallScript from this package's entry in package-lock.json";
  expect(lock.packages["node_modules/onnxruntime-node"], advice).not.toHaveProperty("hasInstallScript");
});
