// The part of saxen that we use. It comes with no types of its own.
declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', listener: (name: string, attributes: () => Record<string, string>) => void): void;
    on(event: 'closeTag' | 'text' | 'cdata', listener: (value: string) => void): void;
    parse(xml: string): void;
  }
}
