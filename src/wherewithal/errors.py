"""The errors that wherewithal raises. Each message says what happened and how to fix it."""


class WherewithalError(Exception):
    """Base of every error that names a cause which the caller can fix."""


class InputError(WherewithalError, ValueError):
    """A text, record or file cannot be read as given."""


class ModelError(WherewithalError):
    """A model folder is missing, damaged or of another format version."""


class DataError(WherewithalError):
    """A training corpus or label file is missing or malformed."""


class ColumnError(InputError):
    """A table has no such column, or none that is plainly the text."""


class MissingExtraError(WherewithalError, ImportError):
    """A package of an optional extra is not installed."""


class CorpusError(WherewithalError):
    """A corpus file is missing, foreign, of another version, or cannot be written."""


class ConflictError(WherewithalError):
    """An annotator's change was made to something that has since changed."""
