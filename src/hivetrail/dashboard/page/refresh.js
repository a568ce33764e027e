// Keeps an open dashboard current. It leaves the reader's place, sorting and focus as they were.
"use strict";

const POLL_MS = Number(document.querySelector("main").dataset.poll);
const CONTROLS = "a, button, summary, input, [tabindex]";

function isReaderBusy() {
  const isTyping = document.activeElement.matches("input, select");
  return document.hidden || isTyping || !getSelection().isCollapsed || !document.getElementById("loading").hidden;
}

function carryOver(old, fresh) {
  for (const card of old.querySelectorAll("[data-card]")) {
    const twins = (root) => [...root.querySelectorAll(`[data-card="${card.dataset.card}"]`)];
    const twin = twins(fresh)[twins(old).indexOf(card)];
    if (!twin) continue;
    if (card.querySelector(".more[aria-expanded=true]")) twin.querySelector(".more[aria-expanded=false]")?.click();
    if (card.querySelector("details[open]")) twin.querySelector("details")?.toggleAttribute("open", true);
    const sorted = card.querySelector("[aria-sort]");
    const header = sorted && twin.querySelectorAll("thead th")[sorted.cellIndex];
    for (const _ of [1, 2]) if (header && header.ariaSort !== sorted.ariaSort) header.click();
  }
}

async function refresh(old) {
  const answer = await fetch(location.href);
  if (!answer.ok) return; // as while Hive is building
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (isReaderBusy()) return;
  const [fresh, top] = [page.querySelector("main"), scrollY];
  const focused = [...old.querySelectorAll(CONTROLS)].indexOf(document.activeElement);
  for (const part of ["#data", ".period"]) document.querySelector(part).textContent = page.querySelector(part).textContent;
  old.replaceWith(fresh);
  dispatchEvent(new Event("refreshed"));
  carryOver(old, fresh);
  fresh.querySelectorAll(CONTROLS)[focused]?.focus({ preventScroll: true });
  scrollTo({ top, behavior: "instant" });
}

async function poll() {
  try {
    if (isReaderBusy()) return;
    const main = document.querySelector("main");
    const now = await (await fetch(main.dataset.pollAt)).json();
    const shown = JSON.parse(main.dataset.edition);
    if (now.build !== shown.build || (now.minute !== shown.minute && document.getElementById("now"))) await refresh(main);
  } catch {
    // The server has stopped, and the page stays as it is.
  } finally {
    setTimeout(poll, POLL_MS);
  }
}

setTimeout(poll, POLL_MS);
