// Looks at the start of a payload without parsing it. The host puts these fields before the large ones.
const headOf = (payload: Buffer): string => payload.toString('latin1', 0, 4096);

export const guessEventName = (payload: Buffer): string | undefined =>
  /"hook_event_name"\s*:\s*"(\w+)"/.exec(headOf(payload))?.[1];

/** The event, the tool, and the language of the file. */
export const guessKindOfEvent = (payload: Buffer): string =>
  [
    guessEventName(payload),
    /"tool_name":"(\w{1,20})"/.exec(headOf(payload))?.[1],
    /"file_path":"[^"]*\.(py|[jt]s)/.exec(headOf(payload))?.[1],
  ].join('');
