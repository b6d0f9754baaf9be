"""Read BNF text, in the dialect of PonyGE2 and GRAPE."""

import functools
import re
from dataclasses import dataclass, field
from typing import Any

from lark import Lark, Token, UnexpectedInput

from gpsched.errors import InputError, nearest
from gpsched.grammar.rules import START, Production

MAX_PRODUCTIONS = 20_000
MAX_RULES = 500
MAX_SYMBOLS = 200_000
MAX_ALTERNATIVE_CHARACTERS = 1_000

_SYNTAX = r"""
start: rule+
rule: HEAD alternative ("|" alternative)*
alternative: (RULE | QUOTED | TEXT)*

HEAD.3: /<[\w.-]+>\s*::=/
RULE.2: /<[\w.-]+>/
QUOTED.2: /"[^"\n]*"|'[^'\n]*'/
TEXT: /[^<|#"'\s]+|</
%ignore /#[^\n]*/
%ignore /\s+/
"""
_RANGE = re.compile(r"GE_RANGE\s*:\s*(\S*)", re.IGNORECASE)
_ALL_TERMINALS = "dataset_n_vars"
_RANGE_ADVICE = (
    "a range is an alternative of its own: GE_RANGE:n with n of 1 or more, "
    f"or GE_RANGE:{_ALL_TERMINALS}."
)
_TITLE = re.compile(r"(?:(?![^#\n]*(?:<[\w.-]+>|:=))[^\n]*\n)*+")
"""Leading lines that cannot be a mistyped first rule."""
_MISTYPED_HEAD = re.compile(r"^[ \t]*(<[\w.-]+>)[ \t]*(?!::=|==)(?::|=|->|\u2192)", re.MULTILINE)
_SYMBOL = re.compile(r"""[^<|"'\s]+|\S""")


@dataclass
class _Alternative:
    """Literal texts, with a rule's name between each two."""

    line: int
    texts: list[str] = field(default_factory=lambda: [""])
    names: list[Token] = field(default_factory=list)
    line_breaks: list[int] = field(default_factory=list)


def read_bnf(text: str, source: str, terminal_count: int) -> tuple[list[str], list[Production]]:
    """Return the rules' names, the start rule first, and their productions."""
    rules = _parse(text, source)
    heads = [rule.children[0] for rule in rules]
    numbers: dict[str, int] = {}
    for head in heads:
        name = head.removesuffix("::=").strip()
        if name in numbers:
            raise InputError(
                f"{source}:{head.line}: {name} is already defined on line "
                f"{heads[numbers[name]].line}. Join the two rules with '|'."
            )
        numbers[name] = len(numbers)
    if len(numbers) > MAX_RULES:
        raise InputError(f"{source}: the grammar has more than the limit of {MAX_RULES} rules")

    used = [token for rule in rules for part in rule.children[1:] for token in part.children]
    _check_defined([token for token in used if token.type == "RULE"], heads, numbers, source)

    productions: list[Production] = []
    for number, (name, rule) in enumerate(zip(numbers, rules, strict=True)):
        parts = [part.children for part in rule.children[1:] if part.children]
        alternatives = [_alternative(tokens, source) for tokens in parts]
        if not alternatives:
            raise InputError(f"{source}:{heads[number].line}: {name} is empty. Add an alternative.")
        for alternative in alternatives:
            where = f"{source}:{alternative.line}"
            args = tuple(numbers[_rules_named(name, numbers)[0]] for name in alternative.names)
            breaks = tuple(alternative.line_breaks)
            for texts in _spellings(alternative, where, terminal_count):
                productions.append(Production(number, args, texts, alternative.line, breaks))
                if len(productions) > MAX_PRODUCTIONS:
                    raise InputError(
                        f"{where}: the grammar passes the limit of {MAX_PRODUCTIONS:,} "
                        "alternatives here. Build long numbers from digits, as in <d><d>.<d>."
                    )
    return list(numbers), productions


