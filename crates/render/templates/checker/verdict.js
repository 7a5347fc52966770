// Shows what a check has found: the points, the one thing to fix first, and then each part.
/* global openBoard, sum */
/* exported showVerdict, element */

const MOST_LISTED = 5;

/** Its children are elements or text, so that nothing a bot says can become markup. */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

/** A name between backticks keeps its letter case. */
const sentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}${/[.!?]$/.test(clause) ? "" : "."}`.replaceAll("`", "");
const pointsInWords = (points) => String(Number(points.toFixed(2)));
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Only a whole or an empty share prints as 100% or 0%. */
const percent = (share) => `${(share % 1 === 0 ? 100 * share : Math.min(99.9, Math.max(0.1, 100 * share))).toFixed(1)}%`;

function linkToLine(line) {
  const button = element("button", "", `line ${line.number} of ${line.file}`);
  button.dataset.line = JSON.stringify(line);
  return button;
}

function faultInFull(lead, { detail, hint, line, stderr }) {
  return element(
    "div",
    "",
    element("p", "", sentence(`${lead}${detail}`)),
    line && element("p", "", "That is in ", linkToLine(line), line.code ? ": " : ".", line.code && element("code", "", line.code)),
    hint && element("p", "", sentence(hint)),
    stderr && element("details", "", element("summary", "", "The whole error"), element("pre", "", stderr)),
  );
}

function faultGroup({ fault, positions }) {
  const others = positions.length > 1 ? ` and ${counted(positions.length - 1, "other position")}` : "";
  return faultInFull(`at ${positions[0].label}${others}, your bot forfeits: `, fault);
}

/** A mistake has the moves that were `expected` if the bot is to agree with another. */
function mistake(part, hints, { position, move, expected }) {
  const inWords = ([heap, take]) => `${take}${part.heapNames.length > 1 ? ` from ${part.heapNames[heap]} (heap ${heap})` : ""}`;
  if (expected) return `At ${position.label} it takes ${inWords(move)}, but ${part.otherBot} ${hints === "all" ? `takes ${inWords(expected[0])}` : "plays otherwise"}.`;
  const wins = hints === "all" ? ` Taking ${inWords(position.winning[0])} wins.` : "";
  return `At ${position.label} it could win, but takes ${inWords(move)} and can then be beaten.${wins}`;
}

const flawOf = (part) => (part.measure === "agreement" ? `It plays otherwise than ${part.otherBot}` : "It throws a win away");

/** The one thing to fix in a part, or null. */
function firstAdvice({ sampler, scored }, hints) {
  if (sampler.asker.refusal) return faultInFull("your bot cannot play: ", sampler.asker.refusal);
  if (scored.faultGroups.length > 0) return faultGroup(scored.faultGroups[0]);
  if (scored.mistakes.length === 0) return null;
  const none = `${flawOf(sampler.part)} at ${counted(scored.mistakes.length, "position")}. Play against it below, to find out where.`;
  return element("p", "", hints === "none" ? none : mistake(sampler.part, hints, scored.mistakes[0]));
}

/** The data of a board on which the reader meets the bot's answers. */
function boardData({ part, answers }) {
  const positions = part.positions.map((position, rank) => ({
    ...position,
    answers: answers[rank].flatMap(({ move }) => (move ? [[move[0], move[1], move[1], 1]] : [])),
    total: answers[rank].length,
    forfeit: "It forfeits: it gives no legal move here.",
  }));
  return { heapNames: part.heapNames, wonEnds: part.wonEnds, opening: positions.at(-1).numbers, positions };
}

function board(sampler, hints) {
  const section = document.querySelector("#board").content.firstElementChild.cloneNode(true);
  section.querySelector("[data-hint]").hidden = hints !== "all";
  openBoard(section, boardData(sampler));
  return section;
}

function scoreInWords({ share, halves: { games, moves } }) {
  return (
    `Its score is ${percent(share)}, the mean of two halves. It wins ${percent(games)} of its games against a perfect player, in the ` +
    `winning seat. Its moves are ${percent(moves)} of the way from random play to perfect play.`
  );
}

