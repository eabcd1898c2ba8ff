import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { refuse } from '../common/index.js';
import { looksLikeToken, NOT_A_TOKEN, normaliseToken } from '../settings.js';
import { ask } from './ask.js';

const ENV_FILE = '.env';
const OWNER_ONLY = 0o600;
const TOKEN_LINE = /^\s*(export\s+)?DISCORD_TOKEN\s*=/;

/** Puts the token in .env, and keeps whatever else is there. */
function saveToken(token: string): void {
  try {
    const lines = existsSync(ENV_FILE) ? readFileSync(ENV_FILE, 'utf8').trimEnd().split(/\r?\n/) : [];
    const others = lines.filter((line) => !TOKEN_LINE.test(line));
    writeFileSync(ENV_FILE, [...others, `DISCORD_TOKEN=${token}\n`].join('\n'), { mode: OWNER_ONLY });
    chmodSync(ENV_FILE, OWNER_ONLY);
  } catch {
    refuse(`The token works, but ${ENV_FILE} cannot be written here. Start in another folder, or set DISCORD_TOKEN.`);
  }
}

/** Returns what is wrong with a token, or undefined if Discord accepts it. */
async function findTokenProblem(token: string, apiUrl: string | undefined): Promise<string | undefined> {
  if (!looksLikeToken(token)) return NOT_A_TOKEN;
  // Discord's libraries are slow to load, and someone who wants only the shell has no use for them.
  const { createApi } = await import('../discord/api.js');
  const { explainFailure, fetchApplication, isBadToken } = await import('../discord/portal.js');
  try {
    await fetchApplication(createApi(token, apiUrl).bot);
    return undefined;
  } catch (error) {
    if (isBadToken(error)) return 'Discord refused that token. Copy it from under Bot, and not the client secret.';
    return explainFailure('check the token', error).message;
  }
}

/** Asks for a token until Discord accepts one, and saves it. Returns undefined if the user just presses Enter. */
export async function askForToken(apiUrl: string | undefined): Promise<string | undefined> {
  for (;;) {
    const typed = await ask('Paste the token, which will not be shown, or press Enter for a shell: ', true);
    const token = normaliseToken(typed ?? refuse('No token was given.'));
    if (token === '') return undefined;
    const problem = await findTokenProblem(token, apiUrl);
    if (!problem) {
      saveToken(token);
      console.error(`The token works, and is saved in ${ENV_FILE}.`);
      return token;
    }
    console.error(`${problem} Nothing was saved.`);
  }
}
