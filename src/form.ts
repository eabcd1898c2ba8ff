export interface MenuOption {
  readonly value: string;
  readonly label: string;
}

/** A box in a form. Its `name` is the key of what is typed into it. */
export type FormField = {
  readonly name: string;
  readonly label: string;
  readonly hint?: string;
  readonly required?: boolean;
  readonly value?: string;
} & (
  | { readonly type: 'text' }
  | { readonly type: 'file' }
  | { readonly type: 'menu'; readonly options: readonly MenuOption[] }
);

/** A form has up to five boxes to fill in. The filled-in form arrives with the id of the button that opened it. */
export interface Form {
  readonly title: string;
  readonly fields: readonly FormField[];
}

export function textField(name: string, label: string, hint?: string): FormField {
  return { type: 'text', name, label, hint };
}

export function menuField(name: string, label: string, options: readonly MenuOption[], hint?: string): FormField {
  return { type: 'menu', name, label, options, hint };
}

export function fileField(name: string, label: string, hint?: string): FormField {
  return { type: 'file', name, label, hint };
}

export function requiredField(field: FormField): FormField {
  return { ...field, required: true };
}
