import type { z } from 'zod';
import type { definitionSchema } from '../../calendar/definition-schema.js';
import type { dice } from './parts.js';
import type { durationV2 } from './version-2.js';
import type { settingsV3 } from './version-3.js';

// These documents never leave the database, and are the same in format versions 3 and 4. Users cannot upload them, so
// they need types but no schemas. `agreement.ts` checks each against its live type.

type SettingsInExport = z.output<typeof settingsV3>;

interface ChannelClaim {
  channel: string | null;
  claim: number;
}

export interface SettingsV3 extends Omit<SettingsInExport, 'parties'>, ChannelClaim {
  calendar: string | z.output<typeof definitionSchema>;
  rules: { id: 'myworld' | 'tao' | '1e' | '2e' | '3.5' | '5e' | 'pathfinder'; houseRules: object | null };
  parties: (SettingsInExport['parties'][number] & ChannelClaim)[];
  running: Record<string, { by: z.output<typeof durationV2>; every: number; at: string; zone: string }>;
  bound: Record<string, number>;
}

export interface ProgressV3 {
  owed: number;
  missed: number;
  warned: string[];
}

type Values = Partial<Record<string, string | number | boolean | Uint8Array>>;

export interface QuestionV3 {
  input: { type: 'command'; name: string; raw: Values } | { type: 'button'; id: string; values?: Values };
  subject: string;
  stakes: string;
  earlier?: { subject: string; stakes: string }[];
  amendments?: Values[];
}

type Span =
  | string
  | { bold: string }
  | { code: string }
  | { user: string; name?: string }
  | { channel: string }
  | { time: number }
  | { link: string };

type Block =
  | string
  | Span[]
  | { heading: string }
  | { note: string }
  | { working: { dice?: z.output<typeof dice>; meaning: string; value?: string }[] }
  | { finePrint: string | Span[] };

interface File {
  name: string;
  bytes: Uint8Array;
}

export interface ReplyV3 {
  title: string;
  body: Block[];
  footer?: string;
  tone: 'plain' | 'life' | 'death' | 'secret' | 'refusal';
  buttons?: { id: string; label: string; style: 'primary' | 'danger' | 'plain'; command?: string }[];
  menu?: { id: string; placeholder: string; options: { value: string; label: string }[]; chosen?: string };
  isPanel?: boolean;
  file?: File;
  chart?: File & { alt: string; text: string[] };
  details?: Block[];
  appendix?: Block[];
  whole?: File;
  ping?: string[];
}
