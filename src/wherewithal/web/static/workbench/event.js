// Accepting or rejecting a frame, and marking its roles.
import { element } from "../client.js";
import { card, selected, stateOf } from "./card.js";
import { GOLD, action, complain, desk, say } from "./desk.js";
import { marked, overlaps } from "./sentence.js";

const COLOURS = 8;
const FREE_KEYS = "abcdefghijklmnopqrstuvwy567890[]'`";

// A role's key is the first free letter of its name, and core roles choose first.
function keysOf(roles) {
  const free = new Set(FREE_KEYS);
  const take = (letters) => {
    const key = [...letters].find((letter) => free.has(letter));
    free.delete(key);
    return key;
  };
  const keys = roles.map((role) => take(role.name[0].toLowerCase()));
  const second = keys.map((key, index) => key ?? take(roles[index].name.toLowerCase()));
  return second.map((key) => key ?? take(FREE_KEYS));
}

function sentence(view, { roles, particles = [] }, state) {
  const parts = [view, ...particles.map(([start, end]) => ({ start, end }))];
  const marks = (roles ?? []).filter((role) => !(role.rank > 1)).map((role) => {
    const colour = view.guide.roles.findIndex((each) => each.name === role.name) % COLOURS;
    const wrap = (nodes) => element(`span.span.c${colour}`, { "data-label": role.name }, nodes);
    return { ...role, wrap };
  });
  const dress = (word) => (parts.some((part) => overlaps(part, word)) ? `target.${state}` : "");
  return marked(view.words, marks, dress);
}

export function eventSummary(view, answer) {
  const judged = answer.figurative == null ? null : answer.figurative ? "figurative" : "literal";
  const badges = [`state.${answer.verdict}`, judged].filter(Boolean);
  return [
    element("p", {}, badges.map((name) => [element(`span.badge.${name}`, {}, name.split(".").at(-1)), " "])),
    element("p.words", {}, sentence(view, answer, answer.verdict)),
  ];
}

