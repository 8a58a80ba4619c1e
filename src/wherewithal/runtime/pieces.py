"""Words to the encoder's word pieces."""

import unicodedata
from functools import lru_cache

from tokenizers import Tokenizer

# Typography that the encoder's training text spelled in ASCII.
_PLAIN = str.maketrans({"’": "'", "‘": "'", "`": "'", "“": '"', "”": '"', "–": "-", "—": "-"})
_SPELLINGS = {"n't": "not", "''": '"'}
_INVISIBLE = frozenset(["Mn", "Cf", "Cs"])
# Longer runs of letters are codes, not words. The cut also bounds the caches' memory.
_LONGEST_WORD = 40
_MOST_PIECES = 8


def fold(word: str) -> str:
    """A word in lower case, without accents, ligatures, soft hyphens or curly quotes."""
    word = word[:_LONGEST_WORD]
    if not word.isascii():
        parts = unicodedata.normalize("NFKD", word)
        word = "".join(part for part in parts if unicodedata.category(part) not in _INVISIBLE)
    word = word.lower().translate(_PLAIN)
    return _SPELLINGS.get(word, word)


class Pieces:
    """Tokenises one word at a time, so that no text can spell a control token such as `[SEP]`."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self.tokenizer = tokenizer
        self.opening, self.closing, self.unknown, self.mask = (
            tokenizer.token_to_id(name) or 0 for name in ("[CLS]", "[SEP]", "[UNK]", "[MASK]")
        )
        self.of = lru_cache(2**15)(self._encode)

    def _encode(self, word: str) -> list[int]:
        ids = self.tokenizer.encode(word, add_special_tokens=False).ids
        return ids[:_MOST_PIECES] or [self.unknown]
