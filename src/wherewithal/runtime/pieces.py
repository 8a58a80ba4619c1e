"""Words to the encoder's word pieces."""

from functools import lru_cache

from tokenizers import Tokenizer

_MOST_PIECES = 8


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
