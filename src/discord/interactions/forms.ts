import {
  type APILabelComponent,
  type APIMessage,
  type APIMessageComponentInteraction,
  type APIModalInteractionResponseCallbackData,
  type APIModalSubmitInteraction,
  ComponentType,
  TextInputStyle,
} from 'discord-api-types/v10';
import { capitalised, truncate } from '../../common/index.js';
import type { Form, FormField } from '../../form.js';
import { sanitiseText } from '../../input/normalise.js';
import type { Reply, ReplyButton } from '../../reply.js';
import { shortHash } from '../../toolkit/pages.js';
import type { RawOptions, RawValue } from '../../toolkit/request.js';
import { escapeMarkdown } from '../markdown.js';
import { type Payload, payloadOf, selectMenu } from '../payload.js';
import { attachmentUpload } from './download.js';

const MAX_TITLE_LENGTH = 45;
const MAX_INPUT_LENGTH = 200;

/** A form's id is the id of its button, then this separator, then a suffix that differs each time it opens. */
const FORM_ID_SEPARATOR = '#';

export function formButtonId({ data }: APIModalSubmitInteraction): string {
  return data.custom_id.split(FORM_ID_SEPARATOR)[0] ?? '';
}

function inputComponent(field: FormField, value: string | undefined): APILabelComponent['component'] {
  const { name: id, required = false } = field;
  if (field.type === 'file') return { type: ComponentType.FileUpload, custom_id: id, required };
  if (field.type === 'menu') {
    // The mobile app lets a choice be cleared only if `min_values` is 0.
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

/** Reads a refused form's values from the refusal's embed. They are kept there so that we need not store them. */
function refusedFormValues({ embeds }: APIMessage): Map<string, string> | undefined {
  const unescaped = (value: string): string => sanitiseText(value.replace(/\\(.)/g, '$1'));
  const entries = embeds[0]?.fields?.map(({ name, value }) => [name.toLowerCase(), unescaped(value)] as const);
  return entries && new Map(entries);
}

/** Returns a menu's choice. If the menu is on the refusal of a form, the form's values are included. */
export function valuesFromMenuChoice(message: APIMessage, choice: string): RawOptions {
  return { ...Object.fromEntries(refusedFormValues(message) ?? []), choice };
}

/** Builds the modal for a form. If the button is on a refusal of that form, the earlier values are filled in. */
export function buildModal(
  { title, fields }: Form,
  { id, data, message }: APIMessageComponentInteraction,
): APIModalInteractionResponseCallbackData {
  const previous = refusedFormValues(message);
  return {
    // The mobile app reuses a modal's old contents if its id is the same, so the id is different each time.
    custom_id: data.custom_id + FORM_ID_SEPARATOR + shortHash(id),
    title: truncate(title, MAX_TITLE_LENGTH),
    components: fields.map((field) => ({
      type: ComponentType.Label,
      label: field.label,
      description: field.hint,
      component: inputComponent(field, previous ? previous.get(field.name) : field.value),
    })),
  };
}

/** Returns the values of a submitted form's fields, leaving out the empty ones. */
export function submittedValues({ data }: APIModalSubmitInteraction): RawOptions {
  const inputs = data.components.flatMap((each) => ('component' in each ? [each.component] : []));
  const entries = inputs.flatMap((input): [string, RawValue][] => {
    const typed = sanitiseText(String(('values' in input ? input.values?.[0] : input.value) ?? ''));
    const attachment = input.type === ComponentType.FileUpload && data.resolved?.attachments?.[typed];
    return typed ? [[input.custom_id, attachment ? attachmentUpload(attachment) : typed]] : [];
  });
  return Object.fromEntries(entries);
}

/** Builds the refusal of a form. It shows what was typed, with a button that opens the form again. */
export function formRefusal(reply: Reply, interaction: APIModalSubmitInteraction): Payload {
  const retry: ReplyButton = { id: formButtonId(interaction), label: 'Try again', style: 'primary' };
  const { body } = payloadOf({ ...reply, buttons: [retry] });
  const fields = Object.entries(submittedValues(interaction)).flatMap(([name, value]) =>
    typeof value === 'string'
      ? [{ name: capitalised(name), value: escapeMarkdown(truncate(value, MAX_INPUT_LENGTH)), inline: true }]
      : [],
  );
  return { body: { ...body, embeds: body.embeds?.map((embed) => ({ ...embed, fields })) } };
}
