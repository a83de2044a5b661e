"""What can go wrong with stored games."""

from scoring import InputError, RummyrefError


class Unreadable(RummyrefError):
    """A stored value is damaged, or from a later release."""


class JournalError(RummyrefError):
    """The change was not saved. Nothing that the journal held has been lost."""


class NoSuchGame(InputError):
    """No game has that number, or it was removed."""


class Unfinished(InputError):
    """The game has no result to mend."""


class Doubtful(InputError):
    """What was given looks like a slip. It is taken once it is confirmed."""
