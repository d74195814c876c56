// Looks at the start of a payload without parsing it. The host puts these fields before the large ones.
const find = (payload: Buffer, field: RegExp): string | undefined =>
  field.exec(payload.toString('latin1', 0, 4096))?.[1];

const eventNameIn = (payload: Buffer): string | undefined => find(payload, /"hook_event_name": ?"(\w+)"/);

export const glanceAt = (payload: Buffer): { name?: string; permissionMode?: string } => ({
  name: eventNameIn(payload),
  permissionMode: find(payload, /"permission_mode": ?"(\w+)"/),
});

/** The event, the tool, and the language of the file. */
export const guessKindOfEvent = (payload: Buffer): string =>
  [
    eventNameIn(payload),
    find(payload, /"tool_name":"(\w{1,20})"/),
    find(payload, /"file_path":"[^"]*\.(py|[jt]s)/),
  ].join('');
