import { expect, it } from "vitest";
import {
  addSection,
  addSubsection,
  addToSection,
  findSection,
  renderMarkdown,
  toWirePom,
} from "../../runtime/pom/index.ts";

it("changes copies, never what it was given", () => {
  const bullets = ["Be brief"];
  const base = addSection([], { title: "Rules", body: "One.", bullets });
  bullets.push("Changed later");
  const nested = addSubsection(base, "Rules", { title: "Refunds", body: "Ask first." });
  const full = addToSection(addToSection(nested, "Refunds", { bullets: ["Up to $50"] }), "Rules", {
    body: "Two.",
  });

  expect(base).toEqual([{ title: "Rules", body: "One.", bullets: ["Be brief"] }]);
  expect(findSection(full, "Rules").body).toBe("One.\n\nTwo.");
  expect(findSection(full, "Refunds")).toEqual({
    title: "Refunds",
    body: "Ask first.",
    bullets: ["Up to $50"],
  });
});

it("gives the platform the body that it wants of a section with only subsections", () => {
  expect(toWirePom(addSubsection([], "New", { title: "Inner", bullets: ["a"], body: "" }))).toEqual([
    { title: "New", body: "", subsections: [{ title: "Inner", bullets: ["a"] }] },
  ]);
});

it("numbers siblings together, by position", () => {
  const pom = [
    { body: "Intro" },
    { title: "A", numbered: true, bullets: ["x", "y\nz"], numberedBullets: true },
    { title: "B", numbered: false, bullets: ["x"] },
    { title: "C", subsections: [{ title: "D", numbered: true, body: "d" }] },
  ];
  expect(renderMarkdown(pom)).toBe(
    "Intro\n\n## 1. A\n\n1. x\n2. y\n   z\n\n## B\n\n- x\n\n## 3. C\n\n### 3.1. D\n\nd\n",
  );
});
