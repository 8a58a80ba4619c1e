// One item at a time: a queue of frames or of objects, the disputes, or a single finding.
import { element } from "../client.js";
import { GOLD, action, ask, complain, desk, draw, go, mayLeave, save, undo } from "./desk.js";
import { eventEditor, eventSummary } from "./event.js";
import { objectEditor, objectSummary } from "./object.js";
import { Selection } from "./sentence.js";

export async function items(route) {
  const layer = route.gold ? GOLD : desk.layer;
  const queue = { layer, domain: route.domain, queue: route.queue, by_doubt: route.order === "doubt" };
  const title = route.gold ? "Adjudication" : [route.domain, route.queue].filter(Boolean).join(" · ");
  const here = location.hash;
  // The queue's items that were shown, the last of which the next must follow.
  const trail = [];
  const answered = new Map();
  let counts = null;

  function progress() {
    const change = [...answered.values()].reduce((sum, [was, is]) => sum + is - was, 0);
    const done = counts && `${(counts.done + change).toLocaleString()} of ${counts.total.toLocaleString()}`;
    return [title, done].filter(Boolean).join(" · ");
  }

  async function open(id) {
    if (location.hash !== here) return go({ item: id, from: "list", ...(route.gold && { gold: 1 }) });
    if (trail.includes(id)) trail.length = trail.indexOf(id) + 1;
    else if (answered.has(id)) trail.push(id);
    show((await ask("item", { item: id, layer })).view);
  }

  // Items that were skipped come round again at the end.
  async function advance() {
    if (route.item) return route.from ? go({ screen: route.from }) : open(Number(route.item));
    let { view } = await ask("next", { ...queue, after: trail.at(-1) });
    if (!view && trail.length) ({ view } = await ask("next", queue));
    if (!view) return finished();
    if (trail.includes(view.id)) trail.splice(trail.indexOf(view.id), 1);
    trail.push(view.id);
    show(view);
  }

  function finished() {
    draw(progress(), () =>
      element(
        "section.card",
        {},
        element("h2", {}, route.gold ? "Nothing is in dispute." : "This queue is finished."),
        element("div.row", {}, action("Enter", "Back to the list", () => go({}), "button.primary"), action("z", "Undo", undo)),
      ),
    );
  }

  function show(view) {
    const note = () => {
      if (trail.includes(view.id) || answered.has(view.id)) answered.set(view.id, [answered.get(view.id)?.[0] ?? +!!view.answer, +!!view.answer]);
    };
    note();
    const desktop = {
      view,
      layer,
      selection: new Selection(view.words, view),
      redraw: () => draw(progress(), screen),
      async answer(given) {
        await save(view, { ...given, blind: desk.blind }, layer, () => open(view.id));
        note();
        // An item that was added is no part of the queue, so the one before it is still to do.
        const waiting = !route.item && !trail.includes(view.id) && !answered.get(trail.at(-1))?.[1];
        await (waiting ? open(trail.at(-1)) : advance());
      },
      async add(span, frame) {
        const added = await ask("add", { layer, item: view.id, span: [span.start, span.end], frame });
        if (mayLeave()) show(added.view);
      },
    };
    const editor = (view.kind === "event" ? eventEditor : objectEditor)(desktop);
    const leaving = (move) => () => mayLeave() && (complain(null), move());
    const back = trail.includes(view.id) ? trail.at(-2) : trail.at(-1);

    function screen() {
      const moves = [
        !route.item && action(".", "Skip", leaving(advance)),
        back && action(",", "Back", leaving(() => open(back))),
        action("z", "Undo", undo),
        route.queue && view.kind === "event" && action(";", "Reject in bulk", () => go({ ...route, screen: "concordance" })),
        action("Escape", "List", () => go(route.from ? { screen: route.from } : {})),
      ];
      return [columns(desktop), editor(moves)];
    }
    desktop.redraw();
  }

  if (route.item) return open(Number(route.item));
  if (route.queue) counts = await ask("progress", queue);
  await advance();
}

// Each annotator's answer, side by side. Taking one saves it as gold.
function columns({ view, answer }) {
  const others = Object.entries(view.others);
  if (!others.length) return null;
  const summary = view.kind === "event" ? eventSummary : objectSummary;
  const cards = others.map(([name, own], index) => {
    // Where only one annotator has judged it literal or figurative, that stands.
    const judged = others.map(([, each]) => each.figurative).find((each) => each != null);
    const taken = own.verdict === "accepted" ? { figurative: judged, ...own } : own;
    const take = action(index < 4 ? `${index + 1}` : null, `Take ${name}'s`, () => answer(taken));
    return element("section.card.side", {}, element("div.row", {}, element("h2", {}, name), take), summary(view, own));
  });
  return element("div.sides", {}, cards);
}
