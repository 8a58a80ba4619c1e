// Literal or figurative, over a whole document.
import { element } from "../client.js";
import { action, ask, desk, draw, go, save, undo } from "./desk.js";
import { marked } from "./sentence.js";

const RULE = "Literal: no other kind of frame would say it better, as in “the news spread”. Figurative: the motion stands for something else, as in “prices fell”.";
const named = (figurative) => (figurative ? "figurative" : "literal");
const isOpen = (event) => event.answer.figurative == null;

export async function figurative({ domain }) {
  const here = location.hash;
  const title = `${domain} · literal or figurative`;

  async function open(item) {
    if (location.hash !== here) return go({ screen: "figurative", domain });
    show((await ask("document", { item })).view, item);
  }

  async function advance(after = 0) {
    let { view } = await ask("document", { domain, after });
    if (!view && after) ({ view } = await ask("document", { domain }));
    if (view) return show(view, view.events.find(isOpen)?.id);
    const done = element("h2", {}, "Every motion event that you accepted here is judged.");
    draw(title, () => element("section.card", {}, done, element("div.row", {}, action("Enter", "Back to the list", () => go({}), "button.primary"), action("z", "Undo", undo))));
  }

  function show(view, id) {
    const { events } = view;
    const place = Math.max(events.findIndex((event) => event.id === id), 0);
    const current = events[place];
    const last = Math.max(...events.map((event) => event.id));
    const step = (by) => () => show(view, events.at((place + by) % events.length).id);
    const judge = (value) => async () => {
      await save(current, { ...current.answer, figurative: value }, desk.layer, () => open(current.id));
      const next = [...events.slice(place), ...events].find(isOpen);
      return next ? show(view, next.id) : advance(last);
    };
    const marks = events.map((event) => {
      const suggested = event.suggestion?.figurative;
      const open = suggested == null ? "potential" : `suggested.${named(suggested)}`;
      const look = `${isOpen(event) ? open : named(event.answer.figurative)}.${event === current ? "current" : ""}`;
      const attributes = { title: event.label, onclick: () => show(view, event.id) };
      return { ...event, wrap: (nodes) => element(`mark.judged.${look}`, attributes, nodes) };
    });
    marks.unshift(marks[place]);
    const given = current.answer.figurative ?? current.suggestion?.figurative;
    draw(`${title} · ${place + 1} of ${events.length} in this document`, () => {
      const keys = [
        given != null && action("Enter", `Accept: ${named(given)}`, judge(given), "button.primary"),
        action("l", "Literal", judge(false)),
        action("f", "Figurative", judge(true)),
        action("ArrowLeft", "Before", step(-1)),
        action("ArrowRight", "After", step(1)),
        action(".", "Skip document", () => advance(last)),
        action("z", "Undo", undo),
        action("Escape", "List", () => go({})),
      ];
      return [
        element("div.card.sticky", {}, element("div.row", {}, element("h2", {}, current.label), keys), element("p.note", {}, RULE)),
        element("article.card", {}, element("h3", {}, view.document), element("p.document", {}, marked(view.words, marks))),
      ];
    });
    document.querySelector(".current")?.scrollIntoView({ block: "center" });
  }

  await advance();
}
