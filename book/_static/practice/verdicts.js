// Looks up what lecturelib has said, in advance, of each possible answer. The rules and their order
// are those of lecturelib/coursework/keys/rules.py.

// `typed` has, by each answer's name, its kind and the text in each of its boxes.
// The result has, by the same names, an outcome and the HTML of what else to say.
function lookUp({ answers, messages }, typed) {
  const entries = Object.entries(typed).map(([name, { kind, texts }]) => {
    return { name, kind, texts, table: answers[name], ...read(kind, texts, answers[name]) };
  });
  const verdicts = entries.map((entry) => {
    const [outcome, ...places] = entry.fault ? ["unread"] : verdictOn(entry, entries);
    const said = entry.kind === "text" && entry.value ? [entry.table] : places.map((at) => messages[at]);
    return [entry.name, { outcome, said: entry.fault ?? said.join(" <br>"), readAs: entry.readAs }];
  });
  return Object.fromEntries(verdicts);
}

// A value, a fault, or neither for a blank.
function read(kind, texts, rules) {
  const blanks = texts.filter((text) => !text.trim());
  if (blanks.length === texts.length) return {};
  if (kind === "choice" || kind === "text") return { value: texts.join("") };
  if (kind === "word") return { value: texts[0].trim().replace(/^["'“‘](.*)["'”’]$/, "$1") };
  if (blanks.length) return { fault: "Fill in every box." };
  const cells = texts.map(readings);
  const unread = cells.findIndex((each) => !each.length);
  if (unread >= 0) {
    const where = cells.length > 1 ? `Box ${unread + 1}` : "This";
    return { fault: `${where} cannot be read as a number. Write one like −2.5 or 1.2e-5, with no units.` };
  }
  const key = rules[0][2];
  const value = cells.map((each, at) => nearestInSize(each, key[at]));
  return { value, readAs: cells.some((each) => each.length > 1) ? value.join("; ") : undefined };
}

// The two readings of "1,234" differ a thousandfold, so choosing for the student gives nothing away.
function nearestInSize([small, large], key) {
  return large !== undefined && key ** 2 > small * large ? large : small;
}

// The outcome, followed by the places of its messages.
function verdictOn(entry, entries) {
  if (entry.value === undefined) return ["blank"];
  if (entry.kind === "text") return ["written"];
  if (entry.kind === "choice") return entry.table[entry.value];
  const [first] = rulesThatHold(entry);
  if (!first) return ["wrong"];
  const [kind, message] = first;
  if (kind === "right") return ["right"];
  return ["wrong", kind === "mistake" ? likeliestMistake(entry, entries) : message];
}

function rulesThatHold({ value, table }) {
  if (value === undefined || !Array.isArray(table)) return [];
  return table.filter(([, , centre, margin]) =>
    margin ? value.every((cell, at) => Math.abs(cell - centre[at]) <= margin[at]) : folded(value) === folded(centre),
  );
}

function folded(word) {
  return word.trim().replace(/\s+/g, " ").toUpperCase().toLowerCase();
}

// Of the mistakes that give this answer, the one that explains most of the others.
function likeliestMistake(entry, entries) {
  const mistakesOf = (each) => rulesThatHold(each).filter(([kind]) => kind === "mistake").map(([, at]) => at);
  const all = entries.flatMap(mistakesOf);
  const explained = (mistake) => all.filter((each) => each === mistake).length;
  return mistakesOf(entry).reduce((best, each) => (explained(each) > explained(best) ? each : best));
}
