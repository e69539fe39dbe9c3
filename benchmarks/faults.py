"""Seeded faults on the stand-in: first against real processes, then on a skipped clock.

The real runs need Linux, redis-server, and in TEST_DATABASE_URL a PostgreSQL server, where a
database is made and dropped. Exits with 1 if a promise was broken. docs/safety.md says more.
"""

import gc
import io
import os
import sys
import tempfile
import time
import traceback
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, redirect_stderr
from functools import partial
from multiprocessing import get_context

import django
from django.core.management import call_command
from django.db import connection

from tests.faults.broker import Redis
from tests.standin import World, serve
from tests.support.isolation import empty_servers, sealed
from tests.support.processes import free_port

Outcome = tuple[str, Counter[str], str]  # the run's name, the faults that struck, any violation
SEEDS_A_TASK = 50
ON_SQLITE = ("kill worker", "kill all", "disk full")
ON_POSTGRES = ("broker emptied", "kill worker", "kill all")


def set_up(env: dict[str, str]) -> None:
    """Django can be set up only once, so each task has a process and a database of its own."""
    os.environ.update(env, DJANGO_SETTINGS_MODULE="playlister.settings")
    django.setup()


def attempt(name: str, run: Callable[[], Outcome]) -> Outcome:
    try:
        outcome = run()
    except Exception:
        outcome = name, Counter(), traceback.format_exc()
    print(f"{outcome[0]}: {outcome[2] or 'ok'}", file=sys.stdout if outcome[2] else sys.__stderr__)
    sys.stdout.flush()
    return outcome[0], outcome[1], outcome[2]  # a plain tuple: the parent has no Django


def in_process(seeds: Sequence[int]) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as folder:
        set_up(sealed(folder) | {"PLAYLISTER_TEXT_MODEL": ""})
        from tests.faults.seeds import run

        call_command("migrate", verbosity=0)
        gc.freeze()  # or each collection would walk through all of pandas and scikit-learn
        return [attempt(f"seed {seed}", partial(run, seed)) for seed in seeds]


def real(postgres: str | None) -> list[Outcome]:
    world, redis = World(), Redis() if postgres else None
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        env = sealed(folder, stack.enter_context(serve(world)))
        env |= {"PLAYLISTER_PORT": str(free_port()), "PLAYLISTER_TEXT_MODEL": ""}
        if redis:
            stack.callback(redis.kill)
            redis.start()
            env |= stack.enter_context(empty_servers(postgres, redis.url))
        set_up(env)
        from tests.faults.deployment import Deployment, run_real

        stack.callback(connection.close)
        logs = stack.enter_context(redirect_stderr(io.StringIO()))
        with Deployment(env, redis) as deployment:
            deployment.start()
            kinds = enumerate(ON_POSTGRES if redis else ON_SQLITE, start=bool(redis))
            outcomes = [attempt(k, partial(run_real, world, deployment, s, k)) for s, k in kinds]
    if any(violation for _, _, violation in outcomes):
        print(logs.getvalue(), flush=True)
    return outcomes


def report(label: str, outcomes: list[Outcome]) -> int:
    broken = sum(bool(violation) for _, _, violation in outcomes)
    print(f"{label}: {len(outcomes)} runs, {broken} with a violation")
    runs = Counter(kind for _, fired, _ in outcomes for kind in fired)
    faults = sum((fired for _, fired, _ in outcomes), Counter[str]())
    for kind in sorted(runs):
        print(f"  {kind:<16}{runs[kind]:>4} runs {faults[kind]:>5} times")
    return broken


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200, help="on a skipped clock (default: 200)")
    parser.add_argument("--seed", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument("--processes", type=int, default=2, help="tasks at once (default: 2)")
    parser.add_argument("--no-real", action="store_true", help="leave out the real processes")
    options = parser.parse_args()
    if not (options.no_real or (postgres := os.environ.get("TEST_DATABASE_URL"))):
        sys.exit("Set TEST_DATABASE_URL to a PostgreSQL server, or pass --no-real.")

    seeds, started = range(options.seed, options.seed + options.runs), time.monotonic()
    with ProcessPoolExecutor(
        options.processes, get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        reals = [] if options.no_real else [pool.submit(real, url) for url in (None, postgres)]
        shares = [seeds[at : at + SEEDS_A_TASK] for at in range(0, len(seeds), SEEDS_A_TASK)]
        simulated = [each for share in pool.map(in_process, shares) for each in share]
    broken = report("On a skipped clock", simulated)
    broken += report("With real processes", [each for task in reals for each in task.result()])
    print(f"In all: {time.monotonic() - started:.0f} s")
    sys.exit(bool(broken))


if __name__ == "__main__":
    main()
