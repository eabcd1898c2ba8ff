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

/** A form has up to five boxes to fill in. It is sent back under the id of the button that opened it. */
export interface Form {
  readonly title: string;
  readonly fields: readonly FormField[];
}
