const form = document.getElementById("filters");
const nothing = document.getElementById("nothing");
const { code, category, words } = form.elements;
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const groups = [...document.querySelectorAll(".group")].map((group) => ({
  group,
  rows: [...group.querySelectorAll("li")].map((row) => ({ row, text: plain(row.textContent) })),
}));

function filter() {
  const kinds = [...form.querySelectorAll("input:checked")].map((box) => box.value);
  const sought = plain(words.value.trim());
  for (const { group, rows } of groups) {
    let shown = 0;
    for (const { row, text } of rows) {
      const inCategory = !category.value || row.dataset.category === category.value;
      row.hidden = !(inCategory && text.includes(sought));
      shown += !row.hidden;
    }
    // Choosing a finding by name shows it even while its kind is switched off.
    const wanted = code.value ? group.dataset.code === code.value : kinds.includes(group.dataset.kind);
    group.hidden = !(wanted && shown);
    group.querySelector(".count").textContent =
      shown === rows.length ? shown : `${shown} of ${rows.length}`;
  }
  nothing.hidden = groups.some(({ group }) => !group.hidden);
  nothing.textContent = groups.length ? "No findings match these filters." : "Nothing to mend.";
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
filter();
