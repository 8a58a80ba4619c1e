// How an object is used, and then whether that use is its prototypical one.
import { element } from "../client.js";
import { card, selected, stateOf } from "./card.js";
import { action, desk, say } from "./desk.js";
import { marked, overlaps } from "./sentence.js";

const USES = [
  ["u", "used", "Used", "It is or was being used, or the action came from its use."],
  ["a", "anticipated", "Anticipated", "It will be used, or someone presumably means to use it."],
  ["n", "none", "No use", "It is only mentioned."],
  ["w", "wrong", "Wrong sense", "The word does not name this physical object here."],
];
const isUse = (verdict) => verdict === "used" || verdict === "anticipated";

function described({ verdict, typical }) {
  const label = USES.find((use) => use[1] === verdict)[2].toLowerCase();
  return typical == null ? label : `${label}, ${typical ? "prototypical" : "not prototypical"}`;
}

export function objectSummary(view, answer) {
  return element("p", {}, element(`span.badge.${answer.verdict}`, {}, described(answer)));
}

export function objectEditor(desktop) {
  const { view } = desktop;
  let chosen = null;

  function choose(verdict) {
    if (!isUse(verdict)) return desktop.answer({ verdict });
    chosen = verdict;
    desk.unsaved = true;
    say("Not saved yet");
    desktop.redraw();
  }

  function question() {
    if (!chosen) {
      const given = view.answer ?? view.suggestion;
      const confirm = given && action("Enter", `Accept: ${described(given)}`, () => desktop.answer(given), "button.primary");
      return [element("div.row", {}, confirm), element("div.row", {}, USES.map(([key, verdict, label]) => action(key, label, () => choose(verdict))))];
    }
    const typical = (value) => () => desktop.answer({ verdict: chosen, typical: value });
    const again = () => ((chosen = null), (desk.unsaved = false), say(""), desktop.redraw());
    desk.stepBack = again;
    desk.keys.set("Enter", typical(true));
    const asked = `It is ${chosen}. Is that use its prototypical one${view.guide.function ? `, ${view.guide.function}` : ""}?`;
    return [
      element("div.row", {}, element("strong", {}, asked)),
      element("div.row", {}, action("y", "Yes", typical(true), "button.primary"), action("n", "No", typical(false)), action("Backspace", "Choose again", again)),
    ];
  }

  return (moves) => {
    const { definition, function: frame, function_definition: meaning } = view.guide;
    const dress = (word) => (overlaps(word, view) ? `target.${stateOf(view)}` : "");
    const add = action("=", "Add the selected object", () => desktop.add(selected(desktop), null));
    const guide = element(
      "aside.card.guide",
      {},
      element("p", {}, element("strong", {}, view.label), `: ${definition}`),
      frame && [element("h3", {}, `Prototypical function: ${frame}`), element("p", {}, meaning)],
      USES.map(([, , label, about]) => [element("h3", {}, label), element("p", {}, about)]),
    );
    const own = card(desktop, marked(view.words, [], dress), question(), element("div.row.minor", {}, moves, add));
    return element("div.desk", {}, own, guide);
  };
}
