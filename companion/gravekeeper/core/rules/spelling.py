"""What makes a name, and when two spellings are the same one."""

import unicodedata
from collections.abc import Callable, Sequence

from gravekeeper.core.rules.actions import Malformed, quoted
from gravekeeper.words.messages import msg, plural

LONGEST_NAME = 12

# Persian and Indic spelling need these two; all other invisible characters could only mislead.
_JOINERS = "\u200c\u200d"
_KEYBOARDS_DIFFER = str.maketrans(
    dict.fromkeys("’‘‚ʼʻ`´′", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys(f"{_JOINERS}\ufe0e\ufe0f", "")  # the last two choose how an emoji is drawn
    | {"ı": "i"}
)


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def folded(text: str) -> str:
    """The form in which names and commands are compared."""
    plain = unicodedata.normalize("NFKC", text.translate(_KEYBOARDS_DIFFER))
    return tidy(plain.casefold().replace("i\u0307", "i"))  # Turkish has two of each i


def unaccented(text: str) -> str:
    """For a keyboard that cannot type the name. Zoe and Zoë may still be two people."""
    return "".join(c for c in unicodedata.normalize("NFD", folded(text)) if not unicodedata.combining(c))


def is_plain(text: str) -> bool:
    return all(letter.isprintable() or letter in _JOINERS for letter in text)


def check_names(names: Sequence[str], compared: Callable[[str], str] = folded) -> None:
    seen: set[str] = set()
    for name in names:
        if not 1 <= len(name) <= LONGEST_NAME:
            raise Malformed(
                plural(
                    "A name has 1 to {count} character; {name} has {length}.",
                    "A name has 1 to {count} characters; {name} has {length}.",
                    LONGEST_NAME,
                    name=quoted(name),
                    length=len(name),
                )
            )
        if "," in name or not is_plain(name):
            raise Malformed(msg("A name has no commas or control characters: {text}.", text=quoted(name)))
        if compared(name) in seen:
            raise Malformed(msg("Two players are called {text}.", text=quoted(name)))
        seen.add(compared(name))
