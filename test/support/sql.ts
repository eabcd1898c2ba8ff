import { openSqlite } from '../../src/store/connection.js';

/** Runs one statement on a connection of its own, as another program would, and returns the first column of each row. */
export function querySql(path: string, sql: string) {
  const db = openSqlite(path, { timeout: 5000, returnArrays: true });
  try {
    return db
      .prepare(sql)
      .all()
      .map(([value]) => value);
  } finally {
    db.close();
  }
}

/** Runs statements on a connection of its own, as another program would. */
export function execSql(path: string, sql: string) {
  const db = openSqlite(path, { timeout: 5000 });
  try {
    db.exec(sql);
  } finally {
    db.close();
  }
}
