// Talks to the studio. A refusal's message is written for the user.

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

/** @param {string} path @param {object} values */
const send = (path, values) => request(address(path), { method: "POST", body: JSON.stringify(values) });

/** @param {string} path @param {object} [values] */
export const get = async (path, values) => (await request(address(path, values))).json();

/** @param {string} path @param {object} [values] */
export const post = async (path, values = {}) => (await send(path, values)).json();

/** @param {File} file @param {string} [path] @param {object} [values] */
export async function upload(file, path = "upload", values = {}) {
  return (await request(address(path, { name: file.name, ...values }), { method: "POST", body: file })).json();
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
 * @template {unknown[]} Values
 * @param {(...values: Values) => unknown} load @param {(result: any) => unknown} show
 * @returns {(...values: Values) => Promise<void>}
 */
export function latest(load, show) {
  let turn = 0;
  return async (...values) => {
    const mine = ++turn;
    const result = await load(...values);
    if (mine === turn) await show(result);
  };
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
