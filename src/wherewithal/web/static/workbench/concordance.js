// A screenful of potential frames at once. Most are plainly not the frame, and go with one key.
import { element } from "../client.js";
import { action, ask, desk, draw, go, save, undo } from "./desk.js";

const KEYS = "abcdefghijklmno";

export async function concordance({ domain, queue, order = "text" }) {
  const here = location.hash;
  const oneByOne = () => go({ domain, queue, order });

  async function show(after) {
    if (location.hash !== here) return go({ screen: "concordance", domain, queue, order });
    const { lines, definition } = await ask("concordance", { domain, queue, after });
    if (!lines.length) return oneByOne();
    const kept = new Set();

    async function reject() {
      const others = lines.filter((line) => !kept.has(line) && !line.answer);
      for (const [index, line] of others.entries()) {
        const answer = { verdict: "rejected", blind: desk.blind };
        await save(line, answer, desk.layer, () => show(after), { withLast: index > 0 });
      }
      await show(lines.at(-1).id);
    }

    function row(line, index) {
      const cells = [element("span.left", {}, element("span", {}, line.left)), element("strong", {}, line.trigger), element("span.right", {}, line.right)];
      const toggle = () => (kept.delete(line) || kept.add(line), paint());
      return action(KEYS[index], cells, toggle, "button.line", { "aria-pressed": String(kept.has(line)) });
    }

    function paint() {
      draw(`${domain} · ${queue}`, () => {
        const keys = [
          action("Enter", `Reject the other ${lines.length - kept.size}`, reject, "button.primary"),
          action("z", "Undo", undo),
          action(";", "One by one", oneByOne),
          action("Escape", "List", () => go({})),
        ];
        const title = element("h2", {}, `Mark the lines that could be ${queue}`);
        const note = element("p.note", {}, definition, " Marked lines are left for you to answer one by one.");
        return element("section.card", {}, title, note, element("div.lines", {}, lines.map(row)), element("div.row", {}, keys));
      });
    }
    paint();
  }

  await show(null);
}