function partInFull({ sampler, scored }, hints, isFirstToFix) {
  const { part, answers } = sampler;
  const { refusal } = sampler.asker;
  const heading = element("h3", "normal", `${part.name}: ${pointsInWords(scored.points)} of ${pointsInWords(part.points)} points`);
  if (refusal) return element("section", "", heading, isFirstToFix ? "It cannot play." : faultInFull("it cannot play: ", refusal));
  const remarks = [
    part.measure === "score" && scoreInWords(scored),
    part.measure === "win_rate" && `It wins ${percent(scored.share)} of its games against ${part.otherBot}, when it moves first in half of them.`,
    part.measure === "agreement"
      ? `It makes a move that ${part.otherBot} makes at ${percent(scored.share)} of the positions.`
      : `Its accuracy is ${percent(scored.accuracy)}: how often it makes a winning move, at the positions where there is one.`,
    part.fullAt < 1 && `It needs ${percent(part.fullAt)} for all the points.`,
    sampler.isSampled && "Its moves vary, so these figures are estimates from a sample of them.",
    scored.isAlwaysBeaten && `An opponent who knows your bot wins every game${sampler.isSampled ? ", or very nearly" : ""}.`,
    sampler.asker.isCutOff && `It hung or crashed so often that the check stopped, after ${answers.filter((given) => given.length > 0).length} of ${part.positions.length} positions.`,
    scored.penalty > 0 && `It loses ${pointsInWords(scored.penalty)} points for forfeits where no move wins: it must make a legal move there too.`,
    ...sampler.asker.notes.map((note) => `Note: ${note.replaceAll("`", "")}.`),
  ];
  const listed = hints === "none" ? [] : scored.mistakes.slice(0, MOST_LISTED);
  const faults = scored.faultGroups.slice(Number(isFirstToFix), MOST_LISTED);
  return element(
    "section",
    "",
    heading,
    ...remarks.map((remark) => remark && element("p", "", remark)),
    faults.length > 0 && element("ul", "", ...faults.map((group) => element("li", "", faultGroup(group)))),
    listed.length > 0 && element("p", "", `${flawOf(part)} at ${counted(scored.mistakes.length, "position")}. The smallest:`),
    listed.length > 0 && element("ul", "", ...listed.map((each) => element("li", "", mistake(part, hints, each)))),
    listed.length > 0 && part.measure !== "agreement" && part.theory && element("p", "", part.theory),
    !sampler.asker.isCutOff && board(sampler, hints),
  );
}

const faultsOf = ({ sampler, scored }) => [sampler.asker.refusal, ...scored.faultGroups.map((group) => group.fault)].filter(Boolean);

/** Why the page gives no total. */
function obstacles(parts, lacking) {
  const slowness = parts.map(({ sampler: { asker, part } }) => {
    const { took, position } = asker.slowest;
    const seconds = (ms) => `${(ms / 1000).toFixed(2)} seconds`;
    const advice = "The machine that grades it may be faster or slower than this browser, so make your bot quicker.";
    if (took > part.hello.move_time_ms) return `At ${position.label} your bot took ${seconds(took)}, which is over the limit of ${part.moveTime}. ${advice}`;
    return asker.spent > part.timeBudgetMs && `All its answers in ${part.name} took ${seconds(asker.spent)}, which is over the limit. ${advice}`;
  });
  return [
    lacking.length > 0 &&
      `Your bot needs what this page does not have: ${lacking.join(", ")}. If that is no slip of yours, ask your teacher whether it is there when bots are graded. Here is how it did without.`,
    parts.some(({ sampler }) => sampler.asker.hasBrokenBrowser) && "The browser has stopped your bot.",
    slowness.find(Boolean),
  ].filter(Boolean);
}

/** Why the real grading may give other points than the total. */
function doubts(parts, differing) {
  const anyFault = (test) => parts.flatMap(faultsOf).some(test);
  return [
    parts.some(({ sampler }) => sampler.asker.lacksFunction) && "If your bot is a whole program that speaks the line protocol, this page cannot run it, and the real grading may give other points.",
    anyFault((fault) => /RecursionError|call stack|much recursion/.test(fault.detail)) && "Your bot's calls go too deep. The machine that grades it may allow another depth, and give other points.",
    differing.length > 0 &&
      parts.some(({ scored }) => scored.mistakes.length > 0) &&
      `If your bot's moves depend on ${differing.join(" or ")}, which is another in a browser, the real grading may give other points.`,
    anyFault((fault) => fault.kind === "timeout") && "Your bot is in an endless loop, or is slow. A slow one may get other points on the machine that grades it.",
    parts.some(({ sampler }) => !sampler.isRepeatable) &&
      "Your bot gives different answers to the same question. If that comes from the clock or from randomness of its own, the real grading may give other points.",
  ].filter(Boolean);
}

/**
 * `parts` each have a `sampler` and what it `scored`. `lacking` names what the bot wanted and the page has not, and
 * `differing` what it used that works otherwise here. Returns the `outcome` in words, and the `line` to fix.
 */
function showVerdict(target, parts, { lacking, differing }, { hints, hiddenPoints }) {
  const points = sum(parts, ({ scored }) => scored.points);
  const most = sum(parts, ({ sampler }) => sampler.part.points);
  const reasons = obstacles(parts, lacking);
  const hidden = hiddenPoints > 0 ? `, not counting ${pointsInWords(hiddenPoints)} in hidden parts` : "";
  const outcome = element("p", "outcome", reasons.length > 0 ? "This page cannot tell your points" : `${pointsInWords(points)} of ${pointsInWords(most)} points${hidden}`);
  if (reasons.length === 0) outcome.dataset.points = points;

  const toFix = parts.find((part) => firstAdvice(part, hints) && part.scored.points < part.sampler.part.points);
  const place = parts.length > 1 ? `, in ${toFix?.sampler.part.name}` : "";
  const isFlawless = parts.every((part) => !firstAdvice(part, hints));
  target.replaceChildren(
    outcome,
    ...[...reasons, ...doubts(parts, differing)].map((doubt) => element("p", "doubt", doubt)),
    toFix ? element("div", "first", element("h3", "minor", `Fix this first${place}`), firstAdvice(toFix, hints)) : element("p", "", isFlawless && "Your bot makes no mistake."),
    ...parts.map((part) => partInFull(part, hints, part === toFix)),
  );
  return { outcome: outcome.textContent, line: parts.flatMap(faultsOf).find((fault) => fault.line)?.line };
}
