"""What can go wrong with stored games."""

from scoring import RummyrefError


class Unreadable(RummyrefError):
    """A stored value is damaged, or from a later release."""


class JournalError(RummyrefError):
    """The change was not saved. Nothing that the journal held has been lost."""
