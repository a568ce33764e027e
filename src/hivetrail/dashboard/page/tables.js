// Sorting, searching and folding of tables, and the definitions that show on hover, focus or tap.
// Text from the logs is only ever read and written through textContent.
"use strict";

const FOLDED_ROWS = 8;

function compareCells(a, b) {
  if (a.dataset.value === undefined) {
    return a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
  }
  const number = (cell) => (cell.dataset.value === "" ? -Number.MAX_VALUE : Number(cell.dataset.value));
  return number(a) - number(b);
}

function enliven(card) {
  const body = card.querySelector("tbody");
  const search = card.querySelector("input.local") ?? document.createElement("input");
  const more = card.querySelector(".more");
  const noMatch = card.querySelector(".no-match");
  const headers = [...card.querySelectorAll("thead th")];
  const canFold = more && body.rows.length > FOLDED_ROWS + 2 && !["funnel", "lines", "journey", "heat"].includes(card.dataset.card);
  let isOpen = !canFold;

  function refresh() {
    const wanted = search.value.trim().toLowerCase();
    [...body.rows].forEach((row, index) => {
      const labels = [...row.querySelectorAll("bdi")].map((label) => label.textContent.toLowerCase());
      row.hidden = !labels.some((label) => label.includes(wanted));
      row.classList.toggle("folded", !wanted && !isOpen && index >= FOLDED_ROWS);
    });
    if (noMatch) noMatch.hidden = !wanted || [...body.rows].some((row) => !row.hidden);
    if (!more) return;
    more.hidden = !canFold || Boolean(wanted);
    more.setAttribute("aria-expanded", isOpen);
    more.textContent = isOpen ? more.dataset.fewer : more.dataset.more;
  }

  function sortBy(header, column) {
    const usual = header.classList.contains("number") ? "descending" : "ascending";
    const opposite = usual === "descending" ? "ascending" : "descending";
    const order = header.getAttribute("aria-sort") === usual ? opposite : usual;
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", order);
    const sign = order === "ascending" ? 1 : -1;
    const isRest = (row) => row.classList.contains("rest");
    const rows = [...body.rows].sort(
      (a, b) => isRest(a) - isRest(b) || sign * compareCells(a.cells[column], b.cells[column]),
    );
    body.append(...rows);
    refresh();
  }

  headers.forEach((header, column) => header.addEventListener("click", () => sortBy(header, column)));
  search.hidden = body.rows.length < 2;
  search.addEventListener("input", refresh);
  more?.addEventListener("click", () => {
    isOpen = !isOpen;
    refresh();
    if (!isOpen) more.scrollIntoView({ block: "center" });
  });
  for (const row of body.rows) {
    [...row.cells].forEach((cell, column) => cell.textContent && (cell.dataset.name = headers[column].textContent));
  }
  refresh();
}

function explain(event) {
  const tip = document.getElementById("tip");
  const term = event.target.closest?.("[data-tip]");
  tip.hidden = !term;
  if (!term) return;
  tip.textContent = term.dataset.tip;
  term.setAttribute("aria-describedby", "tip");
  const box = term.getBoundingClientRect();
  tip.style.left = "0";
  tip.style.left = `${Math.max(8, Math.min(box.left, innerWidth - tip.offsetWidth - 8))}px`;
  const above = box.top - tip.offsetHeight - 6;
  tip.style.top = `${above > 0 ? above : box.bottom + 6}px`;
}

function enlivenAll() {
  document.querySelectorAll("[data-card]:has(tbody)").forEach(enliven);
}

enlivenAll();
addEventListener("refreshed", enlivenAll);
for (const kind of ["mouseover", "focusin", "click"]) document.addEventListener(kind, explain);
// Focusing a term may scroll the page, and its definition should follow it there.
document.addEventListener("scroll", () => explain({ target: document.querySelector("[data-tip]:is(:hover, :focus-visible)") ?? document }), true);
document.addEventListener("keydown", (event) => event.key === "Escape" && explain({ target: document }));

// On Hive the next page may take a while.
const loading = document.getElementById("loading");
if (loading) {
  addEventListener("click", (event) => (loading.hidden &&= !event.target.closest("a:not([download])") || event.ctrlKey || event.metaKey));
  addEventListener("submit", () => (loading.hidden = false));
  addEventListener("pageshow", () => (loading.hidden = true));
}
