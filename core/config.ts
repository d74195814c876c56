import type { ConfigFile } from './config-schema';
import { isObject, type JsonObject } from './json';

export const CONFIG_FILE = 'donegate.json';
export const BASELINE_FILE = 'donegate-baseline.json';

export type Config = Required<Omit<ConfigFile, '$schema'>>;
export type CustomGate = Config['custom'][number];

export const DEFAULT_CONFIG: Config = {
  mode: 'enforce',
  unattendedAsk: 'deny',
  gates: {},
  rules: {},
  ignore: [],
  verify: [],
  custom: [],
  assists: {},
  checkpoints: true,
};

function overlay(under: JsonObject, over: JsonObject): JsonObject {
  const merged = { ...under };
  for (const [key, value] of Object.entries(over)) {
    const earlier = under[key];
    merged[key] = isObject(earlier) && isObject(value) ? overlay(earlier, value) : value;
  }
  return merged;
}

/** Later files win. Objects are merged key by key, and lists are replaced. */
export const mergeConfig = (...files: ConfigFile[]): Config =>
  files.reduce<JsonObject>(overlay, DEFAULT_CONFIG) as Config;

export const isGateOn = (config: Config, name: string): boolean => (config.gates as JsonObject)[name] !== false;

type OptionsOf<Name extends keyof Config['gates']> = Partial<Extract<Config['gates'][Name], object>>;

export function gateOptions<Name extends keyof Config['gates']>(config: Config, name: Name): OptionsOf<Name> {
  const setting = config.gates[name];
  return (isObject(setting) ? setting : {}) as OptionsOf<Name>;
}
