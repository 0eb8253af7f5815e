// The worker in a browser.

import { serve } from "./serve.js";

/**
 * Shared memory needs special headers. A blob URL needs none: it can be read until the page revokes it.
 * @param {string} url
 */
function isRevoked(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** @param {URL} url */
function read(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} gave status ${request.status}`);
  return new Uint8Array(request.response);
}

const obey = serve((report) => postMessage(report), isRevoked, read);
addEventListener("message", (event) => obey(event.data));
