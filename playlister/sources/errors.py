"""A failed call says which of three things to do: wait, try again, or give up."""

from enum import StrEnum


class Problem(StrEnum):
    """Why work stopped. templates/parts/problem.html says what to do about each."""

    RECONNECT = "reconnect"
    NOT_ALLOWED = "not_allowed"
    PREMIUM = "premium"
    BAD_CLIENT = "bad_client"
    REFUSED = "refused"
    UNAVAILABLE = "unavailable"
    THROTTLED = "throttled"
    QUOTA = "quota"
    INTERNAL = "internal"


class SourceError(Exception):
    problem: Problem


class Throttled(SourceError):
    """The service must be left alone for a while."""

    def __init__(self, seconds: float, *, quota: bool = False) -> None:
        super().__init__(f"asked to wait {seconds:.0f} s")
        self.seconds = seconds
        self.problem = Problem.QUOTA if quota else Problem.THROTTLED


class Unavailable(SourceError):
    """A passing failure. A write that ends like this may still have been carried out."""

    problem = Problem.UNAVAILABLE


class Refused(SourceError):
    """Asking again would get the same answer."""

    def __init__(self, message: str, problem: Problem = Problem.REFUSED, status: int = 0) -> None:
        super().__init__(message)
        self.problem = problem
        self.status = status
