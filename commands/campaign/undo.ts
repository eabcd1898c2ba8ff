import type { Campaign } from '../../src/campaign/campaign.js';
import type { Party } from '../../src/campaign/clocks.js';
import { tableView } from '../../src/campaign/table-view.js';
import { refuse } from '../../src/refusal.js';
import type { UndoStep } from '../../src/store/undo.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Directory } from '../../src/toolkit/directory.js';
import { toCaller, toOtherGms, toTable, toUsers } from '../../src/toolkit/outcome.js';
import { describeAction } from '../../src/views/actions.js';
import { campaignJson } from '../../src/views/campaign.js';
import { publicReply, secretReply } from '../../src/views/frames.js';

/** Some things cannot be put back, since users have left or other campaigns have moved in. Each is kept, with the reason. */
function restorable(
  { isNameTaken, mayTake }: Directory,
  now: Campaign,
  { restored, action }: UndoStep,
): [Campaign, reasons: string[]] {
  const { id, server, name, channel, claim, gms } = now;
  const aboutGms =
    action.type === 'appointGm' ||
    action.type === 'removeGm' ||
    (action.type === 'legacy' && /^\w+ing a GM$/.test(action.text));
  const isLost = (party: Party): boolean =>
    party.channel !== null &&
    !now.parties.some((other) => other.channel === party.channel) &&
    !mayTake(server, party.channel);
  const obstacles: (false | readonly [kept: Partial<Campaign>, reason: string])[] = [
    restored.name !== name &&
      isNameTaken(server, restored.name, id) && [
        { name },
        `The name stays ${name}, because another campaign is now called ${restored.name}.`,
      ],
    restored.channel !== channel &&
      restored.channel !== null &&
      !mayTake(server, restored.channel) && [
        { channel, claim },
        'The channel stays as it is, because another campaign now has the old one.',
      ],
    restored.parties.some(isLost) && [
      { parties: restored.parties.map((party) => (isLost(party) ? { ...party, channel: null } : party)) },
      'A party is left without its channel, because another campaign now has it.',
    ],
    (restored.gms.length === 0 || (aboutGms && restored.gms.join() === gms.join())) && [
      { gms },
      'The GMs stay as they are, because one whom it concerned has left the campaign.',
    ],
  ];
  const met = obstacles.filter((obstacle) => obstacle !== false);
  return [Object.assign({ ...restored }, ...met.map(([kept]) => kept)), met.map(([, reason]) => reason)];
}

export const undo: Command = defineCommand({
  name: 'campaign undo',
  description: 'Take back the last change',
  access: 'gm',
  options: {},
  run: (_args, context) =>
    context.change((before) => {
      const { user } = context.caller;
      const step = context.lastStep(before) ?? refuse('There is nothing to undo.');
      const undone = describeAction(before.calendar, step.action);
      if (step.actor !== user) {
        const text = `The last change was ${undone}, and it was not yours.`;
        context.confirm(before, { title: "Undo someone else's change?", text, label: 'Undo it', subject: step.id });
      }
      const [restored, reasons] = restorable(context.directory, before, step);
      const table = tableView(restored);
      const [title, body] =
        reasons.length > 0
          ? [
              'Passed over',
              [
                [{ user }, ` could not wholly take back ${undone}.`],
                ...reasons,
                { note: 'The next undo takes back the change before it.' },
              ],
            ]
          : ['Undone', [[{ user }, ` took back ${undone}.`], { note: 'Doing it again gives the same dice.' }]];
      const reply = step.secret ? secretReply(table, title, body) : publicReply(table, title, body);
      const others = [...new Set([...before.gms, ...table.gms])].filter((gm) => gm !== user);
      return {
        write: { type: 'undo', step: { ...step, restored } },
        messages:
          reply.tone === 'secret'
            ? [toCaller(reply), toOtherGms(context, restored, reply)]
            : [toTable(table, reply), toUsers(before.gms.join() === table.gms.join() ? [] : others, reply)],
        result: { ...campaignJson(table), undone },
      };
    }),
});
