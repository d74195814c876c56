// The shape that most hosts give their hooks: for each event, groups of commands behind a matcher.
import { asArray, asObject, asString, type JsonObject } from '../../core/json';

/** Some hosts have no groups, and put the matcher on the hook itself. */
export type HookGroup = { matcher?: string } & ({ hooks: JsonObject[] } | { command: string; [key: string]: unknown });

export const hooksOf = (group: unknown): JsonObject[] => asArray(asObject(group).hooks ?? [group]).map(asObject);

export interface Registered {
  event: string;
  group: number;
  index: number;
  matcher?: string;
  hook: JsonObject;
}

export const hooksIn = (settings: unknown): Registered[] =>
  Object.entries(asObject(asObject(settings).hooks)).flatMap(([event, groups]) =>
    asArray(groups).flatMap((entry, group) =>
      hooksOf(entry).map((hook, index) => ({
        event,
        group,
        index,
        matcher: asString(asObject(entry).matcher),
        hook,
      })),
    ),
  );
