// The browser's local storage, as `storage.py` uses it. Any use of it may be refused.

const PREFIX = "stepwell/";

export class LocalStore {
  #known = new Map(); // each text, as this tab last read or wrote it

  constructor(changed) {
    addEventListener("storage", (event) => event.key?.startsWith(PREFIX) && changed());
  }

  /** Returns, as JSON, each text that another tab has changed, or null for one that it removed. */
  changes() {
    const now = new Map();
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(PREFIX)) now.set(key.slice(PREFIX.length), localStorage.getItem(key));
      }
    } catch {
      return "{}";
    }
    const names = [...new Set([...this.#known.keys(), ...now.keys()])];
    const changed = names.filter((name) => now.get(name) !== this.#known.get(name));
    this.#known = now;
    return JSON.stringify(Object.fromEntries(changed.map((name) => [name, now.get(name) ?? null])));
  }

  put(name, text) {
    try {
      localStorage.setItem(PREFIX + name, text);
    } catch {
      return false;
    }
    this.#known.set(name, text);
    return true;
  }

  remove(name) {
    if (this.#known.delete(name)) localStorage.removeItem(PREFIX + name);
  }
}
