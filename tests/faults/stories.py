"""What a person does with Playlister, and what must have come of each step."""

from playlister.library import store
from playlister.library.models import Origin, Verdict
from playlister.plans.models import Autopilot
from playlister.publishing.filing import filings
from playlister.publishing.models import Purpose, Save, Status
from tests.faults.account import require


def saving(visit):
    organize(visit)
    if _save_first(visit):
        _like_more(visit)
        update_and_undo(visit)


def filing(visit):
    sync(visit)
    file_and_take_back(visit)
    autopilot_and_undo(visit)
    sync(visit)


def save_and_undo(visit):
    if _save_first(visit):
        _undo_saves(visit)


def save_and_like_more(visit):
    organize(visit)
    visit.person.adjust(count=3)
    _save(visit, "save", chance_of_undo=0)
    _like_more(visit)


def _save_first(visit):
    visit.person.adjust(count=3)
    return _save(visit, "save")


def _like_more(visit):
    visit.account.like(*visit.unliked)
    organize(visit)


def update_and_undo(visit):
    person, luck = visit.person, visit.luck
    first, second = luck.sample(person.layout.shown, 2)
    person.act("move/", songs=first.songs[:3], to=second.key)
    person.edit(first, "rename", name="Another Name")
    if reordered := luck.random() < 0.3:
        smallest = min(person.layout.shown, key=lambda each: len(each.songs))
        person.edit(smallest, "order", order="energy")
    else:
        person.adjust(count=luck.choice([2, 3, 4]))
    _save(visit, "update", in_order=reordered)
    _undo_saves(visit)


def _undo_saves(visit):
    while visit.saved:
        visit.begin("undo")
        _undo(visit, *visit.saved.pop())


def organize(visit):
    person, account = visit.person, visit.account
    visit.begin("organize", only_reading=True)
    edits = account.edits
    visit.post("/organize/")
    visit.settle(person.url())
    require(person.plan.newest_version() and not person.plan.provisional, "there is no plan")
    layout = person.layout
    songs = [
        s for each in (*(p.songs for p in layout.shown), *layout.set_aside.values()) for s in each
    ]
    fickle = set(visit.meddler.fickle) if account.edits > edits else set()
    planned = sorted(uri for uri in person.uris(songs) if uri not in fickle)
    liked = sorted(entry.uri for entry in account.likes if entry.uri not in fickle)
    require(planned == liked, "the plan does not hold each like once")


def _save(visit, step, *, in_order=False, chance_of_undo=0.15):
    """False if they change their mind midway."""
    person, account = visit.person, visit.account
    visit.begin(step)
    before, layout, plan = account.contents(), person.layout, person.plan
    live = plan.made.filter(status=Status.LIVE)
    orders = {made.key: made.order for made in live}
    keys, version = list(range(1, layout.last_key + 1)), plan.newest_version().pk
    earlier = list(plan.saves.values_list("pk", flat=True))
    visit.post(person.url("save/"), version=version, playlists=keys, name_prefix="P:")
    saves = list(plan.saves.exclude(pk__in=earlier).order_by("-pk"))
    if visit.luck.random() < chance_of_undo:
        visit.work_a_little()
        _undo(visit, saves, before)
        return False
    visit.settle(f"/saves/{saves[0].pk}/")

    made = {each.key: each.spotify_id for each in plan.made.exclude(spotify_id="").order_by("pk")}
    for proposed in layout.shown:
        require(key := made.get(proposed.key), "an approved playlist is missing", proposed.name)
        ordered = key not in before or (in_order and orders[proposed.key] != proposed.order)
        account.check_holds(key, person.uris(proposed.songs), in_order=ordered)
        name = account.world.playlists[key].name
        named = name.startswith(f"P: {proposed.name}") or key in account.edited
        require(named, "an approved name is missing", name)
    account.check_no_others(made[proposed.key] for proposed in layout.shown)
    visit.saved.append((saves, before))
    return True


