// A function's parameters, which JavaScript shows only as text.
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`/g;

/** The referee's names for the types of defaults, each with a pattern for the default's source text. */
const TYPES = { null: /^(null|undefined)$/, number: /^-?(\d[\d._]*|Infinity)$/, text: /^""$/, list: /^\[/, object: /^\{\s*\}$/, rng: /^Math\.random$/ };

/** A function's text, without comments or what is within strings. */
const codeOf = (plain) => Function.prototype.toString.call(plain).replace(COMMENT_OR_STRING, (found) => (found.startsWith("/") ? " " : '""'));

/** The text of each parameter, with its default. */
const parametersOf = (plain) => {
  const code = codeOf(plain);
  const [, lone] = /^(?:async\s+)?([^\s(=]+)\s*=>/.exec(code) ?? [];
  if (lone) return [lone];
  const parameters = [""];
  let depth = 0;
  for (const letter of code.slice(code.indexOf("(") + 1)) {
    depth += "([{".includes(letter) - ")]}".includes(letter);
    if (depth < 0) break;
    if (depth === 0 && letter === ",") parameters.push("");
    else parameters[parameters.length - 1] += letter;
  }
  return parameters.map((parameter) => parameter.trim()).filter(Boolean);
};

const describeParameter = (text) => {
  let depth = 0;
  const split = text.split("").findIndex((letter) => (depth += "[{".includes(letter) - "]}".includes(letter)) === 0 && letter === "=");
  const [name, value] = split < 0 ? [text] : [text.slice(0, split).trim(), text.slice(split + 1).trim()];
  const type = value && (Object.keys(TYPES).find((each) => TYPES[each].test(value)) ?? "other");
  return { name: name.replace(/\s+/g, " "), accepts: { "[": "list", "{": "object" }[name[0]], default: type };
};

/**
 * A signature in the format of the referee's calls/signature.rs. A variadic function is assumed to
 * take the `positionSize` arguments of a position, and then the object with the other values.
 */
exports.describe = ({ name, shownAs, plain }, positionSize) => {
  const texts = parametersOf(plain);
  const parameters = texts.filter((text) => !text.startsWith("...")).map(describeParameter);
  const isVariadic = parameters.length < texts.length || (texts.length === 0 && /\barguments\b|\[native code\]/.test(codeOf(plain)));
  while (isVariadic && parameters.length < positionSize) parameters.push({ name: "args" });
  if (isVariadic && parameters.length === positionSize) parameters.push({ name: "args", default: "object" });
  return { name, shown_as: shownAs, parameters, is_variadic: isVariadic };
};

/** The names that a function declares within itself. */
exports.innerNames = (plain) => [...codeOf(plain).slice(1).matchAll(/\b(?:function|const|let|var)\s+([\w$]+)/g)].map(([, name]) => name);

exports.parametersOf = parametersOf;
