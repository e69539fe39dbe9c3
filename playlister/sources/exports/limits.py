"""How much one import may hold. Each limit is far above any real library."""

from dataclasses import dataclass

from .errors import Unreadable

MB = 1_000_000
MAX_UPLOAD_BYTES = 200 * MB
MAX_UNPACKED_BYTES = 1000 * MB
MAX_FILE_BYTES = 200 * MB  # one unpacked file, which is held in memory while it is read
MAX_JSON_BYTES = 50 * MB  # JSON grows tenfold when parsed; Spotify splits its files at about 13 MB
MAX_ROWS = 500_000
MAX_CELLS = 25_000_000  # in one file, since a row can be of any width
MAX_PLAYS = 2_000_000
MAX_ZIP_MEMBERS = 20_000


@dataclass
class Allowance:
    """What is left of one limit."""

    left: int
    refusal: str

    def check(self, amount: int) -> None:
        if amount > self.left:
            raise Unreadable(self.refusal)

    def spend(self, amount: int) -> None:
        self.check(amount)
        self.left -= amount


class Budget:
    """The limits that all the files of one import share."""

    def __init__(self) -> None:
        self.uploaded = Allowance(
            MAX_UPLOAD_BYTES, f"the upload is larger than {MAX_UPLOAD_BYTES // MB} MB"
        )
        self.unpacked = Allowance(
            MAX_UNPACKED_BYTES, f"the upload unpacks to more than {MAX_UNPACKED_BYTES // MB:,} MB"
        )
        self.rows = Allowance(MAX_ROWS, f"the upload has more than {MAX_ROWS:,} rows")
        self.plays = Allowance(MAX_PLAYS, f"the upload has more than {MAX_PLAYS:,} plays")

    def unpack(self, size: int) -> None:
        if size > MAX_FILE_BYTES:
            raise Unreadable(f"it unpacks to more than {MAX_FILE_BYTES // MB} MB")
        self.unpacked.spend(size)
