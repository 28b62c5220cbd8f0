// Cards: every card has an empty place in the list, and only those in sight are drawn.

import { get, latest, post } from "../api.js";
import { field, fill, h, notice, plural, restyle, select } from "../dom.js";
import { drawCard, finding } from "./card.js";

const SEVERITIES = ["error", "warning", "hint"];

export function cards(deck) {
  const search = h("input", { type: "search", name: "search", placeholder: "A word, or a card's number" });
  const [category, kind] = [select("category", []), select("finding", [])];
  const [count, general, list] = [h("p.quiet", { role: "status" }), h("div.general"), h("div.list")];
  const filters = () => ({ search: search.value, category: category.value, finding: kind.value });
  const places = new Map();
  const inSight = new Set();

  const drawInSight = latest(
    () => post("cards/details", { ...filters(), numbers: [...inSight].map(Number) }),
    (all) => {
      const isSearch = Object.values(filters()).some(Boolean);
      for (const [number, details] of Object.entries(all)) {
        if (places.has(number)) drawCard(places.get(number), number, details, deck, isSearch);
      }
    });

  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      inSight[isIntersecting ? "add" : "delete"](target.dataset.card);
    }
    if (entries.some((entry) => entry.isIntersecting)) drawInSight();
  }, { rootMargin: "900px" });

  function arrange(numbers) {
    const wanted = new Set(numbers);
    for (const [number, place] of places) {
      if (wanted.has(number)) continue;
      watcher.unobserve(place);
      place.remove();
      places.delete(number);
      inSight.delete(number);
    }
    // What stays is not touched, so that the page keeps its place.
    let next = list.firstChild;
    for (const number of numbers) {
      if (!places.has(number)) {
        places.set(number, h("article.card", { "data-card": number }));
        watcher.observe(places.get(number));
      }
      if (places.get(number) === next) next = next.nextSibling;
      else list.insertBefore(places.get(number), next);
    }
  }

  const load = latest(() => get("cards", filters()), (listing) => {
    restyle(list, { "--shape": deck.card_size.join("/") });
    offer(category, [["", "All categories"], ...deck.categories.map((each) => [each.id, each.name])]);
    offer(kind, findingChoices(deck, listing.codes));
    arrange(listing.numbers);
    const shown = listing.numbers.length;
    fill(count, shown < deck.cards && `${shown} of `, plural(deck.cards, "card"));
    fill(general,
      h("details", { open: general.firstChild?.open }, h("summary", null, "How the file was read"),
        [`The ${deck.game}.`, ...listing.notes].map((note) => h("p", null, note))),
      h("ul.findings", null, listing.loose.map(finding)),
      listing.loose_count > listing.loose.length && h("p", null, `… and ${listing.loose_count - listing.loose.length} more.`),
      !shown && !listing.loose_count && notice("magnifying-glass", "No card matches"));
    return drawInSight();
  });

  const refilter = () => load().then(() => scrollTo(0, 0));
  const bar = h("form.filters", { role: "search", oninput: refilter, onsubmit: (event) => event.preventDefault() },
    field("Search", search), field("Category", category), field("Findings", kind), count);
  load();
  return {
    element: h("section.cards", null, bar, general, list),
    update: (changed) => ((deck = changed), load()),
    key: (key) => key === "/" && (search.focus(), true),
    close: () => watcher.disconnect(),
  };
}

function findingChoices(deck, codes) {
  return [["", "With or without"], ...SEVERITIES.flatMap((severity) => [
    [severity, `All ${severity}s (${deck.counts[severity]})`],
    ...codes.filter(([its]) => its === severity).map(([, code, count]) => [code, `\u2003${code} (${count})`]),
  ])];
}

/** The present choice stays, even when its last finding has just been mended. */
function offer(control, choices) {
  const { value } = control;
  if (value && !choices.some(([key]) => key === value)) choices.push([value, `${value} (0)`]);
  if (control.offered === String(choices)) return;
  control.offered = String(choices);
  fill(control, [...select("", choices, value).options]);
  control.value = value;
}
