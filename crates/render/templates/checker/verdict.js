// Shows what a check has found: the points, the one thing to mend first, and then each part.
/* global openBoard */
/* exported showVerdict, element, sentence */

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

function faultInFull(lead, { detail, hint, student_hint: studentHint, line, stderr }) {
  const advice = studentHint ?? hint;
  return element(
    "div",
    "",
    element("p", "", sentence(`${lead}${detail}`)),
    line && element("p", "", `That is in line ${line.number} of ${line.file}${line.code ? ": " : "."}`, line.code && element("code", "", line.code)),
    advice && element("p", "", sentence(advice)),
    stderr && element("details", "", element("summary", "", "The whole error"), element("pre", "", stderr)),
  );
}

function faultGroup({ fault, positions }) {
  const others = positions.length > 1 ? ` and ${counted(positions.length - 1, "other position")}` : "";
  return faultInFull(`at ${positions[0].label}${others}, your bot forfeits: `, fault);
}

function mistake(part, hints, { position, move }) {
  const inWords = ([heap, take]) => `${take}${part.heapNames.length > 1 ? ` from ${part.heapNames[heap]} (heap ${heap})` : ""}`;
  const wins = hints === "all" ? ` Taking ${inWords(position.winning[0])} wins.` : "";
  return `At ${position.label} it could win, but takes ${inWords(move)} and can then be beaten.${wins}`;
}

/** The one thing to mend in a part, or null. */
function firstAdvice({ interview, scored }, hints) {
  if (interview.refusal) return faultInFull("your bot cannot play: ", interview.refusal);
  if (scored.faultGroups.length > 0) return faultGroup(scored.faultGroups[0]);
  if (scored.mistakes.length === 0) return null;
  const none = `It throws a win away at ${counted(scored.mistakes.length, "position")}. Play against it below, to find out where.`;
  return element("p", "", hints === "none" ? none : mistake(interview.part, hints, scored.mistakes[0]));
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

function board(interview, hints) {
  const section = document.querySelector("#board").content.firstElementChild.cloneNode(true);
  section.querySelector("[data-hint]").hidden = hints !== "all";
  openBoard(section, boardData(interview));
  return section;
}

function partInFull({ interview, scored }, hints, isFirstToMend) {
  const { part, answers, refusal } = interview;
  const heading = element("h3", "normal", `${part.name}: ${pointsInWords(scored.points)} of ${pointsInWords(part.points)} points`);
  if (refusal) return element("section", "", heading, isFirstToMend ? "It cannot play." : faultInFull("it cannot play: ", refusal));
  const remarks = [
    `Its score is ${percent(scored.share)}: how often it makes a winning move, at the positions where there is one.`,
    interview.isCutOff && `It hung or crashed so often that the check stopped, after ${answers.length} of ${part.positions.length} positions.`,
    scored.penalty > 0 && `It loses ${pointsInWords(scored.penalty)} points for forfeits where no move wins: it must make a legal move there too.`,
    ...interview.notes.map((note) => `Note: ${note.replaceAll("`", "")}.`),
  ];
  const listed = hints === "none" ? [] : scored.mistakes.slice(0, MOST_LISTED);
  const faults = scored.faultGroups.slice(Number(isFirstToMend), MOST_LISTED);
  return element(
    "section",
    "",
    heading,
    ...remarks.map((remark) => remark && element("p", "", remark)),
    faults.length > 0 && element("ul", "", ...faults.map((group) => element("li", "", faultGroup(group)))),
    listed.length > 0 && element("p", "", `It throws a win away at ${scored.mistakes.length} of ${scored.won} such positions. The smallest:`),
    listed.length > 0 && element("ul", "", ...listed.map((each) => element("li", "", mistake(part, hints, each)))),
    listed.length > 0 && part.theory && element("p", "", part.theory),
    !interview.isCutOff && board(interview, hints),
  );
}

/** Why the points of the real grading may be others. */
function doubts(parts, differing, timeBudgetMs) {
  const any = (test) => parts.some(({ interview, scored }) => test(interview, scored));
  const faultsOf = (interview, scored) => [interview.refusal, ...scored.faultGroups.map((group) => group.fault)].filter(Boolean);
  const isSlow = (interview, scored) =>
    interview.longest > interview.part.hello.move_time_ms ||
    interview.spent > timeBudgetMs ||
    faultsOf(interview, scored).some((fault) => fault.kind === "timeout");
  const goesTooDeep = (interview, scored) => faultsOf(interview, scored).some((fault) => /RecursionError|call stack|much recursion/.test(fault.detail));
  return [
    any(goesTooDeep) && "Your bot's calls go too deep. The machine that grades it may allow another depth, and give other points.",
    differing.length > 0 &&
      any((_interview, scored) => scored.mistakes.length > 0) &&
      `If your bot's moves depend on ${differing.join(" or ")}, which is another in a browser, the real grading may give other points.`,
    any(isSlow) && "Your bot is slow, or never ends. A slow one may get other points on the machine that grades it.",
    any((interview) => !interview.isRepeatable) && "Your bot gives different answers to the same question, so its points change from one check to the next.",
  ].filter(Boolean);
}

/**
 * `parts` each have an `interview` and what it `scored`. `lacking` names what the bot wanted and the page has not, and
 * `differing` what it used that works otherwise here.
 */
function showVerdict(target, parts, { lacking, differing }, { hints, timeBudgetMs }) {
  if (parts.some(({ interview }) => interview.refusal && interview.mayBeProgram)) lacking.push("a way to run a whole program");
  const hasBrokenBrowser = parts.some(({ interview }) => interview.hasBrokenBrowser);
  const sum = (of) => parts.reduce((total, part) => total + of(part), 0);
  const points = sum(({ scored }) => scored.points);
  const most = sum(({ interview }) => interview.part.points);
  const isKnown = lacking.length === 0 && !hasBrokenBrowser;
  const outcome = element("p", "outcome", isKnown ? `${pointsInWords(points)} of ${pointsInWords(most)} points` : "This page cannot tell your points");
  if (isKnown) outcome.dataset.points = points;
  const lack = `Your bot needs what this page does not have: ${lacking.join(", ")}. If that is no slip of yours, ask your teacher whether it is there when bots are graded. Here is how it did without.`;

  const toMend = parts.find((part) => firstAdvice(part, hints));
  const place = parts.length > 1 ? `, in ${toMend?.interview.part.name}` : "";
  target.replaceChildren(
    outcome,
    ...[...(lacking.length > 0 ? [lack] : []), ...doubts(parts, differing, timeBudgetMs)].map((doubt) => element("p", "doubt", doubt)),
    toMend ? element("div", "first", element("h3", "minor", `Mend this first${place}`), firstAdvice(toMend, hints)) : element("p", "", "Your bot makes no mistake."),
    ...parts.map((part) => partInFull(part, hints, part === toMend)),
  );
  return outcome.textContent;
}
