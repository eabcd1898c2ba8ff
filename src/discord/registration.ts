import {
  type APIApplicationCommandBasicOption,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from 'discord-api-types/v10';
import { capitalised, formatList, namesOf, truncate } from '../common/index.js';
import { type Command, descriptionWithGmPrefix } from '../toolkit/command.js';
import { PIN_MESSAGES, permissionsToPostIn } from './permissions.js';

type Registration = RESTPostAPIChatInputApplicationCommandsJSONBody;

const OPTION_TYPES = {
  text: ApplicationCommandOptionType.String,
  integer: ApplicationCommandOptionType.Integer,
  flag: ApplicationCommandOptionType.Boolean,
  user: ApplicationCommandOptionType.User,
  channel: ApplicationCommandOptionType.Channel,
  file: ApplicationCommandOptionType.Attachment,
} as const;

/** Categories and forums take no posts, and not every player can read a private thread, so those are left out. */
const POSTABLE_CHANNEL_TYPES = [
  ChannelType.GuildText,
  ChannelType.GuildAnnouncement,
  ChannelType.GuildVoice,
  ChannelType.PublicThread,
];

/** The invite link asks for the permissions to post in a campaign's channel and to pin the panel. */
const INVITE_PERMISSIONS = [ChannelType.GuildText, ChannelType.PublicThread]
  .flatMap((type) => permissionsToPostIn({ type }))
  .reduce((bits, { bit }) => bits | bit, PIN_MESSAGES.bit);

export function inviteLink(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${INVITE_PERMISSIONS}`;
}

/** Returns the link that installs the app on a user's account. The portal hides it if Install Link is set to None. */
export function userInstallLink(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&integration_type=1&scope=applications.commands`;
}

function optionsOf({ options }: Command): APIApplicationCommandBasicOption[] {
  return Object.entries(options).map(([name, { kind, description, required, choices, range, suggest }]) => ({
    type: OPTION_TYPES[kind],
    name,
    description,
    required,
    choices: choices?.map(({ value, label }) => ({ name: label, value })),
    autocomplete: suggest ? true : undefined,
    min_value: range?.[0],
    max_value: range?.[1],
    channel_types: kind === 'channel' ? POSTABLE_CHANNEL_TYPES : undefined,
  })) as APIApplicationCommandBasicOption[];
}

type CommandAvailability = Pick<Registration, 'contexts' | 'integration_types'>;

const GUILD_INSTALL_ONLY: CommandAvailability = {
  contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
  integration_types: [ApplicationIntegrationType.GuildInstall],
};

const GUILD_OR_USER_INSTALL: CommandAvailability = {
  contexts: [InteractionContextType.Guild, InteractionContextType.BotDM, InteractionContextType.PrivateChannel],
  integration_types: [ApplicationIntegrationType.GuildInstall, ApplicationIntegrationType.UserInstall],
};

/** Builds the JSON that registers the commands. Without `userInstall`, they work only in the bot's servers and DMs. */
export function registrationOf(commands: readonly Command[], userInstall: boolean = true): Registration[] {
  const names = new Set(commands.map(({ name }) => name.replace(/ .*/, '')));
  return [...names].map((name): Registration => {
    const standalone = commands.find((command) => command.name === name);
    const availability = userInstall && standalone?.access === 'anywhere' ? GUILD_OR_USER_INSTALL : GUILD_INSTALL_ONLY;
    if (standalone)
      return {
        name,
        description: descriptionWithGmPrefix(standalone),
        options: optionsOf(standalone),
        ...availability,
      };
    const options = commands
      .filter((command) => command.name.startsWith(`${name} `))
      .map((command) => ({
        type: ApplicationCommandOptionType.Subcommand as const,
        name: command.name.slice(name.length + 1),
        description: descriptionWithGmPrefix(command),
        options: optionsOf(command),
      }));
    const description = truncate(`${capitalised(name)}: ${formatList(namesOf(options), 'or')}`, 100);
    return { name, description, options, ...availability };
  });
}
