/** Runs `npm test` and the build, then gathers what a cloud needs in `$work/app`. */
const STAGE = `npm test
npm run build
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/app"
cp -R package.json package-lock.json vendor dist "$work/app"`;

/** For the clouds that take a zip file with the dependencies inside. */
export const ZIP = `(cd "$work/app" && npm ci --omit=dev --os=linux --cpu=x64 && zip -qr ../app.zip .)`;

/** A deploy.sh. `shape` is JavaScript that turns `env` into the cloud's form of settings. */
export function deployScript(name: string, region: string, shape: string, steps: string): string {
  return `#!/usr/bin/env bash
# Creates or updates the function, with the settings in .env.
set -euo pipefail
cd "$(dirname "$0")"
name=${name}
region=${region}

${STAGE}

# Through a file, so that no shell reads a value and no process list shows one.
node -e '
  const { PORT, ...env } = util.parseEnv(fs.readFileSync(".env", "utf8"));
  if (!env.SWML_BASIC_AUTH_PASSWORD) throw new Error("Set SWML_BASIC_AUTH_PASSWORD in .env");
  console.log(JSON.stringify(${shape}));
' >"$work/settings.json"

${steps}
`;
}
