import { decodeXML } from 'entities';
import { Parser } from 'saxen';

type XmlAttributes = Readonly<Partial<Record<string, string>>>;

interface XmlListener {
  open?(name: string, attributes: XmlAttributes): void;
  /** `text` is the text directly before the closing tag. */
  close?(name: string, text: string): void;
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** Visits a document's tags in order. Namespace prefixes are removed, because each program picks its own. */
export function walkXml(xml: string | undefined, { open, close }: XmlListener): void {
  if (xml === undefined) return;
  const parser = new Parser();
  let text = '';
  parser.on('openTag', (name, attributes) => {
    text = '';
    const decoded: Record<string, string> = {};
    for (const [key, value] of Object.entries(attributes())) decoded[withoutPrefix(key)] = decodeXML(value);
    open?.(withoutPrefix(name), decoded);
  });
  parser.on('text', (chunk) => {
    text += decodeXML(chunk);
  });
  parser.on('cdata', (chunk) => {
    text += chunk;
  });
  parser.on('closeTag', (name) => {
    close?.(withoutPrefix(name), text);
    text = '';
  });
  parser.parse(xml);
}

export function findTags(xml: string | undefined, wanted: string): XmlAttributes[] {
  const found: XmlAttributes[] = [];
  walkXml(xml, { open: (name, attributes) => name === wanted && found.push(attributes) });
  return found;
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true';
}
