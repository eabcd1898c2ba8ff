import { z } from 'zod';
import { joinButton, mineButton, START_BUTTON } from '../src/announce/panel.js';
import { capitalised } from '../src/format.js';
import { createNameLookup, type NameLookup, suggest } from '../src/input/name-lookup.js';
import { BLANK, type Block, bold, code, type Reply, type ReplyButton } from '../src/reply.js';
import type { Ruleset } from '../src/rules/ruleset.js';
import { builtInRuleset, rulesetFor } from '../src/rules/rulesets/index.js';
import { buttonKind, CHECK_CHANNEL_BUTTON, defineButton } from '../src/toolkit/button.js';
import { type Command, defineCommand, exampleOf, menuDescription } from '../src/toolkit/command.js';
import type { Context } from '../src/toolkit/context.js';
import { text } from '../src/toolkit/options.js';
import { type Answer, toCaller } from '../src/toolkit/outcome.js';
import {
  deathRollPage,
  fateChecksPage,
  lifespansPage,
  magicPage,
  RULINGS,
  scoresPage,
  startingAgesPage,
} from '../src/views/rule-pages.js';

type HelpPage = (campaignRules: Ruleset | undefined) => Pick<Reply, 'title' | 'body' | 'footer'>;

const TOPIC = buttonKind('help', { topic: z.string() });
const TOPIC_MENU = buttonKind('topics', {});
const NO_CAMPAIGN = { id: 0 };
const TOPICS = [
  'rolls',
  'campaign',
  'character',
  'roster',
  'time',
  'party',
  'remind',
  'family',
  'fate',
  'lifespans',
  'death table',
  'starting ages',
  'scores',
  'fate checks',
  'magic',
  'rulings',
  'privacy',
];

function withFullStop(text: string): string {
  return text.endsWith('?') ? text : `${text}.`;
}

const WELCOME: readonly Block[] = [
  'How old is a character, and when does old age take them? Every die is shown.',
  { heading: 'Roll now' },
  [code('/deathage race:gray elf')],
  [code('/deathage race:tiefling')],
  [code('/fatecheck con:14')],
  [code('/odds race:human age:70')],
  ['Add ', code('secret:true'), ', or roll in a DM with the bot, to keep it to yourself.'],
  { heading: "Keep a campaign's clock" },
  [
    'A GM begins with ',
    code('/campaign start'),
    ' in the game channel. The bot then keeps everyone’s age as time passes, and says when old age comes.',
  ],
  ['Players join by the buttons on its pinned panel, or with ', code('/character add'), '.'],
  { heading: 'More' },
  [code('/help topic:'), ` takes any command's name, or one of these: ${TOPICS.join(', ')}.`],
  { note: "The rules are M. J. Young's “Date of Death” and Alexis Smolensk's “Aging”." },
];

const PRIVACY: readonly Block[] = [
  'Untracked rolls store nothing. A campaign stores its server and channel ids, the user ids and display names of its GMs and players, its characters and their history.',
  'Sealed fates and hidden characters are shown only to GMs. Whoever hosts the bot can read everything.',
  [
    code('/campaign leave'),
    ' erases your id and name from a campaign. ',
    code('/campaign delete'),
    ' erases the campaign.',
  ],
  'For anything else, or to report a problem, ask whoever hosts the bot.',
];

function rulePage(
  title: string,
  pick: (campaignRules?: Ruleset) => Ruleset,
  rows: (ruleset: Ruleset) => Block[],
): HelpPage {
  return (campaignRules) => {
    const ruleset = pick(campaignRules);
    return { title, body: rows(ruleset), footer: ruleset.name };
  };
}

function commandListPage(title: string, commands: readonly Command[]): HelpPage {
  const body = commands.flatMap((command) => [
    BLANK,
    [code(exampleOf(command))],
    withFullStop(menuDescription(command)),
  ]);
  return () => ({ title, body });
}

function commandPage(command: Command): HelpPage {
  const options = Object.entries(command.options).map(([name, { description, required, choices }]) => {
    const values = choices ? ` (${choices.map(({ value }) => value).join(', ')})` : '';
    return [bold(name), `${required ? ', required' : ''}: ${description}${values}`];
  });
  return () => ({
    title: `/${command.name}`,
    body: [withFullStop(menuDescription(command)), [code(exampleOf(command))], BLANK, ...options],
  });
}

