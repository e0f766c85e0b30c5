import manifest from "../../package.json" with { type: "json" };
import { agentFiles } from "./agent-files.ts";
import { jsonFile, type Files, type Platform, type ProjectOptions } from "./project.ts";

/** swmlkit travels with the project, so that it installs wherever the project is deployed. */
export const TARBALL = `vendor/${manifest.name}-${manifest.version}.tgz`;

export function envFile(password: string): string {
  return `# SignalWire fetches the agent's SWML with these credentials.
SWML_BASIC_AUTH_USER=signalwire
SWML_BASIC_AUTH_PASSWORD=${password}

# Your project's signing key. With it, only SignalWire can fetch the SWML.
# SIGNALWIRE_SIGNING_KEY=

# The public URL, if a proxy or tunnel hides it from the agent.
# SWML_PROXY_URL_BASE=https://agent.example.com
`;
}

function packageJson(name: string, { main, dependencies }: Platform): string {
  const { typescript, tsx, "@types/node": nodeTypes } = manifest.devDependencies;
  return jsonFile({
    name,
    private: true,
    type: "module",
    main,
    engines: manifest.engines,
    scripts: {
      dev: "tsx watch --env-file-if-exists=.env src/server.ts",
      test: "tsx --test test/*.test.ts",
      typecheck: "tsc --noEmit",
      build: "tsc",
      start: "node --env-file-if-exists=.env dist/src/server.js",
    },
    dependencies: { ...dependencies, [manifest.name]: `file:${TARBALL}` },
    devDependencies: { "@types/node": nodeTypes, tsx, typescript },
  });
}

const TSCONFIG = {
  compilerOptions: {
    target: "es2023",
    lib: ["es2023"],
    module: "nodenext",
    types: ["node"],
    strict: true,
    skipLibCheck: true,
    rootDir: ".",
    outDir: "dist",
  },
  include: ["src", "test"],
};

function readme(name: string, { deploying }: Platform): string {
  return `# ${name}

A SignalWire voice agent, built with swmlkit. Its prompt and tools are in \`src/agent.ts\`.

\`\`\`sh
npm install
npm test
npm run dev      # serves http://localhost:3000/swml, with the credentials in .env
npx swaig-test src/agent.ts --exec get_info --topic hours
npx sw-tsdocs    # swmlkit's documentation
\`\`\`

Commit \`vendor/\`: it holds the swmlkit that this project installs. Never commit \`.env\`.

## Deploying

${deploying}

Then point a phone number at the agent's public URL, written as \`https://USER:PASSWORD@HOST/…/swml\`.
`;
}

export function projectFiles(options: ProjectOptions, platform: Platform): Files {
  return {
    "package.json": packageJson(options.name, platform),
    "tsconfig.json": jsonFile(TSCONFIG),
    "README.md": readme(options.name, platform),
    ".gitignore": "node_modules/\ndist/\n.env\n.env.*\n!.env.example\n",
    ".env.example": envFile(""),
    ...agentFiles(options),
    ...platform.files,
  };
}
