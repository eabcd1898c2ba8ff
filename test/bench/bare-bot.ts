import { Client, Events } from 'discord.js';

/** The least that a discord.js bot can do: the yardstick for a round trip and for memory. */
const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL } });
const embeds = [{ title: 'Gray Elf dies at 1,587, on 14 March', description: 'A fixed embed.' }];
client.on(Events.InteractionCreate, (interaction) => interaction.reply({ embeds, allowedMentions: { parse: [] } }));
client.once(Events.ClientReady, () => console.log('Invite'));
await client.login(process.env.DISCORD_TOKEN);
