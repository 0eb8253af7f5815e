// The entry under a development server. Vite would move a `.js` entry into a bundle of its own, away from the worker
// and the files beside it. It leaves a `.jsx` entry where it is.

export * from "./connect.js";
