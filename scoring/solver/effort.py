"""A limit on a search, counted in steps so that every machine gives the same answer."""


class Exhausted(Exception):
    """The search has taken all its steps. Whoever catches this answers with the best so far."""


class Effort:
    def __init__(self, steps: int) -> None:
        self.left = steps
        self.cut_short = False

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            self.cut_short = True
            raise Exhausted
