/** A pattern for the words that mark a secret wherever they stand: in a setting, an argument or a command. */
export const SECRET_WORD =
  "passw(?:or)?d|passphrase|secret|token(?!s|iz)|(?:api|access|private)[_-]?key|authorization|cookie|credential|(?<=[_-])(?:pass|pwd|pw)(?![a-z])";

const SECRET_NAME = new RegExp(SECRET_WORD, "i");
/** In a tool's arguments these are as likely to be the key of a ticket or the result of a test. */
const SECRET_SETTING = /passw|authoriz|bearer|(pass|pwd|key)(_?\d+)?$|(^|[^a-z])(auth|pat|sig)$/i;
const ENDS_LIKE_A_SECRET = /(by|com)pass$|(mon|tur|hot)key$/i;

/** Whether a field of this name holds a secret in any data, such as `password`, `apiKey` or `DB_PASS`. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(inWords(name));
}

/** The same for a variable, a flag or a key of the configuration, where `OPENAI_KEY` and `--auth` count too. */
export function isSecretSetting(name: string): boolean {
  return isSecretName(name) || (SECRET_SETTING.test(inWords(name)) && !ENDS_LIKE_A_SECRET.test(name));
}

function inWords(name: string): string {
  return name.replace(/([a-z\d])([A-Z])/g, "$1_$2");
}
