/** A host name, an address, or an alias from `~/.ssh/config`. */
export function problemWithHost(host: string): string | undefined {
  if (/^\w[\w.-]*$/.test(host)) return undefined;
  return `"${host}" is not a host name. Give just the name; a port or key belongs in ~/.ssh/config.`;
}

export function problemWithApp(app: string): string | undefined {
  if (/^[a-z\d][a-z\d.-]*$/.test(app)) return undefined;
  return `"${app}" cannot name a Dokku app. Use lower-case letters, digits, dots and dashes.`;
}
