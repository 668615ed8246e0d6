// What this module adds to Foundry's types, and the little of Game Aid's that it reads.

export {};

// The type package has yet to describe this hook in its Foundry 13 form.
declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      getSceneControlButtons: (
        controls: Record<string, { tools: Record<string, object> } | undefined>,
      ) => void;
    }
  }
}

declare global {
  type Json = Record<string, any>;
  type ClientModule = typeof import("../../service/tableref/api/playground/client.js");

  /** What a ruling does to one token. Points are differences, so that rulings can be applied in any order. */
  interface Change {
    uuid: string;
    name: string;
    points: Record<string, number>;
    statuses: Record<string, boolean>;
    maneuver?: string;
  }

  interface GameAidActor {
    system: Record<string, { value: number | string; max: number | string }> & {
      conditions: { maneuver?: string | null };
    };
    replaceManeuver(id: string): Promise<void>;
  }

  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "tableref.address": string;
    "tableref.apiKey": string;
    "tableref.houseRules": boolean;
    "tableref.defenseSeconds": number;
  }

  interface FlagConfig {
    ChatMessage: { tableref: { changes: Change[]; undo: Change[] | null } };
  }
}
