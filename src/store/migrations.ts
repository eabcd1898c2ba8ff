/**
 * Migration n takes a database from version n − 1 to version n. Never edit a released migration. Add another, and check
 * that the old databases in test/fixtures still open.
 */
export const MIGRATIONS: readonly string[] = [
  `
  -- AUTOINCREMENT: buttons hold these ids, so a deleted one must never come back.
  CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL,
    channel TEXT,
    claim INTEGER NOT NULL,
    name TEXT NOT NULL,
    today INTEGER NOT NULL,
    key TEXT NOT NULL,
    struck TEXT NOT NULL,
    retired TEXT NOT NULL,
    calendar TEXT NOT NULL,
    rules TEXT NOT NULL
  ) STRICT;
  CREATE INDEX campaigns_by_place ON campaigns (server, channel, claim);

  CREATE TABLE gms (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user TEXT NOT NULL,
    PRIMARY KEY (campaign, user)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX gms_by_user ON gms (user);

  CREATE TABLE characters (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- The player, if the character is visible. It finds a user's campaigns from a DM.
    seen_by TEXT,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
  ) STRICT;
  CREATE INDEX characters_by_player ON characters (seen_by, campaign) WHERE seen_by IS NOT NULL;

  -- The undo steps. "before" holds only what the change replaced.
  CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    actor TEXT,
    summary TEXT NOT NULL,
    secret INTEGER NOT NULL,
    before TEXT NOT NULL
  ) STRICT;
  CREATE INDEX changes_by_campaign ON changes (campaign);

  -- What one change did to one character.
  CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    character TEXT NOT NULL,
    change INTEGER,
    actor TEXT,
    entries TEXT NOT NULL
  ) STRICT;
  CREATE INDEX history_by_character ON history (campaign, character);
  CREATE INDEX history_by_change ON history (change) WHERE change IS NOT NULL;

  -- Each user's /campaign use choice in each server. The latest row is their choice in DMs.
  CREATE TABLE choices (
    id INTEGER PRIMARY KEY,
    user TEXT NOT NULL,
    server TEXT NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    UNIQUE (user, server)
  ) STRICT;
  CREATE INDEX choices_by_campaign ON choices (campaign);

  -- The latest interactions that changed something, so that one delivered twice counts once.
  CREATE TABLE handled (
    id INTEGER PRIMARY KEY,
    interaction TEXT NOT NULL UNIQUE
  ) STRICT;
  `,
  `
  ALTER TABLE campaigns ADD COLUMN revision TEXT NOT NULL DEFAULT '';

  -- Each stored document says which format it is in, and upgrade.ts brings it up to date when it is read.
  ALTER TABLE characters ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE changes ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE history ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE changes RENAME COLUMN summary TO action;
  UPDATE changes SET action = json_quote(action);
  ALTER TABLE history ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;

  -- The standing messages, and when their campaigns changed beneath them. One outlives its campaign until it says so.
  CREATE TABLE panels (
    message TEXT PRIMARY KEY,
    campaign INTEGER REFERENCES campaigns ON DELETE SET NULL,
    channel TEXT NOT NULL,
    shown TEXT NOT NULL,
    retired INTEGER NOT NULL,
    stale_since INTEGER,
    changed_at INTEGER
  ) STRICT;
  CREATE INDEX panels_by_campaign ON panels (campaign);
  CREATE INDEX panels_stale ON panels (stale_since) WHERE stale_since IS NOT NULL;

  -- What a user has been asked to confirm, until they do.
  CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user TEXT NOT NULL,
    data BLOB NOT NULL
  ) STRICT;
  CREATE INDEX questions_by_user ON questions (campaign, user);

  ALTER TABLE campaigns ADD COLUMN locked INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE campaigns ADD COLUMN founder TEXT;
  ALTER TABLE campaigns ADD COLUMN parties TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE campaigns ADD COLUMN reminders TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE campaigns ADD COLUMN running TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE campaigns ADD COLUMN bound TEXT NOT NULL DEFAULT '{}';

  -- The channels of parties, as the campaigns' own rows have them, so that a command finds its campaign by an index.
  CREATE TABLE party_channels (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    server TEXT NOT NULL,
    channel TEXT NOT NULL,
    claim INTEGER NOT NULL,
    PRIMARY KEY (campaign, channel)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX party_channels_by_place ON party_channels (server, channel);

  -- How far each running clock has got. "held_at" is the campaign's revision when a due check last held it up.
  CREATE TABLE ticks (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    clock TEXT NOT NULL,
    due INTEGER NOT NULL,
    owed INTEGER NOT NULL,
    held_at TEXT,
    warned TEXT NOT NULL,
    PRIMARY KEY (campaign, clock)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX ticks_by_due ON ticks (due);
  CREATE INDEX ticks_held ON ticks (held_at) WHERE held_at IS NOT NULL;
  ALTER TABLE campaigns ADD COLUMN history_bytes INTEGER NOT NULL DEFAULT 0;
  UPDATE campaigns SET history_bytes = (SELECT coalesce(sum(octet_length(entries)), 0) FROM history WHERE campaign = campaigns.id);

  -- Everyone whose id is stored anywhere in a campaign. "known" is 0 for one who has only ever had a hidden character.
  CREATE TABLE members (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user TEXT NOT NULL,
    known INTEGER NOT NULL,
    name TEXT,
    PRIMARY KEY (campaign, user)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX members_by_user ON members (user);
  INSERT INTO members (campaign, user, known)
  SELECT campaign, user, max(known) FROM (
    SELECT campaign, user, 1 AS known FROM gms
    UNION SELECT campaign, user, 1 FROM choices
    UNION SELECT campaign, actor, 1 FROM history
    UNION SELECT campaign, actor, 1 FROM changes
    UNION SELECT campaign, data ->> 'player', seen_by IS NOT NULL FROM characters
    UNION SELECT campaign, value, 1 FROM changes, json_each(before, '$.gms')
    UNION SELECT campaign, value ->> 'player', NOT value ->> 'hidden' FROM changes, json_each(before, '$.characters')
  ) WHERE user IS NOT NULL GROUP BY campaign, user;

  -- Posts and DMs that are yet to be sent, in order. The campaign is null for the news of its own deletion.
  CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER REFERENCES campaigns ON DELETE CASCADE,
    server TEXT NOT NULL,
    destination TEXT NOT NULL,
    actor TEXT,
    for_gm INTEGER NOT NULL,
    token TEXT,
    nonce TEXT NOT NULL,
    queued_at INTEGER NOT NULL,
    reply BLOB NOT NULL
  ) STRICT;
  CREATE INDEX outbox_by_destination ON outbox (destination);
  CREATE INDEX outbox_by_campaign ON outbox (campaign);

  -- Where messages were given up, until a GM has been told. "last" is the latest one's id in the outbox.
  CREATE TABLE undelivered (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    destination TEXT NOT NULL,
    reason TEXT NOT NULL,
    count INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (campaign, destination)
  ) STRICT, WITHOUT ROWID;
  `,
  `
  -- A campaign's settings become one document. It is joined as text, so that a damaged row harms only its own campaign.
  ALTER TABLE campaigns ADD COLUMN version INTEGER NOT NULL DEFAULT 2;
  ALTER TABLE campaigns ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';
  UPDATE campaigns SET settings = format(
    '{"today":%d,"locked":%s,"struck":%s,"retired":%s,"parties":%s,"reminders":%s,"running":%s,"bound":%s,"calendar":%s,"rules":%s}',
    today, iif(locked, 'true', 'false'), struck, retired, parties, reminders, running, bound, calendar, rules
  );
  ALTER TABLE campaigns DROP COLUMN today;
  ALTER TABLE campaigns DROP COLUMN locked;
  ALTER TABLE campaigns DROP COLUMN struck;
  ALTER TABLE campaigns DROP COLUMN retired;
  ALTER TABLE campaigns DROP COLUMN parties;
  ALTER TABLE campaigns DROP COLUMN reminders;
  ALTER TABLE campaigns DROP COLUMN running;
  ALTER TABLE campaigns DROP COLUMN bound;
  ALTER TABLE campaigns DROP COLUMN calendar;
  ALTER TABLE campaigns DROP COLUMN rules;

  -- The Discord application that last served the campaign, so that another's token cannot prune it.
  ALTER TABLE campaigns ADD COLUMN application TEXT;

  -- The real time of a change, in milliseconds since 1970. It is not known for older ones.
  ALTER TABLE changes ADD COLUMN made_at INTEGER;

  ALTER TABLE outbox ADD COLUMN version INTEGER NOT NULL DEFAULT 2;
  ALTER TABLE questions ADD COLUMN version INTEGER NOT NULL DEFAULT 2;

  ALTER TABLE ticks ADD COLUMN version INTEGER NOT NULL DEFAULT 2;
  ALTER TABLE ticks ADD COLUMN data TEXT NOT NULL DEFAULT '{}';
  UPDATE ticks SET data = format('{"owed":%d,"warned":%s}', owed, warned);
  ALTER TABLE ticks DROP COLUMN owed;
  ALTER TABLE ticks DROP COLUMN warned;
  -- The real time when the row was saved. Older rows are given a time to come, so that each is looked at once.
  ALTER TABLE ticks ADD COLUMN saved_at INTEGER NOT NULL DEFAULT 0;
  UPDATE ticks SET saved_at = due;
  CREATE INDEX ticks_by_saving ON ticks (saved_at);
  `,
  `
  -- A question about making a campaign has no campaign yet.
  CREATE TABLE new_questions (
    id TEXT PRIMARY KEY,
    campaign INTEGER REFERENCES campaigns ON DELETE CASCADE,
    user TEXT NOT NULL,
    data BLOB NOT NULL,
    version INTEGER NOT NULL,
    asked_at INTEGER
  ) STRICT;
  INSERT INTO new_questions SELECT id, campaign, user, data, version, NULL FROM questions ORDER BY rowid;
  DROP TABLE questions;
  ALTER TABLE new_questions RENAME TO questions;
  CREATE INDEX questions_by_user ON questions (campaign, user);

  -- Each campaign counts its own changes. Those that exist go on from the highest number that anyone has been shown.
  ALTER TABLE campaigns ADD COLUMN last_change INTEGER NOT NULL DEFAULT 0;
  UPDATE campaigns SET last_change = coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'changes'), 0);
  CREATE TABLE new_changes (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    actor TEXT,
    made_at INTEGER,
    version INTEGER NOT NULL,
    action TEXT NOT NULL,
    secret INTEGER NOT NULL,
    before TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
  ) STRICT;
  INSERT INTO new_changes SELECT campaign, id, actor, made_at, version, action, secret, before FROM changes;
  DROP TABLE changes;
  ALTER TABLE new_changes RENAME TO changes;
  DROP INDEX history_by_change;
  CREATE INDEX history_by_change ON history (campaign, change) WHERE change IS NOT NULL;

  -- A message that could not be sent to a GM is held until their next command.
  ALTER TABLE outbox ADD COLUMN held INTEGER NOT NULL DEFAULT 0;
  `,
];
