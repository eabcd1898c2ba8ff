import { createRequire } from 'node:module';

export const USAGE = `Lifethread: how old a character is, and when old age takes them.

  lifethread                           run the Discord bot
  lifethread /deathage race:gray elf   run one command, with no Discord needed
  lifethread /help                     see the commands
  lifethread shell                     run commands one a line, from a prompt or a pipe
  lifethread backup FILE               copy the database, even while the bot runs
  lifethread doctor                    check the machine and Discord, and name each cure
  lifethread prune                     erase the campaigns of servers that the bot has left

  --as NAME   be this user, and see only what they would (default: gm)
  --json      print one line of JSON for each command
  --version   print the version

Settings, from the environment or .env: DISCORD_TOKEN, DATABASE_PATH, LOG_LEVEL, DISCORD_API_URL`;

export const NO_TOKEN = `There is no DISCORD_TOKEN, so the bot cannot go online. To get one:

  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Installation, tick both User Install and Guild Install, and set Install Link to None.
  3. Under Bot, choose Reset Token, and copy it.
  4. Paste it when this asks, as it does in a terminal. Or put DISCORD_TOKEN=your-token in a file called .env here.

Every command also works without Discord: lifethread /deathage race:gray elf
`;

export function version(): string {
  // The bundle that holds this file is in dist/src.
  return createRequire(import.meta.url)('../../package.json').version;
}
