// Hosts a bot that is a JavaScript function. players/mailbox.rs describes the exchange.
//
// Arguments: FILE FUNCTION WANTS ORDERS REPLIES MAILBOX. FUNCTION may be empty, and WANTS is
// "last_move" if the bot's code speaks of it. All is within a block, since the top level of
// `node -e` is the global scope.
{
  const fs = require("node:fs");
  const Module = require("node:module");
  const path = require("node:path");
  const { pathToFileURL } = require("node:url");
  const { inspect } = require("node:util");

  const ANSWERS = 16;
  const QUESTIONS = 16 + (2 << 14);
  const LARGEST = 2 ** 31 - 1;
  const [file, named, wants] = process.argv.slice(1, 4);
  const [orders, replies, mailbox] = process.argv.slice(4).map(Number);
  // Added to the bot's source, so that its functions need not be exported.
  const FINDER = "(name) => { try { return eval(name); } catch { return undefined; } }";
  const MODULE_SYNTAX = /^\s*(import\s*[\s{*"']|export\s)/m;

  const reply = (fields) => fs.writeSync(replies, JSON.stringify(fields) + "\n");
  const exit = process.exit.bind(process);
  const fail = (error, hint = null, stderr = "") => {
    reply({ error, hint, stderr });
    exit(1);
  };

  /** An exception in one line, and its stack without this file's frames or Node's. */
  const describe = (error) => {
    const text = error instanceof Error ? inspect(error) : `Uncaught ${inspect(error)}`;
    const own = text.split("\n").filter((line) => !/^\s+at .*(\[eval\]|node:)/.test(line));
    const summary = error instanceof Error ? `${error.name}: ${error.message}` : text;
    return [summary.split("\n")[0].slice(0, 300), own.join("\n").slice(0, 8000)];
  };

  // Math.random becomes a Weyl sequence through a mixer, which is free to seed.
  let [low, high] = [0, 0];
  const mix = (bits) => {
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return bits ^ (bits >>> 15);
  };
  const draw = () => mix(mix((low = (low + 0x9e3779b9) | 0)) ^ high) >>> 0;
  Math.random = () => ((draw() >>> 5) * 2 ** 26 + (draw() >>> 6)) / 2 ** 53;

  /** Node's `load` hook. It runs on another thread, so it brings all that it needs. */
  const loadHook = async ({ entry, finder, syntax }, url, context, next) => {
    if (!url.startsWith("file:") || (url !== entry && !url.endsWith(".js"))) return next(url, context);
    const source = (await import("node:fs")).readFileSync(new URL(url), "utf8");
    if (url !== entry && !new RegExp(syntax, "m").test(source)) return next(url, context);
    const added = url === entry ? `\n;export const ishitoriFind = ${finder};` : "";
    return { format: "module", source: source + added, shortCircuit: true };
  };

  const importModule = async () => {
    const entry = pathToFileURL(fs.realpathSync(file)).href;
    const settings = JSON.stringify({ entry, finder: FINDER, syntax: MODULE_SYNTAX.source });
    const hook = `export const load = (${loadHook}).bind(null, ${settings});`;
    Module.register?.(`data:text/javascript,${encodeURIComponent(hook)}`);
    const exported = await import(entry);
    return { exported, find: exported.ishitoriFind };
  };

  const requireModule = (source) => {
    const own = new Module(file);
    own.filename = file;
    own.paths = Module._nodeModulePaths(path.dirname(file));
    own._compile(`${source}\n;module.ishitoriFind = ${FINDER};`, file, "commonjs");
    return { exported: own.exports, find: own.ishitoriFind };
  };

  /** Gives a function that looks the bot's functions up by name. */
  const load = async () => {
    const guard = "put the lines that start it under `if (require.main === module)`";
    const stdin = Object.getOwnPropertyDescriptor(process, "stdin");
    const refuse = (what) => () =>
      fail(`it starts a game when it is imported: it ${what}`, guard, describe(new Error(`it ${what}`))[1]);
    Object.defineProperty(process, "stdin", { configurable: true, get: refuse("asks for input") });
    process.exit = refuse("exits");
    process.argv.splice(1, Infinity, "ishitori");
    try {
      const source = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "");
      const isModule = /\.mjs$/i.test(file) || MODULE_SYNTAX.test(source);
      const { exported, find } = isModule ? await importModule() : requireModule(source);
      Object.defineProperty(process, "stdin", stdin);
      process.exit = exit;
      const main = exported?.default ?? exported;
      return (name) =>
        [exported?.[name], main?.[name], find?.(name), name === "choose" && main].find(
          (value) => typeof value === "function",
        );
    } catch (error) {
      const [summary, stack] = describe(error);
      return fail(`it cannot be imported: ${summary}`, null, stack);
    }
  };

  /** The last parameter: all that the others do not hold, under both styles of name. */
  class Rest {
    #heaps;
    constructor(rules, position, seed, lastMove) {
      this.#heaps = position.heaps?.slice() ?? [position.stones];
      this.rules = rules;
      this.options = rules.options;
      this.seed = seed;
      this.rng = Math.random;
      this.turn = { ...position, seed };
      this.last_move = this.lastMove = lastMove;
      this.max_take = this.maxTake = rules.max_take;
      this.last_stone = this.lastStone = rules.last_stone;
      this.winner = rules.winner;
      this.stones = this.#heaps.length === 1 ? this.#heaps[0] : undefined;
    }

    get moves() {
      const total = this.#heaps.reduce((sum, held) => sum + held) - (this.lastStone === "loses");
      const most = Math.min(total, this.maxTake ?? total);
      return this.#heaps.flatMap((held, heap) =>
        Array.from({ length: Math.min(held, most) }, (_, take) => [heap, take + 1]),
      );
    }
  }

  const readMove = (answer, heapCount) => {
    let parts = heapCount === 1 ? [0, answer] : [];
    if (Array.isArray(answer) || ArrayBuffer.isView(answer)) parts = [...answer];
    else if (answer?.take !== undefined) parts = [answer.heap ?? parts[0], answer.take];
    parts = parts.map((part) => (typeof part === "bigint" ? Number(part) : part));
    const isWhole = (part) => Number.isInteger(part) && Math.abs(part) <= LARGEST;
    return parts.length === 2 && parts.every(isWhole) ? Uint32Array.from(parts) : null;
  };

  const reportReturn = (at, answer, heapCount) => {
    const expected = heapCount > 1 ? "[heap, take]" : "a number of stones";
    const shown = inspect(answer, { breakLength: Infinity }).slice(0, 100);
    const hint =
      answer === undefined
        ? "see that every path through the function ends in a `return`"
        : "return whole numbers that the position allows, with heaps counted from 0";
    const detail = `it returned ${shown}, where ${expected} was expected`;
    reply({ at, kind: "illegal", detail, hint, stderr: "" });
  };

  /** Whether a function has a place for the rest, after its position. A default of its own, such as
   * `memo = new Map()`, is left alone. */
  const takesRest = (choose, position) =>
    choose.length > position || /^[^)]*(=\s*\{\s*\}|\.\.\.)/.test(choose);

  /** Whether a function takes its first parameter for a number, by its name or by its use. */
  const takesNumber = (choose) => {
    const name = /^(?:async\s+)?(?:[^(=]*\(\s*)?(\w+)/.exec(choose)?.[1];
    return name === "stones" || (name && new RegExp(`\\b${name}\\s*([-+*%<>]|[=!]==?\\s*\\d)`).test(choose));
  };

  const serve = async (choose, rules, wantsLastMove) => {
    const [hasRest, isBare] = [takesRest(choose, rules.heaps ? 1 : 3), takesNumber(choose)];
    const heapCount = rules.heaps?.length ?? 1;
    const end = 2 + (rules.heaps ? heapCount : 3);
    const stride = end + (wantsLastMove ? 2 : 0);
    const [order, done] = [new Uint32Array(1), new Uint32Array(1)];
    while (fs.readSync(orders, order, 0, 4, null) === 4) {
      const words = new Uint32Array(order[0] * stride);
      fs.readSync(mailbox, words, 0, words.byteLength, 4 * QUESTIONS);
      for (let at = 0; at < order[0]; at++) {
        const question = Array.from(words.subarray(at * stride, (at + 1) * stride));
        [low, high] = question;
        const numbers = question.slice(2, end);
        const [stones, mine, theirs] = numbers;
        const position = rules.heaps ? { heaps: numbers } : { stones, mine, theirs };
        const lastMove = question[end + 1] ? question.slice(end) : null;
        const given = rules.heaps && !(isBare && heapCount === 1) ? [numbers] : [...numbers];
        if (hasRest) given.push(new Rest(rules, position, high * 2 ** 32 + low, lastMove));
        try {
          let answer = choose(...given);
          if (answer instanceof Promise) answer = await answer;
          const move = readMove(answer, heapCount);
          if (move) fs.writeSync(mailbox, move, 0, 8, 4 * (ANSWERS + 2 * at));
          else reportReturn(at, answer, heapCount);
        } catch (error) {
          const [summary, stderr] = describe(error);
          console.error(stderr);
          reply({ at, kind: "exception", detail: `it threw ${summary}`, hint: null, stderr });
        }
        done[0] = at + 1;
        fs.writeSync(mailbox, done, 0, 4, 0);
      }
      reply({});
    }
  };

  const readHello = () => {
    const [chunks, chunk] = [[], Buffer.alloc(1 << 16)];
    while (chunks.at(-1)?.at(-1) !== 10) {
      const length = fs.readSync(orders, chunk, 0, chunk.length, null);
      if (length === 0) exit(0);
      chunks.push(Buffer.from(chunk.subarray(0, length)));
    }
    return JSON.parse(Buffer.concat(chunks));
  };

  const main = async () => {
    // A print that waited for the event loop would never appear.
    for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
    Error.stackTraceLimit = 100;
    const rules = readHello();
    const find = await load();
    let functions = { nim: find("choose"), parity: find("chooseParity") ?? find("choose_parity") };
    if (named) functions = { [find(named)?.length >= 3 ? "parity" : "nim"]: find(named) };
    if (!functions.nim && !functions.parity) {
      const name = path.basename(file);
      const hint = `write \`function ${named || "choose"}(heaps)\` and return [heap, take]; or name your function, as in ${name}:NAME`;
      fail(`${name} has no function \`${named || "choose"}\``, hint);
    } else if (!functions[rules.game]) {
      const needed = rules.heaps ? "choose(heaps)" : "chooseParity(stones, mine, theirs)";
      reply({ ready: false, reason: `it has no function like \`${needed}\`` });
    } else {
      const wantsLastMove = wants === "last_move" && takesRest(functions[rules.game], rules.heaps ? 1 : 3);
      reply({ ready: true, wants: wantsLastMove ? [wants] : [] });
      await serve(functions[rules.game], rules, wantsLastMove);
    }
    exit(0);
  };

  main();
}