def _parse(text: str, source: str) -> list[Any]:
    if len(_SYMBOL.findall(text)) > MAX_SYMBOLS:
        raise InputError(f"{source}: the grammar passes the limit of {MAX_SYMBOLS:,} symbols")
    text = re.sub(r"\r\n?", "\n", text)
    if mistyped := _MISTYPED_HEAD.search(text):
        line = text.count("\n", 0, mistyped.start()) + 1
        raise InputError(f"{source}:{line}: this is not BNF. Write {mistyped[1]:.80} ::= here.")
    text = _TITLE.sub(lambda title: "\n" * title[0].count("\n"), text, count=1)
    try:
        tree: Any = _parser().parse(text)
    except UnexpectedInput as error:
        at_quote = getattr(error, "char", " ") in "\"'"
        advice = "Close this quote." if at_quote else "Start with a rule, as in <e> ::= a | b."
        raise InputError(f"{source}:{max(error.line, 1)}: this is not BNF. {advice}") from None
    # A mistyped head would pass for more text of the rule above it.
    for token in tree.scan_values(lambda token: token.type == "TEXT" and ":=" in token):
        raise InputError(
            f"{source}:{token.line}: this is not BNF. Start a rule with <name> ::=, where the "
            "name has only letters, digits, '_', '-' and '.'."
        )
    return tree.children


@functools.cache
def _parser() -> Lark:
    return Lark(_SYNTAX, parser="lalr")


def _alternative(tokens: list[Any], source: str) -> _Alternative:
    if sum(map(len, tokens)) > MAX_ALTERNATIVE_CHARACTERS:
        raise InputError(
            f"{source}:{tokens[0].line}: this alternative is longer than the limit of "
            f"{MAX_ALTERNATIVE_CHARACTERS:,} characters. Split it into rules."
        )
    alternative = _Alternative(tokens[0].line)
    written = 0
    for previous, token in zip([tokens[0], *tokens], tokens, strict=False):
        if token.start_pos > previous.end_pos:
            alternative.texts[-1] += " "
            written += 1
            alternative.line_breaks += [written] * (token.line - previous.line)
        written += len(token) - 2 * (token.type == "QUOTED")
        if token.line > alternative.line and _RANGE.match(token):
            raise InputError(f"{source}:{token.line}: {_RANGE_ADVICE}")
        if token.type == "RULE":
            alternative.names.append(token)
            alternative.texts.append("")
        else:
            alternative.texts[-1] += token[1:-1] if token.type == "QUOTED" else token
    return alternative


def _rules_named(name: str, numbers: dict[str, int]) -> list[str]:
    """Letter case counts only where it tells two rules apart."""
    return [name] if name in numbers else [own for own in numbers if own.lower() == name.lower()]


def _check_defined(uses: list[Any], heads: list[Any], numbers: dict[str, int], source: str) -> None:
    """Refuse a name that no rule has, at its use or else at the head that was meant for it."""
    names = dict.fromkeys(uses)
    name = next((name for name in names if len(_rules_named(name, numbers)) != 1), None)
    if name is None:
        return
    own = [use for use in uses if use == name]
    line, advice = name.line, f"Add a rule {name} ::= ..."
    if starts := [use.line for use in own if use.column == 1]:
        line, advice = starts[0], f"If its rule starts here, write {name} ::="
    elif close := nearest(name[1:-1], [rule[1:-1] for rule in numbers]):
        rule = f"<{close}>"
        advice = f"Did you mean '{rule}'?"
        if len(own) > 1 and rule not in names and numbers[rule] != START:
            line, advice = heads[numbers[rule]].line, f"Nothing uses {rule}: rename it {name}."
    raise InputError(f"{source}:{line}: {name} is undefined. {advice}")


def _spellings(alternative: _Alternative, where: str, terminal_count: int) -> list[tuple[str, ...]]:
    """Return the alternative's texts, or one production's for each number of a range."""
    if not any(_RANGE.search(text) for text in alternative.texts):
        return [tuple(alternative.texts)]
    found = None if alternative.names else _RANGE.fullmatch(alternative.texts[0])
    size = found[1].lower().replace(_ALL_TERMINALS, str(terminal_count)) if found else ""
    if not re.fullmatch(r"\d{1,18}", size, re.ASCII) or int(size) == 0:
        raise InputError(f"{where}: {_RANGE_ADVICE}")
    return [(str(number),) for number in range(min(int(size), MAX_PRODUCTIONS + 1))]
