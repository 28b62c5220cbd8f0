// What the type-checked Play view uses of api.js.

export function get(path: string, values?: object): Promise<any>;
export function post(path: string, values?: object): Promise<any>;
export function latest<T>(load: () => Promise<T> | T, show: (result: T) => unknown): () => Promise<void>;
