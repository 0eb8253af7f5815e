// Light or dark. The page follows the system until the person chooses.

const KEY = "crossdrop.theme";
const root = document.documentElement;

/** @type {(use: (storage: Storage) => void) => void} */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is switched off, so the choice lasts until a reload.
  }
}

export const restoreTheme = () => withStorage((storage) => root.setAttribute("data-theme", storage.getItem(KEY) ?? ""));

export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  const choice = theme === system ? "" : theme;
  root.dataset.theme = choice;
  withStorage((storage) => storage.setItem(KEY, choice));
}
