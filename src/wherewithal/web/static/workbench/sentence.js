// Words with their marks, and a selection of them. A word is [text, start, end, what follows].
import { element } from "../client.js";

export const overlaps = (a, b) => a.start < b.end && b.start < a.end;
const spanOf = ([, start, end]) => ({ start, end });

// Each mark is {start, end, wrap}, where `wrap` makes an element around its words. Of marks that
// overlap, the first in the list wins. `dress` gives a word's classes.
export function marked(words, marks, dress = () => "") {
  const groups = [];
  words.forEach((word, index) => {
    const mark = marks.find((each) => overlaps(each, spanOf(word)));
    if (!groups.length || groups.at(-1).mark !== mark) groups.push({ mark, nodes: [] });
    const node = element(`span.word.${dress(spanOf(word), index)}`, { "data-index": index }, word[0]);
    groups.at(-1).nodes.push(node, word[3]);
  });
  return groups.map(({ mark, nodes }) => (mark ? [mark.wrap(nodes.slice(0, -1)), nodes.at(-1)] : nodes));
}

export class Selection {
  constructor(words, span) {
    this.words = words;
    this.anchor = this.head = Math.max(words.findIndex((word) => overlaps(spanOf(word), span)), 0);
    this.shown = false;
  }

  get span() {
    const [first, last] = [this.anchor, this.head].sort((a, b) => a - b);
    return this.shown ? { start: this.words[first][1], end: this.words[last][2] } : null;
  }

  move(index, extend) {
    this.head = Math.min(Math.max(index, 0), this.words.length - 1);
    if (!extend) this.anchor = this.head;
    this.shown = true;
  }

  cover(span) {
    const inside = (word) => overlaps(spanOf(word), span);
    this.move(this.words.findIndex(inside), false);
    this.move(this.words.findLastIndex(inside), true);
  }

  // Paints the selection, and lets the arrows and the pointer change it.
  attach(container, keys) {
    const paint = () => {
      for (const node of container.querySelectorAll(".word")) {
        const word = this.words[node.dataset.index];
        node.classList.toggle("chosen", this.shown && overlaps(spanOf(word), this.span));
      }
    };
    for (const [key, step] of [["ArrowLeft", -1], ["ArrowRight", 1]]) {
      keys.set(key, (event) => {
        this.move(this.head + step, event.shiftKey && this.shown);
        paint();
      });
    }
    const point = (event, extend) => {
      const index = document.elementFromPoint(event.clientX, event.clientY)?.dataset.index;
      if (index === undefined) return;
      this.move(Number(index), extend);
      paint();
    };
    container.addEventListener("pointerdown", (event) => {
      document.activeElement.blur();
      point(event, event.shiftKey && this.shown);
    });
    container.addEventListener("pointermove", (event) => event.buttons === 1 && point(event, true));
    paint();
    return container;
  }
}
