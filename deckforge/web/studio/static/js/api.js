// Talks to the studio. A refusal's message is written for the user.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function address(path, values = {}) {
  const given = Object.entries(values).filter(([, value]) => value !== "" && value != null);
  return `/api/${path}?${new URLSearchParams(given)}`;
}

async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Refusal("The studio has stopped. Start it again with “deckforge studio”.", 0);
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? "Something went wrong. The studio's window may say more.", response.status);
}

export const get = async (path, values) => (await request(address(path, values))).json();

export async function post(path, values = {}) {
  return (await request(address(path), { method: "POST", body: JSON.stringify(values) })).json();
}

export const upload = (file) => request(address("drop", { name: file.name }), { method: "POST", body: file });

export async function download(path, values) {
  const response = await request(address(path, values));
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Wraps a loader so that an answer which a later call has overtaken is never shown. */
export function latest(load, show) {
  let turn = 0;
  return async (...values) => {
    const mine = ++turn;
    const result = await load(...values);
    if (mine === turn) await show(result);
  };
}
