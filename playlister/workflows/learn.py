"""Studies a whole library: first what the inbox needs, and then, apart, what can wait."""

from django.db.models import Max, Min
from django.db.models.functions import Coalesce

from playlister.jobs.models import Job
from playlister.jobs.steps import Progress, Steps
from playlister.library.models import Library, Origin
from playlister.plans import extras
from playlister.plans.lesson import Made, rank
from playlister.plans.models import Learning
from playlister.plans.ranking import RANKING
from playlister.plans.study import STUDY, renew_study
from playlister.publishing.models import Purpose, Save, Status, Target
from playlister.workflows.library_jobs import SYNC, library_of, refresh_extras


def learn(job: Job) -> Steps:
    library = library_of(job)
    learning = Learning.objects.get(library=library)
    if learning.news > learning.studied:
        renew_study(library)
    if study := STUDY.get(library):
        ranking = rank(library, study.workspace, learning.method, _made(library))
        RANKING.put(library, ranking.model_dump_json().encode())
        refresh_extras(library)
    Learning.objects.filter(pk=learning.pk).update(studied=learning.news)
    SYNC.wake(library)
    yield Progress(1, 1)


def _made(library: Library) -> Made:
    live = Target.objects.filter(user=library.user_id, status=Status.LIVE)
    of_likes = Save.objects.filter(
        plan__library=library, plan__source=None, purpose=Purpose.PLAN, undo=None
    )
    return Made(
        of_likes.aggregate(at=Max(Coalesce("likes_until", "created_at")))["at"]
        or live.aggregate(at=Min("made_at"))["at"],
        set(
            live.filter(plan__source__origin=Origin.GENERATED).values_list("spotify_id", flat=True)
        ),
    )


def work_out_extras(job: Job) -> Steps:
    library = library_of(job)
    while (study := STUDY.get(library)) and (due := extras.due(library, study.stamp)):
        extra, stamp = due[0]
        extra.kept.put(library, extra.make(library, study), stamp)
        yield Progress()