export function eventEditor(desktop) {
  const { view, selection, layer } = desktop;
  const answers = [view.answer, ...Object.values(view.others)];
  const own = answers.find((each) => each?.verdict === "accepted");
  const start = own ?? view.suggestion ?? view.draft ?? {};
  // The model's view of literal and figurative is not saved here: that is a pass of its own.
  const { figurative, labels } = own ?? {};
  const draft = { verdict: "accepted", roles: start.roles ?? [], particles: start.particles ?? [], figurative, labels };
  const keys = keysOf(view.guide.roles);
  let adding = null;

  const history = [];
  desk.stepBack = () => {
    Object.assign(draft, history.pop());
    desk.unsaved = history.length > 0;
    if (!desk.unsaved) say("");
    desktop.redraw();
  };

  function change(fields) {
    history.push({ ...draft });
    Object.assign(draft, fields);
    selection.shown = false;
    desk.unsaved = true;
    complain(null);
    say("Not saved yet: ↵ saves");
    desktop.redraw();
  }

  // The words leave whatever role or particle had them, so roles never overlap.
  function cleared(span, wholly = () => false) {
    const rest = (role) => {
      if (!overlaps(role, span)) return [role];
      if (wholly(role)) return [];
      const words = view.words.filter(([, a, b]) => overlaps(role, { start: a, end: b }));
      const sides = [words.filter((word) => word[2] <= span.start), words.filter((word) => word[1] >= span.end)];
      return sides.filter((side) => side.length).map((side) => ({ ...role, start: side[0][1], end: side.at(-1)[2] }));
    };
    const particles = draft.particles.filter(([a, b]) => !overlaps({ start: a, end: b }, span));
    return { roles: draft.roles.flatMap(rest), particles };
  }

  function assign(name) {
    const span = selected(desktop);
    // Marking over a span of the same role replaces it, which is how a boundary is moved.
    const { roles, particles } = cleared(span, (role) => role.name === name);
    change({ roles: [...roles, { ...span, name }].sort((a, b) => a.start - b.start), particles });
  }

  function particle() {
    const span = selected(desktop);
    const { roles, particles } = cleared(span);
    change({ roles, particles: [...particles, [span.start, span.end]] });
  }

  function step(forward) {
    const from = selection.span;
    const roles = draft.roles.filter((role) => !(role.rank > 1));
    const next = forward
      ? roles.find((role) => !from || role.start > from.start) ?? roles[0]
      : roles.findLast((role) => !from || role.start < from.start) ?? roles.at(-1);
    if (next) selection.cover(next);
    desktop.redraw();
  }

  function frameForm() {
    const options = desk.frames.map((name) => element("option", { value: name }));
    const onkeydown = (event) => event.key === "Escape" && ((adding = null), desktop.redraw());
    const input = element("input", { id: "frame", list: "frames", autocomplete: "off", onkeydown });
    const add = action(null, "Add", () => {
      const typed = input.value.trim().toLowerCase().replaceAll(" ", "_");
      const exact = desk.frames.find((name) => name.toLowerCase() === typed);
      const frame = exact ?? desk.frames.find((name) => typed && name.toLowerCase().startsWith(typed));
      return desktop.add(adding, frame ?? input.value);
    });
    const onsubmit = (event) => (event.preventDefault(), add.click());
    queueMicrotask(() => input.focus());
    const label = element("label", { for: "frame" }, "Frame of the selected words, or of the trigger");
    return element("form", { onsubmit }, label, element("div.row.tight", {}, input, add), element("datalist", { id: "frames" }, options));
  }

  function siblings() {
    const said = view.siblings.map((each) => {
      if (!each.answer) return `The model suggests ${each.label}.`;
      return each.answer.verdict === "accepted" ? `You accepted this word as ${each.label}.` : null;
    });
    return element("p.note.siblings", {}, said.filter(Boolean).join(" "));
  }

  function guide() {
    const button = (role, index) => {
      const label = [element(`strong.c${index % COLOURS}`, {}, role.name), element("span.note", {}, role.definition)];
      return action(keys[index], label, () => assign(role.name), "button.choice-role", { title: `${role.name}: ${role.definition}` });
    };
    const group = (core) => view.guide.roles.map((role, index) => role.core === core && button(role, index));
    return element(
      "aside.card.guide",
      {},
      element("p", {}, view.guide.definition),
      element("h3", {}, "Core roles"),
      element("div.roles-list", {}, group(true)),
      element("h3", {}, "Other roles"),
      element("div.roles-list.brief", {}, group(false)),
    );
  }

  return (moves) => {
    const kind = draft.figurative == null ? "not judged" : draft.figurative ? "figurative" : "literal";
    const verdicts = [
      action("Enter", "Accept", () => desktop.answer(draft), "button.primary"),
      action("x", "Reject", () => desktop.answer({ verdict: "rejected" })),
      layer === GOLD && view.motion && action("/", kind, () => change({ figurative: !draft.figurative })),
    ];
    const clear = () => change(cleared(selected(desktop)));
    const edits = [
      action("Delete", "Clear words", clear),
      action("-", "Particle", particle),
      action("=", "Other frame", () => ((adding = selection.span ?? view), desktop.redraw())),
    ];
    desk.keys.set("Backspace", clear).set("ArrowDown", () => step(true)).set("ArrowUp", () => step(false));
    const state = stateOf(view);
    const shown = state === "rejected" && !desk.unsaved ? {} : draft;
    const hint = "← → select a word, Shift extends, ↑ ↓ select a role. Then press a role's key.";
    const rows = [element("div.row", {}, verdicts), element("div.row.minor", {}, moves, edits), adding && frameForm()];
    const own = card(desktop, sentence(view, shown, state), siblings(), rows, element("p.note", {}, hint));
    return element("div.desk", {}, own, guide());
  };
}
