// The annotator's name, the list of work, the findings and the statistics.
import { byId, element } from "../client.js";
import { action, ask, attempt, desk, draw, go } from "./desk.js";

const FEW = 12;
const count = (number) => number.toLocaleString();
const link = (route, name, ...children) => element(name, { href: `#${new URLSearchParams(route)}` }, children);

export function nameForm(layers, chosen) {
  const input = element("input", { id: "name", list: "layers", required: true, maxlength: 200, autocomplete: "off" });
  const onsubmit = (event) => (event.preventDefault(), attempt(() => chosen(input.value)));
  draw("", () =>
    element(
      "form.card.narrow",
      { onsubmit },
      element("label", { for: "name" }, "Your name"),
      input,
      element("datalist", { id: "layers" }, layers.map((name) => element("option", { value: name }))),
      element("p.note", {}, "Your answers go in a layer of this name, which others do not see until adjudication."),
      element("div.row", {}, element("button.primary", {}, "Start")),
    ),
  );
  input.focus();
}

export async function home(fixed, changeName) {
  const { domains, disputed } = await ask("overview");
  const order = desk.blind ? "text" : (localStorage.getItem("order") ?? "text");
  const again = () => home(fixed, changeName);

  function queueLink(domain, queue) {
    const route = { domain: domain.name, queue: queue.name, order };
    const suggested = queue.suggested != null && queue.name !== "objects" && `, ${count(queue.suggested)} suggested`;
    const name = element("strong", {}, queue.name === "objects" ? "Object use" : queue.name.replaceAll("_", "_\u200b"));
    const bar = element("progress", { value: queue.done, max: queue.total, "aria-hidden": true });
    const done = element("span.note", {}, `${count(queue.done)} of ${count(queue.total)}`, suggested);
    return link(route, `a.queue.${queue.done < queue.total ? "open" : ""}`, name, done, bar);
  }

  function domainCard(domain) {
    const frames = domain.queues.filter((queue) => queue.name !== "objects").map((queue) => queueLink(domain, queue));
    const objects = domain.queues.filter((queue) => queue.name === "objects").map((queue) => queueLink(domain, queue));
    const left = element("span.note", {}, `${count(domain.unjudged)} accepted events to judge`);
    const judging = link({ screen: "figurative", domain: domain.name }, `a.queue.${domain.unjudged ? "open" : ""}`, element("strong", {}, "Literal or figurative"), left);
    const more = element("summary", {}, `${frames.length - FEW} more frames`);
    return element(
      "section.card",
      {},
      element("h2", {}, domain.name, " ", element("span.note", {}, `${count(domain.documents)} documents`)),
      !domain.queues.length && element("p", {}, "Nothing is asked yet. Run ", element("code", {}, "wherewithal corpus suggest"), "."),
      element("div.queues", {}, frames.slice(0, FEW)),
      frames.length > FEW && element("details", {}, more, element("div.queues", {}, frames.slice(FEW))),
      element("div.queues.passes", {}, judging, objects),
    );
  }

  function toggle(key, label, isOn, set) {
    return action(key, label, () => (set(!isOn), again()), "button", { "aria-pressed": String(isOn) });
  }

  draw("", () => {
    const move = (by) => () => {
      const links = [...document.querySelectorAll("a.queue, summary")].filter((each) => each.checkVisibility());
      links.at((links.indexOf(document.activeElement) + by) % links.length)?.focus();
    };
    for (const [key, by] of Object.entries({ ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 })) desk.keys.set(key, move(by));
    const hide = (on) => ((desk.blind = on), localStorage.setItem(`blind ${desk.layer}`, on));
    const row = [
      !desk.blind && toggle("l", "Least certain first", order === "doubt", (on) => localStorage.setItem("order", on ? "doubt" : "text")),
      !fixed.blind && toggle("h", "Hide suggestions", desk.blind, hide),
      action("c", "Check", () => go({ screen: "check" })),
      !desk.blind && action("s", "Statistics", () => go({ screen: "stats" })),
      !fixed.annotator && action("a", `Adjudicate (${count(disputed)})`, () => go({ gold: 1 })),
      !fixed.annotator && action("n", "Change name", changeName),
    ];
    const empty = element("p.card", {}, "There are no documents. Run ", element("code", {}, "wherewithal corpus add"), ".");
    return [element("div.row", {}, row), ...(domains.length ? domains.map(domainCard) : [empty])];
  });
  byId("screen").querySelector(":not(details) > .queues > a.open")?.focus();
}

export async function check() {
  const found = await ask("check");
  const entry = ({ rule, message, place }) =>
    link({ item: place.item, from: "check" }, "a.queue", element("strong", {}, `“${place.trigger}” as ${place.frame}`), element("span", {}, message), element("span.note", {}, `${rule} · ${place.document}`));
  const shown = found.count > found.findings.length && `, of which the first ${count(found.findings.length)} are shown`;
  draw("Check", () => [
    element("div.row", {}, element("h2", {}, `Findings: ${count(found.count)}`, shown), action("Escape", "List", () => go({}))),
    element("div.queues.wide", {}, found.findings.map(entry)),
  ]);
  byId("screen").querySelector("a")?.focus();
}

export async function stats() {
  const page = element("div");
  // The server escapes every name in it.
  page.innerHTML = (await ask("stats")).html;
  draw("Statistics", () => [element("div.row", {}, action("Escape", "List", () => go({}))), page]);
}
