/** What Discord checks in a registration or a message. Each function throws a Rejection at the first breach. */

export class Rejection extends Error {
  constructor(
    message: string,
    readonly code = 50035,
    readonly status = 400,
  ) {
    super(message);
  }
}

function demand(holds: unknown, rule: string) {
  if (!holds) throw new Rejection(rule);
}

function sized(text: unknown, least: number, most: number, what: string) {
  demand(typeof text !== 'string' || text.isWellFormed(), `${what} has half of a character`);
  const length = typeof text === 'string' ? text.trim().length : 0;
  demand(length >= least && length <= most, `${what} has ${length} characters, not ${least} to ${most}`);
  return length;
}

function unique(values: unknown[], what: string) {
  demand(new Set(values).size === values.length, `${what} are not unique`);
}

export function checkChoices(choices) {
  demand(choices.length <= 25, 'more than 25 choices');
  return choices.reduce(
    (sum, { name, value }) => sum + sized(name, 1, 100, 'a choice') + sized(String(value), 1, 100, 'a value'),
    0,
  );
}

/** Returns the characters that count towards a command's 8,000. */
function checkDefinition({ name, description, options = [], choices, autocomplete }) {
  demand(/^[-_'\p{L}\p{N}]{1,32}$/u.test(name) && name === name.toLowerCase(), `bad name ${name}`);
  demand(options.length <= 25, `${name} has more than 25 options`);
  demand(!(choices && autocomplete), `${name} has both choices and autocomplete`);
  demand(
    options.every((option, index) => !option.required || index === 0 || options[index - 1].required),
    `${name}: required after optional`,
  );
  unique(
    options.map((option) => option.name),
    `the options of ${name}`,
  );
  const own = name.length + sized(description, 1, 100, `the description of ${name}`) + checkChoices(choices ?? []);
  return options.reduce((sum, option) => sum + checkDefinition(option), own);
}

export function checkRegistration(commands, userInstall: boolean) {
  demand(commands.length <= 100, 'more than 100 commands');
  unique(
    commands.map(({ name }) => name),
    'command names',
  );
  for (const command of commands) {
    demand(checkDefinition(command) <= 8000, `${command.name} is over 8,000 characters`);
    if (!userInstall && command.integration_types.includes(1))
      throw new Rejection('user install is not enabled', 50035, 400);
  }
}

function checkEmbed({ title, description, footer, fields = [], image }, files) {
  demand(fields.length <= 25, 'more than 25 fields');
  const attached = /^attachment:\/\/(.*)/.exec(image?.url ?? '')?.[1];
  demand(!attached || files.some(({ name }) => name === attached), 'the image is not attached');
  const texts = [
    sized(title, 0, 256, 'a title'),
    sized(description, 0, 4096, 'a description'),
    sized(footer?.text, 0, 2048, 'a footer'),
  ];
  const more = fields.map(({ name, value }) => sized(name, 1, 256, 'a field name') + sized(value, 1, 1024, 'a field'));
  return [...texts, ...more].reduce((a, b) => a + b);
}

function checkMenu({ options, placeholder }) {
  demand(options.length >= 1 && options.length <= 25, 'a menu has 1 to 25 options');
  unique(
    options.map(({ value }) => value),
    "a menu's values",
  );
  sized(placeholder, 0, 150, 'a placeholder');
  for (const text of options.flatMap(({ label, value }) => [label, value])) sized(text, 1, 100, "a menu's option");
}

export function checkForm({ custom_id, title, components }) {
  sized(custom_id, 1, 100, "a form's id");
  sized(title, 1, 45, "a form's title");
  demand(components.length >= 1 && components.length <= 5, 'a form has 1 to 5 boxes');
  unique(
    components.map(({ component }) => component.custom_id),
    "a form's boxes",
  );
  for (const { type, label, description, component } of components) {
    demand(type === 18 && [3, 4, 19].includes(component.type), 'a box is not in a label');
    sized(label, 1, 45, "a box's label");
    sized(description, 0, 100, "a box's description");
    if (component.type === 3) checkMenu(component);
    else sized(component.value, 0, component.max_length ?? 4000, "a box's value");
  }
}

export function checkMessage({ content, embeds = [], components = [], attachments = [], allowed_mentions }, files) {
  if (!content && embeds.length === 0 && files.length === 0) throw new Rejection('an empty message', 50006);
  sized(content, 0, 2000, 'the content');
  demand(embeds.length <= 10, 'more than 10 embeds');
  demand(embeds.reduce((sum, embed) => sum + checkEmbed(embed, files), 0) <= 6000, 'embeds over 6,000 characters');
  demand(
    components.length <= 5 && components.every((row) => row.components.length >= 1 && row.components.length <= 5),
    'bad rows',
  );
  const buttons = components.flatMap((row) => row.components);
  unique(
    buttons.map((button) => button.custom_id),
    'button ids',
  );
  for (const button of buttons) {
    sized(button.custom_id, 1, 100, 'a button id');
    if (button.type === 3) checkMenu(button);
    else sized(button.label, 1, 80, 'a label');
  }
  demand(
    components.every((row) => row.components.length === 1 || row.components.every(({ type }) => type === 2)),
    'a menu shares its row',
  );
  demand((allowed_mentions?.users ?? []).length <= 100, 'more than 100 allowed users');
  demand(files.length <= 10, 'more than 10 files');
  for (const { description } of attachments) sized(description, 0, 1024, 'alt text');
  if (files.some(({ bytes }) => bytes.length > 10 * 2 ** 20)) throw new Rejection('a file over 10 MiB', 40005, 413);
}

/** Who a message notifies. Left out, allowed_mentions lets everything through. */
export function pingsOf({ content = '', allowed_mentions: allowed }) {
  const mentioned = [...content.matchAll(/<@[!&]?(\d+)>|@(everyone|here)/g)].map(([, id, all]) => id ?? all);
  return allowed && !allowed.parse?.length ? mentioned.filter((id) => allowed.users?.includes(id)) : mentioned;
}
