// Chooses the screen from the address.
import { byId, call, element } from "../client.js";
import { concordance } from "./concordance.js";
import { GOLD, action, attempt, complain, desk, draw, forgetUndo, go, mayLeave } from "./desk.js";
import { figurative } from "./figurative.js";
import { check, home, nameForm, stats } from "./home.js";
import { items } from "./item.js";

let start;

function workAs(layer) {
  desk.layer = layer;
  desk.blind = start.blind || localStorage.getItem(`blind ${layer}`) === "true";
  if (layer) sessionStorage.setItem("layer", layer);
  byId("who").textContent = layer ?? "";
  forgetUndo();
}

function named(typed) {
  const name = typed.trim().split(/\s+/).join(" ");
  if (!name || name.toLowerCase() === GOLD) throw new Error("Choose another name. Gold is the layer that adjudication writes.");
  // "Ann" and "ann" are one person.
  workAs(start.layers.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name);
  return route();
}

async function changeName() {
  start = await call("api/start", {});
  nameForm(start.layers, named);
}

function route() {
  scrollTo(0, 0);
  complain(null);
  const asked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (asked.layer === GOLD) return items({ ...asked, gold: 1 });
  if (asked.layer && asked.layer !== desk.layer) {
    const choices = [action("Enter", `Work as ${asked.layer}`, () => named(asked.layer), "button.primary"), action("Escape", "List", () => go({}))];
    const question = element("h2", {}, `This finding is in the layer of ${asked.layer}. Is that you?`);
    return draw("", () => element("section.card", {}, question, element("div.row", {}, choices)));
  }
  if (!desk.layer) return changeName();
  const screen = new Map(Object.entries({ concordance, figurative, check, stats })).get(asked.screen);
  if (screen) return screen(asked);
  return asked.item || asked.queue || asked.gold ? items(asked) : home(start, changeName);
}

await attempt(async () => {
  start = await call("api/start", {});
  document.title = `${start.corpus}: wherewithal`;
  byId("corpus").textContent = start.corpus;
  desk.frames = start.frames;
  workAs(start.annotator ?? sessionStorage.getItem("layer"));
  await route();
});
addEventListener("hashchange", (event) => {
  if (mayLeave()) attempt(route, { queued: true });
  else history.replaceState(null, "", event.oldURL);
});
