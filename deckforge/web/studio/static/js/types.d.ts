// What the routes answer, where more than one module reads it.

export type Child = Node | string | number | boolean | null | undefined | Child[];
export type Properties = { [listener: `on${string}`]: ((event: any) => unknown) | undefined } & Record<string, unknown>;
export type Tag<T extends string> = T extends `${infer Name}.${string}`
  ? Tag<Name>
  : T extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[T] : HTMLElement;
export type Side = "front" | "back";
export type Severity = "error" | "warning" | "hint";

export interface Category { id: string; name: string; color: string; shade: string; icon: string }

export interface Deck {
  revision: number; problem: string | null; named: boolean; chosen: boolean; fitted: boolean; checked: boolean; is_example: boolean;
  id: string; version: string; path: string; file: string; origin: "sample" | "copy" | "file";
  editable: boolean; undo_steps: number;
  title: string; language: string; languages: [code: string, name: string][]; has_board: boolean; game: string; categories: Category[];
  cards: number; next_card: number; card_size: [number, number]; look: string;
  content_errors: number; counts: Record<Severity, number>;
}

export interface View {
  element: HTMLElement;
  update?: (deck: Deck) => unknown;
  key?: (key: string) => unknown;
  close?: () => unknown;
}

export interface Wording { text: string; variants: string[]; correct: number | null }

export interface Translation { text: string; variants: string[]; explanation: string; accepted: string }

/** `picture` is the present one's id. `upload` replaces it, or takes it away if it is empty. */
export interface Question extends Wording {
  category: string; seen: string; place: string;
  explanation: string; accepted: string; credit: string;
  picture: string | null; room?: number; upload?: string; translations?: Record<string, Translation>;
}

export interface Finding {
  id: string; code: string; severity: Severity; message: string; place: string;
  card: number | null; category: string | null;
  fix: { description: string } | null; partner: (Question & { card: number }) | null;
  word: string | null; is_ignorable: boolean;
}

export interface Flag {
  id: string; note: string; date: string; state: "unchanged" | "edited" | "gone"; place: string;
  card: number | null; category: string | null; was: string[]; now: string[]; read?: boolean;
}

export type Bands = Record<Side, [top: number, height: number][]>;

export interface Card {
  version: string; bands: Bands; picture_cards: string[]; questions: Question[]; found: string[]; findings: Finding[]; flags: Flag[];
}
