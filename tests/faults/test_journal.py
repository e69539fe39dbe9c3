"""The journal under any order of clicks, edits in Spotify, lost replies and crashes."""

from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.faults.filer import ADD, READ, TAKE_OUT, fresh_filer
from tests.faults.meddling import TOO_CLOSE_TO_TELL
from tests.support.person import fail

SONG = st.integers(0, 2)  # few, so that the rules meet on the same song


class Journal(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.filer = self.stack.enter_context(fresh_filer(size=60))
        self.account, self.playlist = self.filer.account, self.filer.playlist
        self.theirs = [entry.uri for entry in self.playlist.entries]
        self.saves = []
        self.filed = {}  # the model: each song that should be there, and the save that filed it

    @rule(songs=st.sets(SONG, min_size=1))
    def file(self, songs):
        uris = [self.filer.uris[song] for song in sorted(songs)]
        if save := self.filer.file(uris):
            self.saves.append(save)
        self.filed = dict.fromkeys(uris, save) | self.filed

    @rule(song=SONG)
    def take_back(self, song):
        self.filer.take_back(uri := self.filer.uris[song])
        self.filed.pop(uri, None)

    @rule(age=st.integers(0, 2))
    def undo(self, age):
        for save in self.saves[::-1][age : age + 1]:
            self.filer.undo(save)
            self.filed = {uri: by for uri, by in self.filed.items() if by != save}

    @rule(song=SONG, remove=st.booleans(), add=st.booleans())
    def edit_in_spotify(self, song, remove, add):
        self.filer.machine.wait(TOO_CLOSE_TO_TELL.total_seconds())
        if remove:
            self.account.remove(self.playlist, self.filer.uris[song])
        if add:
            self.account.add(self.playlist, self.filer.uris[song])
        self.filer.machine.wait(1)

    @rule(
        call=st.sampled_from([ADD, READ, TAKE_OUT]),
        kind=st.sampled_from(["status", "drop", "malformed", "quota"]),
        applied=st.booleans(),
    )
    def meet_a_fault(self, call, kind, applied):
        fail(self.filer.world, kind, applied=applied and kind != "quota", **call)
        self.filer.machine.work()

    @rule(statements=st.integers(0, 70), kind=st.sampled_from(["kill all", "disk full"]))
    def crash(self, statements, kind):
        self.filer.machine.coming.append([statements, kind])
        self.filer.machine.work()

    @rule()
    def sync(self):
        self.filer.read()
        self.filer.machine.work()

    @rule()
    def recover(self):
        self.filer.settle()
        self.account.check_holds(self.playlist.id, [*self.theirs, *self.filed])

    @invariant()
    def nothing_is_damaged(self):
        self.account.check()

    def teardown(self):
        with self.stack:
            self.recover()


@pytest.mark.django_db(transaction=True)
def test_the_journal_keeps_its_promises_in_any_order_of_events():
    quick = settings(
        max_examples=15,
        stateful_step_count=25,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Journal, settings=quick)
