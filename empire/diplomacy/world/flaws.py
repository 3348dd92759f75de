"""How the readers of boards, positions, cases and saved games say what is wrong."""


class Flaw(Exception):
    """A fault in a document. Whoever knows which document it is words the error."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem.rstrip('.')}")
        self.field, self.problem = field, problem
