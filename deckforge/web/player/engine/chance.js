// games/chance.py, with Python's own generator, so that a seed means the same match in both.

const WORDS = 624;

/** The Mersenne Twister's state after Python's `Random(seed)`. @param {bigint} seed */
function seedState(seed) {
  const key = [];
  for (let rest = seed < 0n ? -seed : seed; rest || !key.length; rest >>= 32n) key.push(Number(rest & 0xffffffffn));
  const state = new Uint32Array(WORDS);
  const stir = (/** @type {number} */ at, /** @type {number} */ factor) =>
    Math.imul(state[at - 1] ^ (state[at - 1] >>> 30), factor);
  state[0] = 19650218;
  for (let at = 1; at < WORDS; at++) state[at] = stir(at, 1812433253) + at;
  const keyed = Math.max(WORDS, key.length);
  for (let turn = 0; turn < keyed + WORDS - 1; turn++) {
    const [at, part] = [1 + (turn % (WORDS - 1)), turn % key.length];
    if (turn < keyed) state[at] = (state[at] ^ stir(at, 1664525)) + key[part] + part;
    else state[at] = (state[at] ^ stir(at, 1566083941)) - at;
    if (at === WORDS - 1) state[0] = state[at];
  }
  state[0] = 0x80000000;
  return state;
}

export class Chance {
  /** @param {bigint} seed */
  constructor(seed) {
    this.state = seedState(seed);
    this.at = 0;
  }

  word() {
    const { state, at } = this;
    this.at = (at + 1) % WORDS;
    const joined = (state[at] & 0x80000000) | (state[this.at] & 0x7fffffff);
    let word = (state[at] = state[(at + 397) % WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0));
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }

  fraction() {
    return ((this.word() >>> 5) * 2 ** 26 + (this.word() >>> 6)) / 2 ** 53;
  }

  /** @template T @param {T[]} outcomes */
  pick(outcomes) {
    return outcomes[Math.floor(this.fraction() * outcomes.length)];
  }

  /** @template T @param {T[]} things */
  shuffle(things) {
    const keyed = things.map((thing) => ({ thing, key: this.fraction() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ thing }) => thing);
  }
}

export const range = (/** @type {number} */ length) => Array.from({ length }, (_, index) => index);

/** The cards, as indexes into the deck. It remembers which questions were asked. */
export class Pile {
  /** @param {number} size @param {number} categories @param {Chance} chance @param {boolean} cardsReturn */
  constructor(size, categories, chance, cardsReturn) {
    this.size = size;
    this.chance = chance;
    this.cardsReturn = cardsReturn;
    /** @type {Set<number>[]} */
    this.asked = range(categories).map(() => new Set());
    this.cards = chance.shuffle(range(size));
  }

  /** @param {number} category */
  draw(category) {
    const asked = this.asked[category];
    if (asked.size === this.size) asked.clear();
    const card = this.take((each) => !asked.has(each));
    asked.add(card);
    return card;
  }

  drawToPickFrom() {
    if (this.asked.every((asked) => asked.size === this.size)) this.asked.forEach((asked) => asked.clear());
    return this.take((card) => this.listUnasked(card).length > 0);
  }

  /** @param {number} card */
  listUnasked(card) {
    return range(this.asked.length).filter((category) => !this.asked[category].has(card));
  }

  /** @param {number} card @param {number} category */
  ask(card, category) {
    this.asked[category].add(card);
  }

  /** @param {(card: number) => boolean} isWanted */
  take(isWanted) {
    if (!this.cards.some(isWanted)) this.cards = this.chance.shuffle(range(this.size));
    const [card] = this.cards.splice(this.cards.findIndex(isWanted), 1);
    if (this.cardsReturn) this.cards.push(card);
    return card;
  }
}
