"""Decides, call by call, what goes wrong. Faults given to the stand-in come first."""

import threading
from collections import Counter

from flask import request

from tests.faults.account import Violation
from tests.standin import Fault
from tests.standin.traffic import Traffic

REPLIES = {
    "5xx": [{"kind": "status", "status": s, "body": b} for s, b in ((500, "json"), (503, "empty"))],
    "html": [{"kind": "status", "status": status} for status in (502, 504)],
    "malformed": [{"kind": "malformed"}, {"kind": "busy"}],
    "hang": [{"kind": "hang", "seconds": 0.3}],
    "drop": [{"kind": "drop"}],
}
OF_THE_MACHINE = ("kill worker", "kill all", "broker emptied", "disk full")
KINDS = (
    *REPLIES,
    *("applied", "rate limit", "quota", "outage", "expired", "revoked", "edit", "two tabs"),
    *OF_THE_MACHINE,
)
CHANCE_ON_WRITE, CHANCE_ON_READ = 0.35, 0.15
FAULTS_A_STEP = 3


class Watched(Fault):
    """Tells when the stand-in has done with the request, which a caller that gave up cannot."""

    def __post_init__(self):
        super().__post_init__()
        self.handled = threading.Event()

    def response(self):
        self.handled.set()
        return super().response()


class Chaos(Traffic):
    def __init__(self, world, luck, kinds):
        super().__init__(paced=False)
        self.world, self.luck, self.kinds = world, luck, kinds
        self.machine = self.meddler = self.fault = None
        self.fired, self.admitted = Counter(), threading.Semaphore(0)
        self.violations = []  # noticed in the stand-in's threads
        self.left = self.outage_until = 0
        self.only_reading = self.just_wrote = self.grant_lost = False

    def begin_step(self, *, only_reading):
        self.left, self.only_reading = FAULTS_A_STEP, only_reading

    def wants(self, kind, chance):
        wanted = kind in self.kinds and self.luck.random() < chance
        self.fired[kind] += wanted
        return wanted

    def admit(self, call, limit, now):
        self.admitted.release()
        return super().admit(call, limit, now)

    def fault_for(self, call):
        writes = call.service == "spotify" and call.method != "GET"
        # An edit between Playlister's last look and its write is one that nothing could notice.
        if (self.only_reading or self.just_wrote) and self.left and self.wants("edit", 0.1):
            self._meddle()
        if call.service == "spotify":
            self.just_wrote = writes
        self.fault = super().fault_for(call) or self._choose(call, writes)
        mishap = self.machine.coming or (self.fault and self.fault.applied)
        if mishap and call.service == "accounts":
            self.grant_lost = True  # the reply may have held the only good refresh token
        return self.fault

    def _meddle(self):
        try:
            self.meddler.meddle((request.view_args or {}).get("key"))
        except Violation as violation:
            self.violations.append(violation)

    def _choose(self, call, writes):
        luck, of_spotify = self.luck, call.service in ("spotify", "accounts")
        if of_spotify and self.world.now() < self.outage_until:
            return Watched("status", status=503)
        chance = CHANCE_ON_WRITE if writes or call.service == "accounts" else CHANCE_ON_READ
        kinds = [kind for kind in self.kinds if self._suits(kind, call)]
        if not (kinds and self.left and luck.random() < chance):
            return None
        kind = luck.choice(kinds)
        self.left -= 1
        if kind in OF_THE_MACHINE:
            return self.machine.strike(kind)
        self.fired[kind] += 1
        match kind:
            case "applied":
                return Watched(**luck.choice(luck.choice(list(REPLIES.values()))), applied=True)
            case "rate limit":
                return Watched("rate_limit", seconds=luck.choice([1, 5, 30]))
            case "quota":
                return Watched("quota", seconds=luck.choice([3600, 48_925]))
            case "outage":
                self.outage_until = self.world.now() + luck.choice([300, 2400])
                return Watched("status", applied=writes and luck.random() < 0.5)
            case "expired":
                for token in self.world.access_tokens.values():
                    token.expires_at = 0
            case "revoked":
                self.grant_lost = True
                for grant in self.world.grants:
                    grant.revoked = True
            case _:
                return Watched(**luck.choice(REPLIES[kind]))
        return None

    def _suits(self, kind, call):
        match kind:
            case "edit" | "two tabs":
                return False
            case "applied":
                return call.method != "GET"
            case "rate limit":  # MusicBrainz does not say for how long
                return call.service != "musicbrainz"
            case "quota" | "outage" | "expired" | "revoked":
                return call.service == "spotify"
        return True
