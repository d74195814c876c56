/** Hosts put the small fields before the large ones, and most spell these alike. */
const TELLING_FIELDS = [/"hook_event_name": ?"(\w+)"/, /"tool_name":"(\w{1,20})"/, /"file_path":"[^"]*\.(py|[jt]s)/];

/** The event, the tool and the language of the file, as far as the start of a payload shows them without parsing. */
export function guessKindOfEvent(payload: Buffer): string {
  const start = payload.toString('latin1', 0, 4096);
  return TELLING_FIELDS.map((field) => field.exec(start)?.[1]).join('');
}
