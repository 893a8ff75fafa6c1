"""The words of Popeye's three languages. Each may be cut short, as long as it stays unambiguous."""

from collections.abc import Mapping
from typing import NamedTuple


class Language(NamedTuple):
    """Each table is from the language's word to the English one."""

    letters: str
    """For king, queen, rook, bishop, knight and pawn."""
    commands: dict[str, str]
    colours: dict[str, str]
    changes: dict[str, str]
    options: dict[str, str]


ENGLISH_WORDS = (
    "beginproblem endproblem nextproblem twin zeroposition stipulation sstipulation pieces forsyth condition option "
    "author origin title remark award dedication protocol",
    "white black neutral",
    "move exchange add remove rotate mirror shift stipulation continued condition polishtype substitute",
    "nocastling enpassant variations try setplay noboard defence movenumbers maxtime nothreat noshortvariations "
    "intelligent maxsolutions writegrid suppressgrid beep stoponshortsolutions",
)
GERMAN_WORDS = (
    "anfangproblem endeproblem weiteresproblem zwilling nullstellung forderung sforderung steine forsyth bedingung "
    "option autor quelle titel bemerkung auszeichnung widmung protokoll",
    "weiss schwarz neutral",
    "versetze tausche hinzufuegen entferne drehung spiegelung verschiebung forderung fortgesetzt bedingung polishtype "
    "ersetze",
    "keinerochade enpassant varianten verfuehrung satzspiel ohnebrett widerlegung zugnummern maxzeit ohnedrohung "
    "ohnekurzvarianten intelligent maxloesungen zeichnegitter ohnegitter pieps stopnachkurzloesungen",
)
FRENCH_WORDS = (
    "debutprobleme finprobleme asuivre jumeau zeroposition enonce senonce pieces forsyth condition option "
    "auteur source titre remarque distinction dedication protocol",
    "blanc noir neutre",
    "deplacer echanger ajoute ote rotation miroir translation enonce enplus condition polishtype remplace",
    "sansroquer enpassant variantes essais apparent sansechiquier defense trace maxtemps sansmenace "
    "sansvariantescourtes intelligent maxsolutions ajoutegrille sansgrille bip finapressolutionscourtes",
)


def language(letters: str, words: tuple[str, ...]) -> Language:
    pairs = zip(words, ENGLISH_WORDS, strict=True)
    return Language(letters, *(dict(zip(own.split(), english.split(), strict=True)) for own, english in pairs))


ENGLISH = language("kqrbsp", ENGLISH_WORDS)
LANGUAGES = (ENGLISH, language("kdtlsb", GERMAN_WORDS), language("rdtfcp", FRENCH_WORDS))
SHORTEST = 2


def meaning(word: str, table: Mapping[str, str]) -> str | None:
    word = word.lower()
    meanings = [english for own, english in table.items() if own.startswith(word)] if len(word) >= SHORTEST else []
    return table.get(word) or (meanings[0] if len(meanings) == 1 else None)
