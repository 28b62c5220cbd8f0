// Talks to the studio. A refusal's message is written for the user.

const LONGEST_PRESS = 1000; // ms

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if the studio did not answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {object} [values] */
export function address(path, values = {}) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return `/api/${path}?${new URLSearchParams(given)}`;
}

/** @param {string} url @param {RequestInit} [options] */
async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Refusal("The studio has stopped. Start it again as you did before, and this page will go on.", 0);
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? "Something went wrong. The studio's window may say more.", response.status);
}

/** Settled unless a button, a link or a question is being pressed. */
let released = Promise.resolve();
addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof Element && target.closest("button, a, summary, label, .zone"))) return;
  released = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_PRESS);
  });
});

/** An answer waits for a click in progress, which is lost if its button is drawn anew or moved. @param {Response} response */
async function read(response) {
  const answer = await response.json();
  await released;
  return answer;
}

/** @param {string} path @param {object} values */
const send = (path, values) => request(address(path), { method: "POST", body: JSON.stringify(values) });

/** @param {string} path @param {object} [values] */
export const get = async (path, values) => read(await request(address(path, values)));

/** @param {string} path @param {object} [values] */
export const post = async (path, values = {}) => read(await send(path, values));

/** @param {File} file @param {string} [path] @param {object} [values] */
export async function upload(file, path = "upload", values = {}) {
  return read(await request(address(path, { name: file.name, ...values }), { method: "POST", body: file }));
}

/**
 * @param {string} path @param {object} [values] @param {"GET" | "POST"} [method]
 * @returns {Promise<string[]>} what the user should know about the file
 */
export async function download(path, values = {}, method = "GET") {
  const response = await (method === "GET" ? request(address(path, values)) : send(path, values));
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "");
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return JSON.parse(response.headers.get("Deckforge-Notes") ?? "[]");
}

/**
 * Wraps a loader so that an answer which a later call has overtaken is never shown.
 * Every call settles only once the newest answer is on show.
 * @template {unknown[]} Values
 * @param {(...values: Values) => unknown} load @param {(result: any) => unknown} show
 * @returns {(...values: Values) => Promise<void>}
 */
export function latest(load, show) {
  let turn = 0;
  let newest = Promise.resolve();
  /** @param {number} mine @param {Values} values @returns {Promise<void>} */
  async function run(mine, values) {
    const result = await load(...values);
    await (mine === turn ? show(result) : newest);
  }
  return (...values) => (newest = run(++turn, values));
}

/**
 * For what follows typing: one run at a time, and one more if it was called meanwhile.
 * @param {() => Promise<unknown>} work
 */
export function paced(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    while (isWanted && !isRunning) {
      [isRunning, isWanted] = [true, false];
      try {
        await work();
      } finally {
        isRunning = false;
      }
    }
  };
}

/** @param {string} svg */
export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
