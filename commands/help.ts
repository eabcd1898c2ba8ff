import { z } from 'zod';
import { joinButton, mineButton, START_BUTTON } from '../src/announce/panel.js';
import { capitalised, formatList } from '../src/common/index.js';
import { createNameLookup, type NameLookup, suggest } from '../src/input/name-lookup.js';
import { BLANK, type Block, bold, code, notes, type Reply, type ReplyButton } from '../src/reply.js';
import type { Ruleset } from '../src/rules/ruleset.js';
import { builtInRuleset, rulesetFor } from '../src/rules/rulesets/index.js';
import { buttonKind, CHECK_CHANNEL_BUTTON } from '../src/toolkit/button.js';
import { type Command, defineCommand, descriptionWithGmPrefix, exampleOf } from '../src/toolkit/command.js';
import type { Context } from '../src/toolkit/context.js';
import { text } from '../src/toolkit/options.js';
import { type Answer, toCaller } from '../src/toolkit/outcome.js';
import { TEXT_PAGES, WELCOME } from '../src/views/help-pages.js';
import {
  deathRollPage,
  fateChecksPage,
  lifespansPage,
  magicPage,
  scoresPage,
  startingAgesPage,
} from '../src/views/rule-pages.js';

type HelpPage = (campaignRules: Ruleset | undefined) => Pick<Reply, 'title' | 'body' | 'footer'>;

const TOPIC_BUTTON = buttonKind('help', { topic: z.string() });
const TOPIC_MENU = buttonKind('topics', {});
const NO_CAMPAIGN = { id: 0 };

function withFullStop(text: string): string {
  return text.endsWith('?') ? text : `${text}.`;
}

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

const RULE_PAGES: Readonly<Record<string, HelpPage>> = {
  lifespans: rulePage('Lifespans', (rules) => rules ?? builtInRuleset('myworld'), lifespansPage),
  'death table': rulePage('The death-age roll', (rules) => rulesetFor('deathAge', undefined, rules), deathRollPage),
  'starting ages': rulePage('Starting ages', (rules) => rulesetFor('startingAge', undefined, rules), startingAgesPage),
  scores: rulePage('Age and ability scores', (rules) => rules ?? builtInRuleset('tao'), scoresPage),
  'fate checks': rulePage('Fate checks', (rules) => rulesetFor('fateChecks', undefined, rules), fateChecksPage),
  magic: rulePage('Magical ageing, in years', (rules) => rules ?? builtInRuleset('1e'), magicPage),
};

function commandListPage(title: string, commands: readonly Command[]): HelpPage {
  const body = commands.flatMap((command) => [
    BLANK,
    [code(exampleOf(command))],
    withFullStop(descriptionWithGmPrefix(command)),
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
    body: [withFullStop(descriptionWithGmPrefix(command)), [code(exampleOf(command))], BLANK, ...options],
  });
}

function groupsOf(commands: readonly Command[]): string[] {
  return [...new Set(commands.flatMap(({ name }) => (name.includes(' ') ? name.split(' ', 1) : [])))];
}

function helpTopics(commands: readonly Command[]): NameLookup<HelpPage> {
  const inGroup = (group: string): Command[] => commands.filter(({ name }) => name.startsWith(`${group} `));
  const page =
    (title: string, body: readonly Block[]): HelpPage =>
    () => ({ title, body });
  const rolls = commands.filter(({ access }) => access === 'anywhere');
  const names = commands.map(({ name }) => [code(`/${name}`)]);
  return createNameLookup<HelpPage>('help topic', [
    ['start', page('Lifethread', WELCOME)],
    ['rolls', commandListPage('Rolls', rolls)],
    ...groupsOf(commands).map(
      (group) => [group, commandListPage(`${capitalised(group)} commands`, inGroup(group))] as const,
    ),
    ['commands', page('Commands', names)],
    ...Object.entries(RULE_PAGES),
    ...Object.entries(TEXT_PAGES).map(([topic, body]) => [topic, page(capitalised(topic), body)] as const),
    ...commands.map((command) => [command.name, commandPage(command)] as const),
  ]);
}

function startOrJoinButtons({ caller, directory }: Context): ReplyButton[] {
  if (caller.server === null) return [];
  const id = directory.campaignInThisChannel();
  return id === undefined
    ? [START_BUTTON.button(NO_CAMPAIGN, {}, 'Start a campaign', 'primary')]
    : [joinButton({ id }), mineButton({ id })];
}

function answerForTopic(commands: readonly Command[], topic: string, context: Context): Answer {
  const page = helpTopics(commands).get(topic)(context.currentWorld().world?.ruleset);
  const isWelcome = page.body === WELCOME;
  const topics = [...Object.keys(TEXT_PAGES), 'rolls', ...groupsOf(commands), ...Object.keys(RULE_PAGES)];
  const options = topics.map((name) => ({ value: name, label: capitalised(name) }));
  const menu = { id: TOPIC_MENU.id(NO_CAMPAIGN, {}), placeholder: 'Choose a topic', options };
  const buttons = isWelcome
    ? [...startOrJoinButtons(context), CHECK_CHANNEL_BUTTON]
    : [TOPIC_BUTTON.button(NO_CAMPAIGN, { topic: 'start' }, 'Back')];
  const body = [
    ...page.body,
    ...notes(isWelcome && !context.caller.frontEnd.hasButtons && `The topics are ${formatList(topics)}.`),
  ];
  return { messages: [toCaller({ ...page, body, tone: 'plain', buttons, menu })], result: { topic: page.title } };
}

/** Makes /help. The list of commands includes /help, so `allCommands` is a function that is called later. */
export function createHelp(allCommands: () => readonly Command[]): Command {
  const turnTo = (topic: string, context: Context): Answer => ({
    ...answerForTopic(allCommands(), topic, context),
    replaces: true,
  });
  return defineCommand({
    name: 'help',
    description: 'Learn how to start, how to play, and what each command does',
    access: 'anywhere',
    example: 'topic:playing',
    options: {
      topic: text('A topic, such as playing or mistakes, or the name of a command', {
        suggest: (typed) => suggest(typed, helpTopics(allCommands()).names),
      }),
    },
    // These do not use `defineButton`, because help needs no campaign.
    buttons: [
      {
        name: TOPIC_BUTTON.name,
        access: 'anywhere',
        press: (parts, context) => turnTo(TOPIC_BUTTON.read(parts).topic, context),
      },
      {
        name: TOPIC_MENU.name,
        access: 'anywhere',
        press: (_parts, context, values) => turnTo(String(values?.choice ?? 'start'), context),
      },
    ],
    run: ({ topic = 'start' }, context) => answerForTopic(allCommands(), topic, context),
  });
}
