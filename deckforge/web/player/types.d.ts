// What the player's modules hand each other. Keys in snake_case are those of the Python side.

type Blanks = Record<string, string | number | null>;
type Say = (key: string, blanks?: Blanks) => string;

// model/deck.py, as the JSON export writes it

interface Category { id: string; name: string; color: string }
type Span = [start: number, end: number, bold: boolean, italic: boolean];
interface Question {
  text: string;
  variants: string[];
  correct: string;
  emphasis?: { start: number; end: number; bold: boolean; italic: boolean }[];
  accepted?: string[];
  explanation?: string;
  picture?: { id: string };
  credit?: string;
  source?: { sheet?: string; cell?: string };
}
interface Card { number: number; questions: Question[] }
interface Deck {
  categories: Category[];
  cards: Card[];
  game: { rule_set: string; options: Record<string, string | number> };
}

// exports/player_data.py

interface Space {
  id: string;
  kind: string;
  x: number;
  neighbours: string[];
  category: number | null;
  number: number | null;
  box: [x: number, y: number, width: number, height: number];
}
interface Board { spaces: Record<string, Space>; tracks: string[][] }
interface Setup extends Board {
  title: string;
  language: string;
  credits: string | null;
  categories: Category[];
  words: Record<string, string | Record<string, string>>;
  words_locale: string;
  colors: Record<string, string>;
  icons: Record<string, [viewBox: string, path: string]>;
  emblems: { picture: string; ink: string }[];
  logo: string;
  is_all_open: boolean;
  has_board: boolean;
  board: string;
  board_size: [width: number, height: number];
  pawn_colors: string[];
  die_faces: number[];
  die_shows_categories: boolean;
  logo_face: number | null;
  has_tokens: boolean;
  rules: { goal: string; sections: { heading: string; rules: [icon: string, text: string][] }[] };
}

// exports/html.py

type NumberWords = [values: Record<string, number>, joining: string];
interface Edition { deck: Deck; setup: Setup; number_words: NumberWords[] }
interface PageData { id: string; editions: Edition[]; pictures: Record<string, string> }

// games/rules.py and games/table.py

interface Action { kind: string; value: any }
interface State {
  phase: string;
  seat: number;
  pawns: string[];
  tokens: number[][];
  turn: number;
  first: number | null;
  roll: number;
  category: number;
  needed: number;
  origin: string;
  rivals: number[];
  scores: number[];
}
interface Precision { surname_alone: boolean; year_tolerance: number }
interface Agreed { open_answers: boolean; precision: Precision; minutes: number | null }
interface Table extends Agreed { players: { name: string; bot: boolean; accuracy: number; language?: string }[] }
interface NewMatch extends Agreed { names: string[]; bots: number; accuracy: number; languages?: string[] }

// games/match.py

interface Asked { card: Card; category: number; question: Question; luck: number; isOpen: boolean; said: string | null }
interface Step { actor: number; action: Action; before: State; after: State; asked: Asked | null; right: boolean | null }
type Judge = (asked: Asked) => { right: boolean; reason: string } | null;

// games/view.py

interface MatchEvent { kind: string; seat: number; text: string }
interface PlayerView { name: string; bot: boolean; color: string; space: string | null; place: string; tokens: number[]; language?: string }
interface Shown { card: number; category: number; text: string; variants: string[]; emphasis: Span[]; picture: string | null; language?: string }
interface QuestionView extends Shown { reader: number; answer: string | null; said: string | null; suggestion: string | null }
interface Answered extends Shown {
  seat: number;
  right: boolean;
  correct: number;
  chosen: number | null;
  explanation: string | null;
  credit: string | null;
  cell: string;
}
interface Offer extends Action { label: string; detail: string | null; suggested: boolean; category: number | null }
interface View {
  step: number;
  phase: string;
  round: number;
  seat: number;
  actor: number;
  bot_to_act: boolean;
  players: PlayerView[];
  die: number | null;
  die_label: string | null;
  die_is_in_use: boolean;
  rivals: number[];
  goal: string;
  prompt: string;
  final_card: number | null;
  question: QuestionView | null;
  last_answered: Answered | null;
  offers: Offer[];
  events: MatchEvent[];
  news: MatchEvent[];
  can_undo: boolean;
  can_replace: boolean;
  seconds_left: number | null;
  winner: number | null;
  missed: Answered[];
  notices?: string[];
  /** On a page with several editions, the one that this view is in. */
  language?: string;
}

// The views

type Child = Node | string | number | boolean | null | undefined | Child[];
interface Scene { element: HTMLElement; open?(): void; close?(): void }

/** What runs a match for the views: the studio's server, or the page's own engine. */
interface Host {
  /** Each resolves to the next view, or to null if the match has been left elsewhere. */
  act(action: Action, step: number): Promise<View | null>;
  letBotAct(step: number): Promise<View | null>;
  undo(step: number): Promise<View | null>;
  leave(): Promise<void>;
  /** Calls back when something else has changed the match. Returns what stops it. */
  watch(changed: (view: View | null) => void, notify: (notice: string) => void): () => void;
  /** Seconds that a bot takes over a step, if not the usual. */
  pause?: number;
  showsCells?: boolean;
}
