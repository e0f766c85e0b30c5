# Sourced by .ci/run. Starts a throwaway PostgreSQL with pgvector, sets SWMLKIT_TEST_POSTGRES to its URL,
# and stops it when the calling shell exits. Debian 12 does not package pgvector; conda-forge does.
postgres_home=$(mktemp -d /tmp/swmlkit-postgres.XXXXXX)

# PostgreSQL refuses to run as root.
as_postgres_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

stop_postgres() {
  as_postgres_owner "$postgres_home/env/bin/pg_ctl" stop -D "$postgres_home/data" -m immediate -s || true
  rm -rf "$postgres_home"
}
trap stop_postgres EXIT

micromamba create -y -q -p "$postgres_home/env" -c conda-forge postgresql pgvector
[ "$(id -u)" != 0 ] || chown nobody "$postgres_home"
as_postgres_owner "$postgres_home/env/bin/initdb" -D "$postgres_home/data" -U test -A trust -E UTF8 --no-locale --no-sync >/dev/null
# It listens only on a socket in its own private folder, so it needs no port and no password.
as_postgres_owner "$postgres_home/env/bin/pg_ctl" start -D "$postgres_home/data" -w -s -l "$postgres_home/log" \
  -o "-c listen_addresses= -c fsync=off -k $postgres_home -p 5432"
export SWMLKIT_TEST_POSTGRES="postgresql://test@/postgres?host=$postgres_home&port=5432"
