import { type Campaign, isGm, type World } from '../campaign/campaign.js';
import type { UserId } from '../campaign/character.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { isUnchanged, loadCampaign, loadWorld } from '../store/campaigns.js';
import { claimInteraction, saveChange } from '../store/changes.js';
import type { Database } from '../store/database.js';
import { type Access, type Command, refuseStale } from './define.js';
import { type Caller, locateCampaign, refuseUnlocated } from './locate.js';
import type { Changed, Outcome } from './outcome.js';

/** What every front end runs on. */
export interface App {
  readonly db: Database;
  readonly commands: readonly Command[];
  /** Logs a failure that is not the user's doing. */
  report(error: unknown, doing: string): void;
}

/** What a front end knows of one command or click. */
export interface Request {
  /** The interaction's id. Null where nothing can be delivered twice. */
  readonly id: string | null;
  readonly caller: Caller;
  readonly mostFileBytes: number;
  /** True only if the user is known to be gone from the server. */
  hasLeft(server: string, user: UserId): Promise<boolean>;
}

/** The campaign around an untracked roll, if there is one and it can be read. */
export interface Surroundings {
  readonly world?: World;
  readonly unreadable?: boolean;
}

export interface Context extends Request, App {
  surroundings(): Surroundings;
  /** The only way to a campaign, and so the one place where authority is checked. */
  campaign(): Campaign;
  /** One transaction, which a repeat of the interaction does not run again. */
  write<Result>(work: () => Result): Promise<Result>;
  /** Works out a change from the campaign as it stands, and saves it with its undo step. */
  change(work: (campaign: Campaign) => Changed): Promise<Outcome>;
  /**
   * The same, for work too long to do inside a transaction. It is done first, and saved only if the campaign is still
   * as it was; if not, it is done again.
   */
  changeAtLeisure(work: (campaign: Campaign) => Promise<Changed>): Promise<Outcome>;
}

export interface Demands {
  readonly access: Access;
  /** The options given that only a GM may give. */
  readonly gmOptions?: readonly string[];
  /** A button belongs to one campaign, wherever it is pressed. */
  readonly campaignId?: number;
}

const MOST_TRIES = 2 * LIMITS.commandsPerWindow;

export function refuseGmOption(name: string): never {
  return refuse(`Only a GM can give ${name}: for a tracked character. Leave it out.`);
}

function authorise(campaign: Campaign, caller: Caller, { access, gmOptions = [] }: Demands): void {
  if (isGm(campaign, caller.user)) return;
  if (access === 'gm') refuse(`Only a GM of ${campaign.name} can do that.`);
  if (access === 'gmOrManager' && !(caller.managesServer && caller.server === campaign.server)) {
    refuse(`Only a GM of ${campaign.name}, or someone with Manage Server, can do that.`);
  }
  if (gmOptions[0]) refuseGmOption(gmOptions[0]);
}

/** A change made in a DM is posted in the campaign's channel, which must be closed to a player who was thrown out. */
async function checkStillInServer({ caller, hasLeft }: Request, campaign: Campaign): Promise<void> {
  if (!isGm(campaign, caller.user) && (await hasLeft(campaign.server, caller.user))) {
    refuse(`You are no longer in the server of ${campaign.name}. /campaign leave still works.`);
  }
}

export function createContext(app: App, request: Request, demands: Demands): Context {
  const { db } = app;
  const { caller } = request;
  const campaign = (): Campaign => {
    const id = demands.campaignId ?? locateCampaign(db, caller) ?? refuseUnlocated(db, caller);
    const found = loadCampaign(db, id);
    if (!found || (caller.server !== null && caller.server !== found.server)) refuseStale('its campaign is gone');
    authorise(found, caller, demands);
    return found;
  };
  const once = <Result>(work: () => Result): Result => {
    if (request.id === null || claimInteraction(db, request.id)) return work();
    return refuse('That was already done. /time show and /character history tell how it came out.');
  };
  const write = <Result>(work: () => Result): Promise<Result> => db.write(() => once(work));
  const save = (before: Campaign, { change, ...outcome }: Changed): Outcome => {
    if (change) saveChange(db, before, change, caller.user);
    return outcome;
  };

  return {
    ...app,
    ...request,
    campaign,
    write,
    surroundings: () => {
      try {
        const id = locateCampaign(db, caller);
        return { world: id === undefined ? undefined : loadWorld(db, id) };
      } catch (error) {
        app.report(error, 'finding a campaign');
        return { unreadable: true };
      }
    },
    change: async (work) => {
      if (caller.server === null) await checkStillInServer(request, campaign());
      return write(() => {
        const before = campaign();
        return save(before, work(before));
      });
    },
    changeAtLeisure: async (work) => {
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const before = campaign();
        const changed = await work(before);
        const saved = await db.write(() => isUnchanged(before, campaign()) && once(() => save(before, changed)));
        if (saved) return saved;
      }
      return refuse('The campaign kept changing while that was being worked out. Try again.');
    },
  };
}
