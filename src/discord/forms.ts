import {
  type APILabelComponent,
  type APIMessage,
  type APIMessageComponentInteraction,
  type APIModalInteractionResponseCallbackData,
  type APIModalSubmitInteraction,
  ComponentType,
  TextInputStyle,
} from 'discord-api-types/v10';
import type { Form, FormField } from '../form.js';
import { capitalised, clipped } from '../format.js';
import { tidy } from '../input/normalise.js';
import type { Reply, ReplyButton } from '../reply.js';
import { shortHash } from '../toolkit/pages.js';
import type { RawOptions, RawValue } from '../toolkit/request.js';
import { attachmentUpload } from './download.js';
import { escapeMarkdown } from './markdown.js';
import { type Payload, payloadOf, selectMenu } from './payload.js';

const MAX_TITLE_LENGTH = 45;
const MAX_INPUT_LENGTH = 200;

/** Parts the id of a form's button from the mark of one opening of it. */
const FORM_ID_SEPARATOR = '#';

/** The id of the button that opened a form. */
export function formButtonId({ data }: APIModalSubmitInteraction): string {
  return data.custom_id.split(FORM_ID_SEPARATOR)[0] ?? '';
}

function inputComponent(field: FormField, value: string | undefined): APILabelComponent['component'] {
  const { name: id, required = false } = field;
  if (field.type === 'file') return { type: ComponentType.FileUpload, custom_id: id, required };
  if (field.type === 'menu') {
    // A phone lets a choice be cleared only if the menu's least is none.
    return { ...selectMenu({ id, options: field.options, chosen: value }), required, min_values: required ? 1 : 0 };
  }
  return {
    type: ComponentType.TextInput,
    custom_id: id,
    style: TextInputStyle.Short,
    required,
    max_length: MAX_INPUT_LENGTH,
    value: value || undefined,
  };
}

/** What a refused form held. It is kept in the refusal itself, so that nothing has to be stored. */
function refusedFormValues({ embeds }: APIMessage): Map<string, string> | undefined {
  const fields = embeds[0]?.fields;
  return fields && new Map(fields.map(({ name, value }) => [name.toLowerCase(), tidy(value.replace(/\\(.)/g, '$1'))]));
}

/** What a menu brings: its choice, and the form's values too if it is on the refusal of one. */
export function menuValues(message: APIMessage, choice: string): RawOptions {
  return { ...Object.fromEntries(refusedFormValues(message) ?? []), choice };
}

/** The form that a button opens: as it was filled in, if the button is on its refusal. */
export function buildModal(
  { title, fields }: Form,
  { id, data, message }: APIMessageComponentInteraction,
): APIModalInteractionResponseCallbackData {
  const previous = refusedFormValues(message);
  return {
    // A phone shows a form as it was before, if its id is the same. So each opening has its own.
    custom_id: data.custom_id + FORM_ID_SEPARATOR + shortHash(id),
    title: clipped(title, MAX_TITLE_LENGTH),
    components: fields.map((field) => ({
      type: ComponentType.Label,
      label: field.label,
      description: field.hint,
      component: inputComponent(field, previous ? previous.get(field.name) : field.value),
    })),
  };
}

/** The values of the boxes that were filled in, in a form that has been sent. */
export function submittedValues({ data }: APIModalSubmitInteraction): RawOptions {
  const inputs = data.components.flatMap((each) => ('component' in each ? [each.component] : []));
  const entries = inputs.flatMap((input): [string, RawValue][] => {
    const typed = tidy(String(('values' in input ? input.values?.[0] : input.value) ?? ''));
    const attachment = input.type === ComponentType.FileUpload && data.resolved?.attachments?.[typed];
    return typed ? [[input.custom_id, attachment ? attachmentUpload(attachment) : typed]] : [];
  });
  return Object.fromEntries(entries);
}

/** A refusal of a form shows what was typed, with a button that opens the form again. */
export function formRefusal(reply: Reply, interaction: APIModalSubmitInteraction): Payload {
  const retry: ReplyButton = { id: formButtonId(interaction), label: 'Try again', style: 'primary' };
  const { body } = payloadOf({ ...reply, buttons: [retry] });
  const fields = Object.entries(submittedValues(interaction)).flatMap(([name, value]) =>
    typeof value === 'string'
      ? [{ name: capitalised(name), value: escapeMarkdown(clipped(value, MAX_INPUT_LENGTH)), inline: true }]
      : [],
  );
  return { body: { ...body, embeds: body.embeds?.map((embed) => ({ ...embed, fields })) } };
}
