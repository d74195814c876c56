// The shape that most hosts give their hooks: for each event, groups of commands behind a matcher.
import { asArray, asObject, asString, type JsonObject } from '../../core/json';

export interface HookGroup {
  matcher?: string;
  hooks: JsonObject[];
}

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
      asArray(asObject(entry).hooks).map((hook, index) => ({
        event,
        group,
        index,
        matcher: asString(asObject(entry).matcher),
        hook: asObject(hook),
      })),
    ),
  );
