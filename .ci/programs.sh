# Sourced by .ci/run. Installs Node 24, nginx and PostgreSQL with pgvector in a throwaway folder, tells the tests
# where they are, and runs the database until the calling shell exits. Debian 12 lacks pgvector; conda-forge has it.
programs=$(mktemp -d /tmp/swmlkit-programs.XXXXXX)

# PostgreSQL refuses to run as root.
as_postgres_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

stop_postgres() {
  as_postgres_owner "$programs/env/bin/pg_ctl" stop -D "$programs/data" -m immediate -s || true
  rm -rf "$programs"
}
trap stop_postgres EXIT

micromamba create -y -q -p "$programs/env" -c conda-forge postgresql pgvector nginx
micromamba create -y -q -p "$programs/node24" -c conda-forge nodejs=24
export SWMLKIT_TEST_NGINX="$programs/env/sbin/nginx"
[ "$(id -u)" != 0 ] || chown nobody "$programs"
as_postgres_owner "$programs/env/bin/initdb" -D "$programs/data" -U test -A trust -E UTF8 --no-locale --no-sync >/dev/null
# It listens only on a socket in its own private folder, so it needs no port and no password.
as_postgres_owner "$programs/env/bin/pg_ctl" start -D "$programs/data" -w -s -l "$programs/log" \
  -o "-c listen_addresses= -c fsync=off -k $programs -p 5432"
export SWMLKIT_TEST_POSTGRES="postgresql://test@/postgres?host=$programs&port=5432"