function helpTopics(commands: readonly Command[]): NameLookup<HelpPage> {
  const groups = [...new Set(commands.flatMap(({ name }) => (name.includes(' ') ? name.split(' ', 1) : [])))];
  const inGroup = (group: string): Command[] => commands.filter(({ name }) => name.startsWith(`${group} `));
  const page =
    (title: string, body: readonly Block[]): HelpPage =>
    () => ({ title, body });
  const rolls = commands.filter(({ access }) => access === 'anywhere');
  const names = commands.map(({ name }) => [code(`/${name}`)]);
  const rulings = RULINGS.map((ruling) => `• ${ruling}`);
  return createNameLookup<HelpPage>('help topic', [
    ['start', page('Lifethread', WELCOME)],
    ['rolls', commandListPage('Rolls', rolls)],
    ...groups.map((group) => [group, commandListPage(`${capitalised(group)} commands`, inGroup(group))] as const),
    ['commands', page('Commands', names)],
    ['lifespans', rulePage('Lifespans', (rules) => rules ?? builtInRuleset('myworld'), lifespansPage)],
    ['death table', rulePage('The death-age roll', (rules) => rulesetFor('deathAge', undefined, rules), deathRollPage)],
    [
      'starting ages',
      rulePage('Starting ages', (rules) => rulesetFor('startingAge', undefined, rules), startingAgesPage),
    ],
    ['scores', rulePage('Age and ability scores', (rules) => rules ?? builtInRuleset('tao'), scoresPage)],
    ['fate checks', rulePage('Fate checks', (rules) => rulesetFor('fateChecks', undefined, rules), fateChecksPage)],
    ['magic', rulePage('Magical ageing, in years', (rules) => rules ?? builtInRuleset('1e'), magicPage)],
    ['rulings', page('Rulings', rulings)],
    ['privacy', page('Privacy', PRIVACY)],
    ...commands.map((command) => [command.name, commandPage(command)] as const),
  ]);
}

function startOrJoinButtons({ caller, directory }: Context): ReplyButton[] {
  if (caller.server === null) return [];
  const id = directory.campaignInThisChannel();
  return id === undefined
    ? [{ id: START_BUTTON.id(NO_CAMPAIGN, {}), label: 'Start a campaign', style: 'primary' }]
    : [joinButton({ id }), mineButton({ id })];
}

function helpOn(topics: NameLookup<HelpPage>, topic: string, context: Context): Answer {
  const page = topics.get(topic)(context.currentWorld().world?.ruleset);
  const options = TOPICS.map((name) => ({ value: name, label: capitalised(name) }));
  const menu = { id: TOPIC_MENU.id(NO_CAMPAIGN, {}), placeholder: 'Choose a topic', options };
  const buttons =
    page.body === WELCOME
      ? [...startOrJoinButtons(context), CHECK_CHANNEL_BUTTON]
      : [{ id: TOPIC.id(NO_CAMPAIGN, { topic: 'start' }), label: 'Back', style: 'plain' } as const];
  return { messages: [toCaller({ ...page, tone: 'plain', buttons, menu })], result: { topic: page.title } };
}

/** Makes /help. It gets the commands through a function, because it is one of them itself. */
export function createHelp(allCommands: () => readonly Command[]): Command {
  const topics = (): NameLookup<HelpPage> => helpTopics(allCommands());
  const turnTo = (topic: string, context: Context): Answer => ({ ...helpOn(topics(), topic, context), replaces: true });
  return defineCommand({
    name: 'help',
    description: 'How to start, each command, the rule tables and the rulings',
    access: 'anywhere',
    example: 'topic:rulings',
    options: {
      topic: text('A command, a table, rulings or privacy', { suggest: (typed) => suggest(typed, topics().names) }),
    },
    buttons: [
      defineButton(TOPIC, 'anywhere', ({ topic }, context) => turnTo(topic, context)),
      defineButton(TOPIC_MENU, 'anywhere', (_state, context, values) =>
        turnTo(String(values?.choice ?? 'start'), context),
      ),
    ],
    run: ({ topic = 'start' }, context) => helpOn(topics(), topic, context),
  });
}
