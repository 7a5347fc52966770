// A function's parameters, which JavaScript shows only as text.
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`/g;

/** The text of each parameter, with its default, and without comments or what is within strings. */
exports.parametersOf = (plain) => {
  const code = Function.prototype.toString
    .call(plain)
    .replace(COMMENT_OR_STRING, (found) => (found.startsWith("/") ? " " : '""'));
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
