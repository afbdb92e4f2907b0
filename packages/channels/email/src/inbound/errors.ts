/** A mail starts no turn. The message says why, to follow "Ignored a mail from ann@example.com:". */
export class Ignored extends Error {
  override readonly name = "Ignored";
}

/** DNS has failed, so whether the mail is genuine is not known yet. */
export class Unverified extends Error {
  override readonly name = "Unverified";
}
