// Load this with `node --require`. It kills the process just before it runs a statement that matches KILL_AT_SQL.
const sqlite = require('@photostructure/sqlite');

function killIfFatal(sql) {
  if (new RegExp(process.env.KILL_AT_SQL).test(sql)) process.kill(process.pid, 'SIGKILL');
}

class DatabaseSync extends sqlite.DatabaseSync {
  exec(sql) {
    killIfFatal(sql);
    // With a cache of one page, an unfinished transaction is already on the disk when the process dies.
    return super.exec(sql.startsWith('BEGIN') ? `PRAGMA cache_size = 1; ${sql}` : sql);
  }

  prepare(sql) {
    killIfFatal(sql);
    return super.prepare(sql);
  }
}

require.cache[require.resolve('@photostructure/sqlite')].exports = { ...sqlite, DatabaseSync };
