// A browser that blocks storage throws at any mention of it. There, choices last until the page is closed.
// A page imports this before anything else.

for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  try {
    window[name].setItem("probe", "");
    window[name].removeItem("probe");
  } catch {
    /** @type {Map<string, string>} */
    const items = new Map();
    /** @type {Pick<Storage, "getItem" | "setItem" | "removeItem">} */
    const value = {
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, item) => void items.set(key, item),
      removeItem: (key) => void items.delete(key),
    };
    Object.defineProperty(window, name, { value });
  }
}
