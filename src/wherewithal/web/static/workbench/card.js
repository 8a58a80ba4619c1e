// The card that holds an item's sentence.
import { element } from "../client.js";
import { desk } from "./desk.js";

export function stateOf(view) {
  if (view.answer) return view.answer.verdict === "rejected" ? "rejected" : "accepted";
  return view.suggestion ? "suggested" : "potential";
}

export function card({ view, selection }, nodes, ...rest) {
  const state = stateOf(view);
  const label = view.answer?.verdict ?? (desk.blind || view.kind === "object" && !view.suggestion ? "to do" : state);
  const heading = element(
    "div.row",
    {},
    element("h2", {}, view.label),
    element(`span.badge.state.${state}`, {}, label),
    !view.answer && view.confidence != null && element("span.note", {}, view.confidence.toFixed(2)),
    element("span.note.source", {}, view.document),
  );
  return element(
    `section.card.item.${state}`,
    { "data-item": view.id },
    heading,
    element(
      "div.text",
      {},
      element("p.context", {}, view.before.slice(-200)),
      selection.attach(element("p.words", {}, nodes), desk.keys),
      element("p.context", {}, view.after.slice(0, 200)),
    ),
    rest,
  );
}

export function selected({ selection }) {
  if (!selection.span) throw new Error("First select words, with ← → and Shift, or by dragging.");
  return selection.span;
}
