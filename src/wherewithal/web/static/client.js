// Talks to the server, and builds elements without ever parsing a user's text as markup.

export class Refused extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function call(path, body, signal) {
  let response;
  const token = sessionStorage.getItem("token");
  try {
    response = await fetch(path, {
      method: body === undefined ? "GET" : "POST",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: JSON.stringify(body),
      signal,
    });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Refused(0, "The server cannot be reached.");
  }
  if (response.status === 401) {
    const changed = sessionStorage.getItem("token") !== token;
    const given = changed ? sessionStorage.getItem("token") : prompt("The server's token:");
    if (given) {
      sessionStorage.setItem("token", given.trim().replace(/[^ -~]/g, ""));
      return call(path, body, signal);
    }
  }
  const answer = await response.json().catch(() => ({ error: "The server gave no answer." }));
  if (!response.ok || answer.error) throw new Refused(response.status, answer.error);
  return answer;
}

// `name` can end in classes, as in "p.note". Attributes that start with "on" are listeners.
export function element(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(key, value);
  }
  made.append(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return made;
}

export const byId = (id) => document.getElementById(id);
