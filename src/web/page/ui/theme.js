// Light or dark. The page follows the system until the person chooses.

const KEY = "crossdrop.theme";
const root = document.documentElement;
const darkness = matchMedia("(prefers-color-scheme: dark)");

const systemTheme = () => (darkness.matches ? "dark" : "light");

/** @type {(use: (storage: Storage) => void) => void} */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is switched off, so the choice lasts until a reload.
  }
}

function restoreTheme() {
  root.dataset.theme = systemTheme();
  withStorage((storage) => (root.dataset.theme = storage.getItem(KEY) || systemTheme()));
}

export function followTheme() {
  restoreTheme();
  darkness.addEventListener("change", restoreTheme);
}

export function toggleTheme() {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  withStorage((storage) => storage.setItem(KEY, theme === systemTheme() ? "" : theme));
}
