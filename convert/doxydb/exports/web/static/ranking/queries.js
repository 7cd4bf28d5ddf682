// The ways to understand what was typed.

const SEPARATORS = [...ANY_SEPARATOR, " "];
const OPERATOR = new RegExp(pattern`(?<![^:.\\ ])operator(?!\w)(?!::\w).`, "iu");
const SPACE_BY_PUNCTUATION = /(?<![a-z0-9]) | (?![a-z0-9])/g;
const PATH = pattern`^[\w.+\-]*(?:/[\w.+\-]*)+$`;
const INCLUDE = /^#\s*(?:include|import)\s*[<"]([^>"]+)/;
const CODE = /[(<{;=*&#]|->|::|^(?:class|struct|union|enum|namespace|typedef|const) /;
const QUOTED = pattern`^[\x60'"\u2018\u201c]+(\w.*?)[\x60'"\u2019\u201d]+$`;
const STATEMENT_START = /^(?:(?:else |return |new |(?:if|while|switch) ?\()[ (!]*)+/;
const LEADING_MACRO = pattern`^[A-Z][A-Z0-9_]* ?\([^()]*\) (?=[\w:<>*& ]+\()`;
const CONSTRUCTED = pattern`^(?:const )?([\w:]+) \w+ ?[({] ?[\-\d"']`;
const DECLARED_OPERATOR = pattern`[\w:]*(?<!\w)operator(?!\w)\s*(?:\(\)|[^(]+)`;
const FUNCTION_POINTER = pattern`\(\s*\*\s*(\w+)\s*\)\s*\(`;
const INNERMOST_ARGUMENTS = /<[^<>]*>|\[[^[\]]*\]/g;
const NAME = new RegExp(pattern`~?(?!\d)\w+(?:(?:::|\.)~?\w+)*(?:::$)?`, "gu");

function parses(text) {
  const isCall = text.endsWith("()") && text.length > 2 && !fold(text).endsWith("operator()");
  if (isCall) text = text.slice(0, -2);
  const operator = OPERATOR.exec(text);
  const cut = operator?.index ?? text.length;
  const isPath = !operator && PATH.test(text);
  const parts = isPath ? text.split("/") : splitName(text.slice(0, cut), SEPARATORS);
  const name = parts.pop() + text.slice(cut);
  const scopes = parts.map(foldScope).filter(Boolean);
  const parsed = (typed, scopes) => ({ typed, name: fold(typed), scopes });
  const found = scopes.length && text.endsWith("::") ? [] : [parsed(text, [])];
  if (scopes.length) found.push(parsed(name, scopes));
  return found.filter(({ name, scopes }) => name || scopes.length);
}

function foldScope(part) {
  if (!part.includes(" ")) return fold(part);
  return part.trim().split(/\s+/).map(fold).join(" ").replace(SPACE_BY_PUNCTUATION, "");
}

function spellings(typed) {
  let text = typed.trim();
  const found = [text];
  for (const wrapping of [QUOTED, INCLUDE]) found.push((text = wrapping.exec(text)?.[1] ?? text));
  if (PATH.test(text)) {
    found.push(afterLast(text, "/"));
  } else if (CODE.test(text)) {
    const name = nameIn(text.replaceAll("->", ".").trim().replace(/\s+/g, " "));
    found.push(name, afterLast(name, "."));
  }
  return [...new Set(found.map((text) => text.replace(/^::/, "")).filter(Boolean))];
}

function nameIn(code) {
  code = code.replace(STATEMENT_START, "").replace(LEADING_MACRO, "");
  const pointer = FUNCTION_POINTER.exec(code.split(",")[0]);
  if (pointer) return pointer[1];
  const operator = DECLARED_OPERATOR.exec(code);
  if (operator) return operator[0].trim();
  if (code.startsWith("#define ")) return code.split(" ")[1].split("(")[0];
  while (code.search(INNERMOST_ARGUMENTS) >= 0) code = code.replace(INNERMOST_ARGUMENTS, "");
  const constructed = CONSTRUCTED.exec(code);
  if (constructed) return constructed[1];
  const [head] = code.split(code.includes("(") ? /[(<{;]| : / : /[<{;=]| : /);
  return head.match(NAME)?.findLast((name) => name !== "const" && name !== "final") ?? "";
}
