// A whole game as a URL's fragment, and back.

/** @import { Game } from "./types.js" */

/**
 * @typedef {object} Link
 * @property {Game} game
 * @property {string} record The engine's, with its side lines and comments.
 * @property {number} [back] How many of its moves are undone. Only version 1 has this.
 * @property {string[]} seats
 * @property {string} tab
 * @property {string[]} flags
 */

const VERSION = 2;

/** The engine reads no longer line, so a link that unpacks to more is not ours. */
const LONGEST_RECORD = 1_000_000;

/** @type {(bytes: ArrayBuffer) => string} */
const base64 = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));

/** @type {(text: string) => Promise<string>} */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = base64(await new Response(stream).arrayBuffer());
  return packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Deflate's checksum catches a link that was cut short or mistyped. @type {(packed: string) => Promise<string>} */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > LONGEST_RECORD) throw new RangeError("too long");
  }
  return text;
}

/** The record comes last, so that a link cut anywhere is noticed. @type {(link: Link) => Promise<string>} */
export async function writeLink({ game, record, seats, tab, flags }) {
  const fields = { game, v: VERSION, tab, seats: seats.join("."), with: flags.join("."), record: await pack(record) };
  const used = Object.entries(fields).filter(([, value]) => value);
  return `#${used.map(([name, value]) => `${name}=${value}`).join("&")}`;
}

/** Takes out the line breaks and quoting marks that mail puts into a long link. @type {(text: string) => string} */
const unwrapped = (text) => text.replace(/[\s>]|%(20|0A|0D|3E)/gi, "").replaceAll("&amp;", "&");

/** The fragment of a link in pasted text. A record's comment may hold one too. @type {(text: string) => string | undefined} */
export const linkIn = (text) =>
  /^\s*(# crossdrop|c4 |newgame)/.test(text) ? undefined : /#game=.*/.exec(unwrapped(text))?.[0];

/** @type {(fragment: string) => Promise<Link>} */
export async function readLink(fragment) {
  const fields = new URLSearchParams(unwrapped(fragment).slice(1));
  if (Number(fields.get("v")) > VERSION) throw new Error("This link was made by a later version of Crossdrop.");
  /** @type {(name: string) => string[]} */
  const list = (name) => fields.get(name)?.split(".") ?? [];
  const [game, back, seats] = [fields.get("game"), fields.get("back") ?? "0", list("seats")];
  // A sentence's punctuation may follow the link.
  const record = await unpack(fields.get("record")?.split(/[^\w-]/, 1)[0] ?? "").catch(() => "");
  const isSound = record && /^\d{1,5}$/.test(back) && seats.every((seat) => /^(person|random|[1-9]|10)$/.test(seat));
  if (!isSound || (game !== "c4" && game !== "isola")) throw new Error("This link is damaged or cut short.");
  return { game, record, back: Number(back), seats, tab: fields.get("tab") ?? "play", flags: list("with") };
}
