// As much of Foundry's globals as the module uses. Each page is one user (?user=ID), and a
// BroadcastChannel plays the server: it carries socket messages, actor updates and chat.

const read = async (path) => (await fetch(path)).json();
const asked = new URLSearchParams(location.search);
const lang = asked.get("lang") ?? "en";
const [manifest, world, sheet] = await Promise.all(
  ["/module/module.json", "world.json", "actor.json"].map(read),
);
const words = await read(`/module/${manifest.languages.find((entry) => entry.lang === lang).path}`);

const hooks = {};
const hook = (name, handler) => (hooks[name] ??= []).push(handler);
const fire = (name, ...details) => hooks[name]?.forEach((handler) => handler(...details));

const server = new BroadcastChannel("server");
const sockets = {};
const messages = {};
const receivers = {
  socket: (channel, data) => sockets[channel]?.(data),
  points: (uuid, pool, value) => (tokens[uuid].actor.system[pool].value = value),
  status: (uuid, id, active) => tokens[uuid].actor.statuses[active ? "add" : "delete"](id),
  maneuver: (uuid, id) => (tokens[uuid].actor.system.conditions.maneuver = id),
  message: (id, data) => (messages[id] = new ChatMessage(id, data)).render(),
};
server.onmessage = ({ data: [kind, ...details] }) => receivers[kind](...details);
async function save(kind, ...details) {
  server.postMessage([kind, ...details]);
  receivers[kind](...details);
}

const users = world.users.map((user) => ({
  ...user,
  active: !asked.getAll("away").includes(user.id),
  isSelf: user.id === asked.get("user"),
}));
users.activeGM = users.find((user) => user.isGM && user.active) ?? null;
const me = Object.assign(
  users.find((user) => user.isSelf),
  { targets: new Set() },
);

class TokenDocument {
  constructor({ uuid, name, owner, center, elevation }) {
    const owns = (user) => user.isGM || user.id === owner;
    const write = async (...change) => {
      if (!owns(me)) throw new Error(`${me.name} lacks permission to update ${name}`);
      await save(...change);
    };
    Object.assign(this, { uuid, name, elevation, object: { document: this, center } });
    this.inCombat = asked.has("combat");
    this.actor = {
      ...structuredClone(sheet),
      items: [],
      statuses: new Set(),
      testUserPermission: owns,
      async update(changes) {
        for (const [path, value] of Object.entries(changes))
          await write("points", uuid, /^system\.(\w+)\.value$/.exec(path)[1], value);
      },
      toggleStatusEffect: (id, { active }) => write("status", uuid, id, active),
      replaceManeuver: (id) => write("maneuver", uuid, id),
    };
  }
}
const tokens = Object.fromEntries(
  world.tokens.map((token) => [token.uuid, new TokenDocument(token)]),
);

class ChatMessage {
  static implementation = ChatMessage;
  static getSpeaker = ({ token }) => ({ alias: token.name });
  static applyRollMode = (data, mode) => Object.assign(data, { mode });
  static create = (data) => save("message", crypto.randomUUID(), JSON.parse(JSON.stringify(data)));

  constructor(id, data) {
    Object.assign(this, { id, data });
  }

  getFlag(scope, key) {
    return this.data.flags[scope]?.[key];
  }

  setFlag(scope, key, value) {
    return save("message", this.id, {
      ...this.data,
      flags: { [scope]: { ...this.data.flags[scope], [key]: value } },
    });
  }

  render() {
    const item = Object.assign(document.createElement("li"), {
      id: this.id,
      innerHTML: this.data.content,
    });
    fire("renderChatMessageHTML", this, item);
    const old = document.getElementById(this.id);
    old ? old.replaceWith(item) : document.querySelector("#chat").append(item);
  }
}

function wait({ window, content, buttons, render }) {
  return new Promise((resolve) => {
    const element = Object.assign(document.createElement("dialog"), {
      innerHTML: `<h1></h1><form>${content}</form>`,
    });
    element.firstChild.textContent = window.title;
    const close = (result = null) => {
      element.remove();
      resolve(result);
    };
    for (const { action, label, callback } of [...buttons, { label: "Close" }]) {
      const button = Object.assign(document.createElement("button"), {
        type: "button",
        textContent: label,
      });
      button.onclick = (event) => close(callback?.(event, button) ?? action);
      element.lastChild.append(button);
    }
    document.body.appendChild(element).show();
    render?.(new Event("render"), { element, close });
  });
}

const settings = { "core.rollMode": "publicroll", "tableref.address": asked.get("service") };
const notify = (html) =>
  document.querySelector("#notifications").insertAdjacentHTML("beforeend", `<li>${html}</li>`);
const format = (key, blanks = {}) =>
  (words[key] ?? key).replace(/{(\w+)}/g, (_, name) => blanks[name]);
const measurePath = ([a, b]) => ({
  distance: (Math.hypot(a.x - b.x, a.y - b.y) / world.grid.size) * world.grid.distance,
});

Object.assign(globalThis, {
  Hooks: { on: hook, once: hook },
  CONFIG: { statusEffects: world.statuses.map((id) => ({ id, name: id })) },
  ChatMessage,
  TokenDocument,
  fromUuid: async (uuid) => tokens[uuid] ?? null,
  foundry: {
    applications: { api: { DialogV2: { wait } } },
    utils: { randomID: () => crypto.randomUUID() },
  },
  ui: { notifications: { info: notify, warn: notify, error: notify } },
  canvas: { tokens: { controlled: [] }, grid: { measurePath }, scene: { grid: world.grid } },
  game: {
    user: me,
    users,
    modules: new Map([[manifest.id, {}]]),
    keybindings: { register() {} },
    i18n: { lang, format, localize: format },
    socket: {
      on: (channel, handler) => (sockets[channel] = handler),
      emit: (...sent) => server.postMessage(["socket", ...sent]),
    },
    settings: {
      register: (scope, key, config) => (settings[`${scope}.${key}`] ??= config.default),
      get: (scope, key) => settings[`${scope}.${key}`],
      set: (scope, key, value) => (settings[`${scope}.${key}`] = value),
    },
  },
});

for (const script of manifest.esmodules) await import(`/module/${script}`);
fire("init");
const controls = { tokens: { tools: {} } };
fire("getSceneControlButtons", controls);
fire("ready");
for (const { title, onChange } of Object.values(controls.tokens.tools)) {
  document.querySelector("#controls").append(
    Object.assign(document.createElement("button"), {
      textContent: format(title),
      onclick: onChange,
    }),
  );
}
