import { byId, call, element } from "./client.js";

function connect(form, answer, request) {
  let asking;
  async function ask() {
    asking?.abort();
    const own = (asking = new AbortController());
    answer.setAttribute("aria-busy", true);
    try {
      const { html, result } = await call(...request(), own.signal);
      // The server escapes the text and places the marks, since it counts in code points.
      answer.innerHTML = html;
      const json = element("pre", { tabindex: 0 }, JSON.stringify(result, null, 2));
      answer.append(element("details", {}, element("summary", {}, "JSON"), json));
    } catch (error) {
      if (own.signal.aborted) return;
      answer.replaceChildren(element("p.error", { role: "alert" }, error.message));
    }
    answer.setAttribute("aria-busy", false);
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  ask();
}

function scene(typed) {
  if (!/^\s*[[{]/.test(typed)) {
    return { objects: typed.split(/[,;\n]/).map((label) => label.trim()).filter(Boolean) };
  }
  try {
    return { detections: JSON.parse(typed) };
  } catch (error) {
    throw new Error(`The scene is not valid JSON: ${error.message}`);
  }
}

connect(byId("read"), byId("reading"), () => [
  `page/read?frames=${byId("all-frames").checked ? "all" : "motion"}`,
  { text: byId("text").value },
]);
connect(byId("ground"), byId("grounding"), () => [
  "page/ground",
  { instruction: byId("instruction").value, ...scene(byId("scene").value) },
]);
byId("all-frames").addEventListener("change", () => byId("read").requestSubmit());
