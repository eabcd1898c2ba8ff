import type { Database } from './database.js';
import type { CampaignListing } from './listings.js';

export interface HostedCampaign extends CampaignListing {
  /** The id of the application that last served it, if that is known. */
  readonly application: string | null;
}

/** Builds the query for Discord campaigns. The doctor never upgrades, so the `application` column may be missing. */
export function hostedCampaignsSql(hasApplication: boolean): string {
  const application = hasApplication ? 'application' : 'NULL AS application';
  return `SELECT id, name, server, ${application} FROM campaigns WHERE channel IS NOT NULL ORDER BY id`;
}

export function hostedCampaigns(db: Database): HostedCampaign[] {
  return db.all(hostedCampaignsSql(true));
}

export function recordApplication(db: Database, campaigns: readonly CampaignListing[], application: string): void {
  const ids = JSON.stringify(campaigns.map(({ id }) => id));
  db.run('UPDATE campaigns SET application = ? WHERE id IN (SELECT value FROM json_each(?))', application, ids);
}
