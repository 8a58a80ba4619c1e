// What every screen shares: who is working, the keys, saving and undo.
import { byId, call, element } from "../client.js";

export const GOLD = "gold";
export const desk = { layer: null, blind: false, frames: [], keys: new Map(), unsaved: false };

const undoable = [];
let work = Promise.resolve();
let waiting = 0;

export function ask(name, fields = {}) {
  return call(`api/${name}`, { layer: desk.layer ?? GOLD, blind: desk.blind, ...fields });
}

// Keys that come while the page is still turning are dropped, so nothing is answered unseen.
export function attempt(action, { queued = false } = {}) {
  if (waiting && !queued) return;
  waiting += 1;
  byId("screen").setAttribute("aria-busy", true);
  work = work.then(action).catch((error) => complain(error.message)).finally(() => {
    waiting -= 1;
    byId("screen").setAttribute("aria-busy", waiting > 0);
  });
  return work;
}

export function complain(message) {
  byId("problem").textContent = message ?? "";
  byId("problem").hidden = !message;
}

export function say(message, state = "") {
  byId("saved").textContent = message;
  byId("saved").className = state;
}

// A button and its key, which works until the next screen is drawn.
export function action(key, label, run, name = "button", attributes = {}) {
  const shown = { Enter: "↵", Escape: "Esc", Delete: "Del", Backspace: "⌫", ArrowLeft: "←", ArrowRight: "→" }[key] ?? key;
  if (key) desk.keys.set(key, run);
  const onclick = () => attempt(run);
  const all = { type: "button", onclick, "aria-keyshortcuts": key, ...attributes };
  return element(name, all, key && element("kbd", { "aria-hidden": true }, shown), " ", label);
}

export function draw(place, build) {
  desk.keys = new Map([["Escape", () => go({})]]);
  byId("place").textContent = place;
  byId("screen").replaceChildren(...[build()].flat().filter(Boolean));
}

export function go(route) {
  if (mayLeave()) location.hash = new URLSearchParams(route);
}

export function mayLeave() {
  if (desk.unsaved && !confirm("Leave without saving your changes to this item?")) return false;
  if (desk.unsaved) say("");
  desk.unsaved = false;
  return true;
}

// `reopen` shows the item again after an undo. `item` takes the new answer and version.
// A save that is `withLast` is undone together with the one before it.
export async function save(item, answer, layer, reopen, { withLast = false } = {}) {
  const before = item.answer;
  say("Saving…");
  try {
    const fields = { item: item.id, version: item.version, answer, layer };
    item.version = (await ask("save", fields)).version;
  } catch (error) {
    say("Not saved", "failed");
    if (error.status !== 409) throw new Error(`Not saved. ${error.message}`);
    desk.unsaved = false;
    await reopen();
    throw new Error(`Not saved. ${error.message} It is now shown as it stands.`);
  }
  item.answer = answer;
  desk.unsaved = false;
  undoable.push({ id: item.id, layer, before, version: item.version, reopen, withLast });
  complain(null);
  say("Saved", "done");
}

// An editor sets `desk.stepBack` to take back its last unsaved change.
export async function undo() {
  if (desk.unsaved) return desk.stepBack();
  const last = undoable.at(-1);
  if (!last) return say("Nothing to undo");
  const { id, layer, before, version, reopen } = last;
  let now;
  try {
    now = await ask("save", { item: id, layer, version, answer: before });
  } catch (error) {
    if (error.status === 409) undoable.pop();
    throw new Error(`Not undone. ${error.message}`);
  }
  undoable.pop();
  const earlier = undoable.findLast((each) => each.id === id && each.layer === layer);
  if (earlier) earlier.version = now.version;
  if (last.withLast) return undo();
  complain(null);
  await reopen();
  say("Undone", "done");
}

export function forgetUndo() {
  undoable.length = 0;
}

addEventListener("keydown", (event) => {
  if (event.target.matches("input:not([type=checkbox]), select") || event.altKey) return;
  if (event.key === "Enter" && event.target.matches("a, button:focus-visible")) return;
  const control = event.ctrlKey || event.metaKey;
  if (control && event.key !== "z") return;
  const run = desk.keys.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (!run) return;
  event.preventDefault();
  // A key that is held down moves the cursor, but gives only one answer.
  if (!event.repeat || event.key.startsWith("Arrow")) attempt(() => run(event));
});

addEventListener("beforeunload", (event) => {
  if (desk.unsaved) event.preventDefault();
});
