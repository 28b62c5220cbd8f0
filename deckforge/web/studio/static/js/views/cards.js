// Cards: every card has an empty place in the list, and only those in sight are drawn.

/** @import { Deck, Finding, View } from "../types" */
import { get, latest, post } from "../api.js";
import { change } from "../deck.js";
import { button, capital, field, fill, h, icon, notice, offer, paragraphs, plural, refill, restyle, select } from "../dom.js";
import { editCard } from "../editor/editor.js";
import { link, readAddress, writeAddress } from "../place.js";
import { placeCard } from "./card.js";
import { dealAfresh } from "./deal.js";
import { mendAll, showFinding } from "./findings.js";
import { languageButtons } from "./languages.js";

/**
 * @typedef {{ numbers: string[], codes: [string, string, number][], mendable: Record<string, number>, slips: number,
 *   flags: number, spelling: boolean, loose: Finding[], loose_count: number, notes: string[] }} Listing
 */

/** @param {Deck} deck @returns {View} */
export function cards(deck) {
  const { card: firstCard, category_at: pointedAt, ...asked } = readAddress().values;
  const filters = { search: asked.search ?? "", category: asked.category ?? "", finding: asked.finding ?? "" };
  const search = h("input", { type: "search", name: "search", value: filters.search, placeholder: "Word, cell or card" });
  const [category, kind] = [select("category", []), select("finding", [])];
  const [count, mending, general, list] = [h("p.quiet", { role: "status" }), h("span"), h("div.general"), h("div.list")];
  /** @type {Map<string, { element: HTMLElement, draw?: ReturnType<typeof placeCard> }>} */
  const places = new Map();
  /** @type {Set<string>} */
  const inSight = new Set();
  /** @type {string | undefined} the card to bring to the top once the list has it */
  let wanted = firstCard;
  let isClosed = false;

  const drawInSight = latest(() => post("cards/details", { ...filters, numbers: [...inSight].map(Number) }), (all) => {
    const isFiltered = Object.values(filters).some(Boolean);
    keepingPlace(() => {
      for (const [number, card] of Object.entries(all)) {
        const place = places.get(number);
        if (place) (place.draw ??= placeCard(place.element, number))(card, deck, isFiltered, number === firstCard ? pointedAt : undefined);
      }
    });
  });

  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inSight[isIntersecting ? "add" : "delete"](target.getAttribute("data-card") ?? "");
    if (entries.some((entry) => entry.isIntersecting)) drawInSight();
  }, { rootMargin: "900px" });

  /** The first card that shows below the header, unless the page is at its top. */
  function findTopCard() {
    const all = /** @type {HTMLCollectionOf<HTMLElement>} */ (list.children);
    const edge = Math.max(0, bar.getBoundingClientRect().bottom) + 40;
    let [low, high] = [0, all.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (all[middle].getBoundingClientRect().bottom > edge) high = middle;
      else low = middle + 1;
    }
    return scrollY > 0 ? all[low] : undefined;
  }

  /** The card at the top stays where it is. If it goes, the next takes its place. @param {() => void} redraw */
  function keepingPlace(redraw) {
    const top = findTopCard();
    const y = top?.getBoundingClientRect().top ?? 0;
    redraw();
    if (!top || isClosed) return;
    const isLater = (/** @type {Element} */ each) => Number(each.getAttribute("data-card")) > Number(top.dataset.card);
    const heir = top.isConnected ? top : [...list.children].find(isLater);
    const moved = heir ? heir.getBoundingClientRect().top - y : 0;
    if (Math.abs(moved) >= 1) scrollBy(0, moved);
  }

  /** @param {string[]} numbers */
  function arrange(numbers) {
    const kept = new Set(numbers);
    for (const [number, { element }] of places) {
      if (kept.has(number)) continue;
      watcher.unobserve(element);
      element.remove();
      places.delete(number);
      inSight.delete(number);
    }
    let next = list.firstChild;
    for (const number of numbers) {
      let place = places.get(number);
      if (!place) {
        places.set(number, (place = { element: h("article.card", { "data-card": number }) }));
        watcher.observe(place.element);
      }
      if (place.element === next) next = next.nextSibling;
      else list.insertBefore(place.element, next);
    }
  }

  /** @param {Listing} listing */
  function showGeneral({ numbers, mendable, slips, loose, loose_count, notes, spelling }) {
    refill(spellingSwitch, spelling, () => button("", {
      onclick: () => change(deck, "edit/spelling", { on: !spelling }, spelling ? "Spelling is not checked." : "Likely misspellings will be among the hints."),
    }, icon("spell-check"), spelling ? "Stop checking the spelling" : "Check the spelling"));
    const code = filters.finding in mendable ? filters.finding : "";
    fill(count, numbers.length < deck.cards && `${numbers.length} of `, plural(deck.cards, "card"));
    refill(mending, [code, slips], () => (code || slips > 0) &&
      button("", { onclick: () => mendAll(deck, code) }, icon("wand-magic-sparkles"), code ? "Mend all of this kind" : `Mend ${plural(slips, "slip")}`));
    refill(reading, [deck.game, notes], () => paragraphs([`The ${deck.game}.`, ...notes]));
    refill(general, [loose, loose_count, numbers.length], () => [
      h("ul.findings", null, loose.map(showFinding)),
      loose_count > loose.length && h("p", null, `… and ${loose_count - loose.length} more.`),
      !numbers.length && !loose_count && notice("magnifying-glass", "No card matches", h("a", { href: link("cards") }, "Show all cards")),
    ]);
  }

  const load = latest(() => get("cards", filters), (/** @type {Listing} */ listing) => {
    if (isClosed) return undefined;
    restyle(list, { "--shape": deck.card_size.join("/") });
    offer(category, [["", "All categories"], ...deck.categories.map((each) => [each.id, each.name])], filters.category);
    offer(kind, listKinds(deck, listing, filters.finding), filters.finding);
    keepingPlace(() => {
      arrange(listing.numbers);
      showGeneral(listing);
    });
    if (wanted && wanted !== listing.numbers[0]) places.get(wanted)?.element.scrollIntoView();
    wanted = undefined;
    return inSight.size && drawInSight();
  });

  function noteAddress() {
    if (!wanted && !isClosed) writeAddress("cards", { ...filters, card: findTopCard()?.dataset.card });
  }

  let scrolling = 0;
  function onscroll() {
    clearTimeout(scrolling);
    scrolling = setTimeout(noteAddress, 120);
  }

  function refilter() {
    Object.assign(filters, { search: search.value, category: category.value, finding: kind.value });
    scrollTo(0, 0);
    noteAddress();
    load();
  }

  const bar = h("form.filters", { role: "search", oninput: refilter, onsubmit: (event) => event.preventDefault() },
    field("Search", search), field("Category", category), field("Findings", kind),
    button("primary", { onclick: () => editCard(deck, deck.next_card) }, icon("plus"), "Add a card"));
  const [reading, spellingSwitch] = [h("div.reading"), h("span")];
  const more = h("details.more", null, h("summary", null, "More"),
    h("div.panel", null,
      h("div.row", null,
        h("a.button", { href: link("deal", { into: 1 }) }, icon("file-import"), "Add questions from files"),
        button("", { onclick: dealAfresh }, icon("shuffle"), "Deal afresh into a new deck"), spellingSwitch, languageButtons()),
      h("h3", null, "How the file was read"), reading));
  addEventListener("scroll", onscroll);
  list.addEventListener("click", noteAddress);
  load();
  return {
    element: h("section.cards", null, bar,
      h("div.summary", null, count, h("p.quiet.tip", null, "Click a question to edit it."), mending, more), general, list),
    update(changed) {
      deck = changed;
      if (!deck.categories.some((each) => each.id === filters.category)) filters.category = "";
      return load();
    },
    key: (key) => key === "/" && (search.focus(), true),
    close() {
      isClosed = true;
      watcher.disconnect();
      removeEventListener("scroll", onscroll);
    },
  };
}

/** The present choice stays, even when its last finding has just been mended. @param {Deck} deck @param {Listing} listing @param {string} chosen */
function listKinds(deck, { codes, flags }, chosen) {
  const kinds = [["", "With or without"], ...Object.entries(deck.counts).flatMap(([severity, total]) => [
    [severity, `All ${severity}s (${total})`],
    ...codes.filter(([its]) => its === severity).map(([, code, count]) => [code, `\u2003${capital(code)} (${count})`]),
  ]), ["flag", `Flags (${flags})`]];
  return kinds.some(([key]) => key === chosen) ? kinds : [...kinds, [chosen, `${capital(chosen)} (0)`]];
}
