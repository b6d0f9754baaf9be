"""Load a grammar, and refuse it unless what it derives are formulas."""

from pathlib import Path

from gpsched.errors import InputError
from gpsched.expression.dag import Terminals
from gpsched.expression.parser import parse_text
from gpsched.grammar.blame import blame
from gpsched.grammar.bnf import read_bnf
from gpsched.grammar.mapping import spell
from gpsched.grammar.rules import MAX_DEPTH, Grammar
from gpsched.grammar.witnesses import witnesses
from gpsched.settings import read_text
from gpsched.shipped import locate

MAX_GRAMMAR_BYTES = 1_000_000
MAX_LEAST_NODES = 200


def load_grammar(name_or_path: str | Path, terminals: Terminals) -> Grammar:
    """Load a BNF file, or the shipped grammar of that name."""
    return parse_grammar(grammar_text(name_or_path), terminals, str(name_or_path))


def grammar_text(name_or_path: str | Path) -> str:
    return read_text(locate("grammars", name_or_path), MAX_GRAMMAR_BYTES)


def parse_grammar(text: str, terminals: Terminals, source: str = "grammar") -> Grammar:
    """Read BNF text. An error names ``source``, the line and a remedy.

    >>> from gpsched.expression.dag import Terminal
    >>> parse_grammar("<e> ::= <e> + <e> | sine(<e>) | a", [Terminal("a")])
    Traceback (most recent call last):
    gpsched.errors.InputError: grammar:1: sine(<e>) makes no expression: ... Did you mean 'sin'?...
    """
    grammar = Grammar(*read_bnf(text, source, len(terminals)), terminals)
    _check_rules_end(grammar, source)
    _check_formulas(grammar, source)
    return grammar


def _check_rules_end(grammar: Grammar, source: str) -> None:
    least = grammar.least_nodes[MAX_DEPTH]
    endless = {rule for rule, nodes in enumerate(least) if nodes > MAX_LEAST_NODES}
    if not endless:
        return

    def leans_on(rule: int) -> int:
        reached, waiting = {rule}, [rule]
        while waiting:
            found = (grammar.uses[waiting.pop()] & endless) - reached
            reached |= found
            waiting += found
        return len(reached)

    rule = min(sorted(endless), key=leans_on)  # one that only leans on another is not at fault
    raise InputError(
        f"{source}:{grammar.productions[grammar.choices[rule][0]].line}: "
        f"{grammar.rules[rule]} is unproductive: it never ends within {MAX_LEAST_NODES} "
        f"productions and {MAX_DEPTH} levels. Give it an alternative that uses no other rule."
    )


def _check_formulas(grammar: Grammar, source: str) -> None:
    trees = witnesses(grammar, source)
    text, _ = spell(grammar, trees)
    _, flaws = parse_text(text, grammar.terminals)
    if not flaws:
        return
    sound = {node for index, tree in enumerate(trees) if index not in flaws for node in tree}
    example = min(flaws, key=lambda index: (len(trees[index]), len(text.formula(index))))
    node, line, cause = blame(grammar, trees[example], flaws[example], sound)
    raise InputError(
        f"{source}:{line}: {grammar.spelled(node):.80} makes no expression: "
        f"in {text.formula(example)!r:.80}, {cause}"
    )
