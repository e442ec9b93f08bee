// Dice to watch: one's own from the tap on, everybody's on the table screen, and the big moments.
// The stage takes no tap and no focus, and a screen reader hears the log instead.

import { play } from "./device.js";
import { BLOWS, textOf } from "../live/news.js";
import { page } from "../lib/page.js";

const SHOWN_MS = page.table ? 4500 : 1500;
const MOMENT_MS = page.table ? 5500 : 2200;
// No notice repeats a fallout or a wound, so its card stays until it can have been read.
const BLOW_MS = 5500;
const MOST_CARDS = page.table ? 3 : 2;
const MOST_DICE = 10;
// More rolls than this at once are a page catching up.
const MOST_AT_ONCE = 8;

// Each moment, by what marks it in a step. The gravest comes first.
const MOMENTS = {
  ...BLOWS,
  critical_failure: ".outcome.critical_failure",
  critical_success: ".outcome.critical_success",
};

const stage = document.getElementById("stage");
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
// For each request that rolls, its card.
const tumbling = new WeakMap();
// The last steps by their number, for an answer that comes after its own entry.
const recent = new Map();
let arrived = [];

const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });
const die = (sides, face) => element("span", `die d${sides}`, face);
const cardOf = (seq) => stage.querySelector(`[data-seq="${seq}"]`);

function newCard() {
  const card = element("div", "throw");
  card.append(element("p", "caption"), element("p", "roll"), element("p", "verdict"));
  stage.append(card);
  // Opened anew, it lies above a dialog from which somebody rolls.
  if (document.querySelector("dialog[open]")) stage.togglePopover?.(false);
  stage.togglePopover?.(true);
  const landed = [...stage.querySelectorAll(".throw[data-seq]")];
  for (const old of landed.slice(0, Math.max(0, landed.length + 1 - MOST_CARDS))) old.remove();
  return card;
}

function keepFor(card, time) {
  clearTimeout(card.timer);
  card.timer = setTimeout(() => card.remove(), time);
}

function land(dice) {
  if (isCalm.matches) return;
  const turns = [{ rotate: "-200deg", scale: 0.7 }, { rotate: "12deg", scale: 1.2, offset: 0.7 }, { rotate: "0deg", scale: 1 }];
  dice.forEach((each, index) => each.animate(turns, { duration: 280 + Math.min(index, 5) * 50, easing: "ease-out" }));
}

function showDice(card, seq, dice) {
  const more = dice.length > MOST_DICE ? ["…"] : [];
  card.querySelector(".roll").replaceChildren(...dice.slice(0, MOST_DICE), ...more);
  if (!card.dataset.seq) land(dice);
  card.dataset.seq = seq;
  card.classList.remove("tumbling");
  keepFor(card, SHOWN_MS);
}

const momentOf = (step) => Object.keys(MOMENTS).find((name) => step.querySelector(MOMENTS[name]));

// The dice and what is added to them. Of several damage dice only the highest counts.
function workingsOf(step) {
  return [...step.querySelectorAll(".die, .die ~ .term")].flatMap((each) => {
    const copy = each.cloneNode(true);
    if (each.matches(".hit:has(.highest) > .die:not(.highest)")) copy.classList.add("dropped");
    // Two rolls side by side would read as one sum.
    const { says } = each.parentElement.dataset;
    return says ? [element("span", "says", says), copy] : copy;
  });
}

function showStep(card, step) {
  const moment = momentOf(step);
  showDice(card, step.dataset.seq, workingsOf(step));
  card.querySelector(".caption").textContent = textOf(step.querySelector(".step-body p") ?? step, ".roll, .tag");
  const verdict = step.querySelector(moment ? MOMENTS[moment] : ".outcome, .total");
  card.querySelector(".verdict").replaceChildren(verdict?.cloneNode(true) ?? "");
  if (!moment) return;
  card.dataset.moment = moment;
  keepFor(card, moment in BLOWS ? BLOW_MS : MOMENT_MS);
}

// The sides of the dice that a request is about to roll, as far as the page knows, or null.
function diceOf({ sourceElement: source, request: { body } }) {
  const pool = source.closest("[data-shows-odds], dialog")?.querySelector(".pool")?.textContent;
  const line = source.matches("#chat") && body.get("text").match(/^\s*[/!\\]\s*(?:gm\s*)?r(?:oll)?([^#=]*)/i)?.[1];
  if (!line && !source.querySelector("[name=faces]")) return null;
  const terms = [...(line || pool || body.getAll("amount").join(" ")).matchAll(/(\d*)[dw](\d+)/gi)];
  const sides = terms.flatMap(([, count, size]) => Array(Math.min(count || 1, MOST_DICE)).fill(size));
  return sides.length ? sides.slice(0, MOST_DICE) : line ? null : [10];
}

function startThrow(ctx) {
  const sides = ctx.request.method === "POST" && diceOf(ctx);
  if (!sides) return;
  const card = newCard();
  // They stay blank until the server has rolled.
  card.classList.add("tumbling");
  card.querySelector(".roll").append(...sides.map((each) => die(each)));
  tumbling.set(ctx, card);
  play("dice", "dice");
}

function endThrow(ctx) {
  const card = tumbling.get(ctx);
  if (!card) return;
  const { seq, rolled } = ctx.answer ?? {};
  if (!rolled?.length || cardOf(seq)) return card.remove();
  if (recent.has(seq)) showStep(card, recent.get(seq));
  else showDice(card, seq, rolled.map(({ sides, face }) => die(sides, face)));
}

function watch(step) {
  const [seq, moment] = [Number(step.dataset.seq), momentOf(step)];
  recent.set(seq, step);
  if (recent.size > MOST_AT_ONCE) recent.delete(recent.keys().next().value);
  const own = cardOf(seq);
  if (own || moment || page.table) showStep(own ?? newCard(), step);
  // Dice land in one place only.
  if (!cardOf(seq)) land([...(document.getElementById(step.id)?.querySelectorAll("p.roll > .die") ?? [])]);
  if (moment || !(own || stage.querySelector(".tumbling"))) play("dice", moment ?? "dice");
}

if (stage) {
  htmx.registerExtension("stage", {
    htmx_before_request: (_element, { ctx }) => void startThrow(ctx),
    htmx_finally_request: (_element, { ctx }) => void endThrow(ctx),
  });
  // Whoever goes on has seen enough.
  addEventListener("pointerdown", () => stage.querySelectorAll(".throw[data-seq]").forEach((card) => card.remove()), true);
  document.addEventListener("zwielicht:news", ({ detail: { steps } }) => {
    arrived.push(...steps.filter((step) => !step.matches(".undone") && (step.querySelector(".die") || momentOf(step))));
  });
  document.addEventListener("zwielicht:updated", () => {
    if (arrived.length <= MOST_AT_ONCE) arrived.forEach(watch);
    arrived = [];
  });
}
