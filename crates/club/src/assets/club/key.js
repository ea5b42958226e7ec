// The member's key. It is made here, kept in this browser, and never sent to the club.
import { Refusal } from "../api.js";
import { base64, base64url, bigEndian, digest, fromBase64, fromHex, hex, joined, utf8 } from "./bytes.js";

/** @import { Bytes } from "./bytes.js" */
/** @typedef {Awaited<ReturnType<typeof keyFrom>>} Key */

export const STORED = "fieldpost key";
const KIND = "ssh-ed25519";
/** What stands before the 32 bytes of an Ed25519 key in PKCS #8 (RFC 8410, 7). */
const PKCS8 = "302e020100300506032b657004220420";

/** A string of the SSH protocol (RFC 4251, 5). @param {Parameters<typeof joined>} parts */
const sized = (...parts) => joined(bigEndian(joined(...parts).length, 4), ...parts);
/** @type {(label: string, bytes: Bytes) => string[]} */
const armour = (label, bytes) => [`-----BEGIN ${label}-----`, ...base64(bytes).match(/.{1,70}/g) ?? [], `-----END ${label}-----`];
/** The form in which text is signed. @param {string} text */
const normalForm = text => `${text.split("\n").map(line => line.replace(/[ \t\r]+$/, "")).join("\n").replace(/\n+$/, "")}\n`;

/** @param {Bytes} seed */
export async function keyFrom(seed) {
  if (!isSecureContext) throw new Refusal([{ message: "A browser can sign only at an address that starts with https", help: "ask the club's host for that address" }]);
  const signing = await crypto.subtle.importKey("pkcs8", joined(fromHex(PKCS8), seed), "Ed25519", true, ["sign"]).catch(() => {
    throw new Refusal([{ message: "This browser is too old to sign", help: "use Safari 17, Firefox 129, Chrome 137 or later" }]);
  });
  const own = fromBase64((await crypto.subtle.exportKey("jwk", signing)).x ?? ""), shown = joined(sized(KIND), sized(own));
  const deriving = await crypto.subtle.importKey("raw", seed, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);

  return {
    seed,
    line: `${KIND} ${base64(shown)}`,
    /** The personal link. A browser sends nothing after the `#` to any server. */
    link: `${location.origin}/#key=${base64url(seed)}`,

    /**
     * Text with its signature, as OpenSSH's PROTOCOL.sshsig has it.
     * @type {(namespace: "fieldpost-orders" | "fieldpost-sign-in", text: string) => Promise<string>}
     */
    async sign(namespace, text) {
      const about = joined(sized(namespace), sized(), sized("sha512")), normal = normalForm(text);
      const signature = await crypto.subtle.sign("Ed25519", signing, joined("SSHSIG", about, sized(await digest("SHA-512", utf8(normal)))));
      const whole = joined("SSHSIG", bigEndian(1, 4), sized(shown), about, sized(sized(KIND), sized(new Uint8Array(signature))));
      return normal + armour("SSH SIGNATURE", whole).map(line => `# ${line}\n`).join("");
    },

    /** A secret that any of the member's devices can work out again, and nobody else. @param {string} about */
    secret: async about => hex(new Uint8Array(await crypto.subtle.sign("HMAC", deriving, utf8(about)))),

    /** A witness's link, just as the program derives it. @type {(charter: string, seq: number) => Promise<Bytes>} */
    witnessLink: (charter, seq) => digest("SHA-256", joined("fieldpost/witness", seed, fromHex(charter), bigEndian(seq, 8))),

    /** The private key as OpenSSH's PROTOCOL.key has it. */
    file() {
      const check = own.slice(0, 4), inner = joined(check, check, shown, sized(seed, own), sized());
      const padding = Array.from({ length: (8 - inner.length % 8) % 8 }, (_, index) => index + 1);
      const whole = joined("openssh-key-v1\0", sized("none"), sized("none"), sized(), bigEndian(1, 4), sized(shown), sized(inner, padding));
      return `${armour("OPENSSH PRIVATE KEY", whole).join("\n")}\n`;
    },
  };
}

/** The key in a personal link, or in the file that {@link Key} wrote. Null if it holds none. @param {string} text */
export function seedIn(text) {
  const linked = text.match(/#key=([\w-]{43})(?![\w-])/)?.[1];
  if (linked) return fromBase64(linked);
  const inside = text.match(/PRIVATE KEY-----([\w+/=\s]+)-----END/)?.[1].replace(/\s/g, "");
  // Without a passphrase, all before the key has a fixed length.
  const whole = inside && inside.length % 4 === 0 && /^[^=]+={0,2}$/.test(inside) ? fromBase64(inside) : null;
  return whole && whole.length >= 225 && hex(whole.slice(15, 23)) === hex(sized("none")) && hex(whole.slice(106, 121)) === hex(sized(KIND)) ? whole.slice(161, 193) : null;
}

/** @returns {Promise<Key | null>} */
export async function ownKey() {
  const stored = localStorage.getItem(STORED);
  return stored ? keyFrom(fromBase64(stored)) : null;
}

/** Keeps a key in place of any other, and forgets all that was that one's. Null only forgets. @param {Key | null} key */
export function keepKey(key) {
  if (key && localStorage.getItem(STORED) === base64url(key.seed)) return;
  localStorage.clear();
  sessionStorage.clear();
  if (key) localStorage.setItem(STORED, base64url(key.seed));
  navigator.storage?.persist?.();
}
