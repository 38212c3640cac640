"""A title as the user typed it, made fit to print."""

import unicodedata

from ninefold.errors import NinefoldError

MAX_TITLE = 200


def tidy_title(title: str) -> str:
    # Some systems type ő as an o and a separate accent.
    title = " ".join(unicodedata.normalize("NFC", title).split())
    if len(title) > MAX_TITLE:
        raise NinefoldError(f"the title has {len(title)} characters; the limit is {MAX_TITLE}")
    for character in title:
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise NinefoldError(f"the title has {named(character)}, which is not text")
    return title


def named(character: str) -> str:
    return f"{character!r} ({unicodedata.name(character, f'U+{ord(character):04X}')})"