def _undo(visit, saves, before):
    for save in saves:
        visit.post(f"/saves/{save.pk}/undo/")
    visit.settle(f"/saves/{visit.person.last_save.pk}/")
    _check_contents(visit, before)


def _check_contents(visit, wanted):
    for key, uris in wanted.items():
        visit.account.check_holds(key, uris)
    visit.account.check_no_others(wanted)


def file_and_take_back(visit):
    person, account = visit.person, visit.account
    wanted = account.contents()
    filed = _file_by_hand(visit, wanted)

    visit.begin("undo")
    for song, playlist in filed[::2]:
        visit.post(f"/playlists/{playlist.pk}/take-out/{song}/")
        wanted[playlist.external_id].remove(*person.uris([song]))
    visit.settle("/inbox/")
    _check_contents(visit, wanted)


def autopilot_and_undo(visit):
    person, account = visit.person, visit.account
    wanted = account.contents()
    account.like(*visit.unliked)
    visit.begin("autopilot")
    visit.post("/autopilot/switch/", hours=168, old_likes_too=True)
    visit.settle("/autopilot/")
    require(Autopilot.objects.get(library=person.library).ran_at, "autopilot never ran")
    runs = list(Save.objects.filter(user=person.user, purpose=Purpose.AUTOPILOT))
    guessed = {key: list(uris) for key, uris in wanted.items()}
    for change in filings(person.user.pk).filter(approval__in=runs):
        guessed[change.playlist.spotify_id] += person.uris(change.songs)
    _check_contents(visit, guessed)
    if runs:
        visit.begin("undo")
        _undo(visit, runs, wanted)


def sync_again(visit):
    visit.account.like(*visit.unliked)
    for _ in range(4):
        visit.meddler.meddle()
    sync(visit)


def _file_by_hand(visit, wanted):
    """Clicks come faster than the writes, and some are taken back and made again."""
    person, luck = visit.person, visit.luck
    visit.begin("filing")
    inbox, filed = person.inbox, []
    for each in luck.sample(inbox.waiting, 3):
        playlist = luck.choice(list(inbox.playlists.values()))
        visit.post("/inbox/decide/", song=each.song, home=playlist.pk)
        visit.work_a_little()
        if luck.random() < 0.4:
            one = f"/playlists/{playlist.pk}/take-out/{each.song}/"
            visit.post(luck.choice([one, f"/saves/{person.last_save.pk}/undo/"]))
            visit.post("/inbox/decide/", song=each.song, home=playlist.pk)
        wanted[playlist.external_id] += person.uris([each.song])
        filed.append((each.song, playlist))
    visit.settle("/inbox/")
    _check_contents(visit, wanted)
    return filed


def sync(visit):
    person, account = visit.person, visit.account
    visit.begin("sync", only_reading=True)
    edits = account.edits
    visit.post("/sync/")
    visit.settle("/inbox/")
    if account.edits > edits:  # an edit behind the reader's back is the next sync's to find
        edits = account.edits
        person.post("/sync/")
        visit.settle("/inbox/")

    library = person.library
    for decision in library.decisions.filter(verdict=Verdict.REJECTED):
        taken_out = account.touched[decision.playlist.external_id]
        require(person.uris([decision.song_id])[0] in taken_out, "a song was taken for removed")
    if account.edits > edits:
        return
    likes = store.members(library, None).values_list("song", flat=True)
    liked = sorted(entry.uri for entry in account.likes)
    require(sorted(person.uris(likes)) == liked, "the library's likes are not Spotify's")
    mirrors, contents = store.playlists_from(library, Origin.SPOTIFY), account.contents()
    songs = store.songs_by_playlist(mirrors)
    found = {each.external_id: sorted(person.uris(songs[each.pk])) for each in mirrors}
    there = {key: sorted(uris) for key, uris in contents.items()}
    require(found == there, "the library's playlists are not Spotify's")
