// Runs what the user asks for one thing at a time, so that answers cannot overtake each other.

import { Abandoned, Refusal, abandonRequests } from "./api.js";
import { byId } from "./dom.js";
import { say } from "./words.js";

/** @typedef {() => unknown} Action  It may return a promise. */

const PATIENCE_MS = 3000; // after this the page says that it waits, and a new action goes first

const NOTICE_MS = { news: 4000, fault: 10000 };
const FADE_MS = 400;

let queue = Promise.resolve();
let waiting = 0;
let usersWaiting = 0;
let overdue = false;
let unanswered = false; // the notice says that the server does not answer
/** @type {{refresh: Action, draw: () => void}} */
let stages;
/** @type {number | undefined} */
let timer;

/**
 * `refresh` follows every action, even a refused one, and `draw` follows that.
 * @param {typeof stages} given
 */
export function aroundActions(given) {
  stages = given;
}

/**
 * Shows a notice, which fades.
 * @param {string} text
 * @param {"news" | "fault"} kind
 */
export function notify(text, kind = "news") {
  const notice = byId("notice");
  unanswered = text === say.unreachable;
  notice.textContent = text;
  notice.className = kind;
  for (const fading of notice.getAnimations()) fading.cancel();
  if (!text || unanswered) return;
  notice.animate({ opacity: 0, visibility: "hidden" },
    { delay: NOTICE_MS[kind], duration: FADE_MS, fill: "forwards" });
}

/** Takes back the notice that the server does not answer, and returns whether there was one. */
export function serverAnswers() {
  if (!unanswered) return false;
  notify("");
  return true;
}

/** @param {boolean} late */
function setOverdue(late) {
  overdue = late;
  byId("waiting").textContent = late ? say.waiting : "";
}

/**
 * Returns false if the user gave up on it.
 * @param {Action} action
 */
async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error instanceof Abandoned) return false;
    if (!(error instanceof Refusal)) throw error;
    notify(error.message ? say.refused(error.message) : say.unreachable, "fault");
  }
  return true;
}

/** @param {Action} action */
async function run(action) {
  clearTimeout(timer);
  const patience = setTimeout(() => {
    if (usersWaiting > 0) return abandonRequests();
    setOverdue(true);
    stages.draw();
  }, PATIENCE_MS);
  try {
    if (await attempt(action)) await attempt(stages.refresh);
  } finally {
    clearTimeout(patience);
    setOverdue(false);
  }
  stages.draw();
}

/** @param {Action} action */
function enqueue(action) {
  waiting++;
  byId("main").ariaBusy = "true";
  queue = queue.then(() => run(action)).catch(reportError).finally(() => {
    byId("main").ariaBusy = String(--waiting > 0);
  });
}

/** @param {Action} action one that the user asks for */
export function act(action) {
  clearTimeout(timer);
  if (overdue) abandonRequests();
  usersWaiting++;
  enqueue(() => {
    usersWaiting--;
    notify("");
    return action();
  });
}

/**
 * Acts after a pause, unless anything else is done first.
 * @param {number} milliseconds
 * @param {Action} action
 */
export function actLater(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    // Drawing replaces the buttons, which would lose a click on one that is being pressed.
    if (document.querySelector("button:active")) actLater(milliseconds, action);
    else enqueue(action);
  }, milliseconds);
}

/** Draws the page again, for news that no action has brought. */
export const drawSoon = () => actLater(0, () => {});

/** @type {(action: Action) => () => void} */
export const acting = (action) => () => act(action);

/**
 * For a button that gives way to another when pressed, which a double click would press too.
 * @type {(action: Action) => (event: Event) => void}
 */
export const actingOnce = (action) => (event) => {
  if (!(event instanceof UIEvent && event.detail > 1)) act(action);
};
