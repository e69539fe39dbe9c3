from django.contrib.auth.views import LogoutView
from django.urls import include, path

from accounts.owner import OWNER_PATH
from playlister.web import charts, downloads, home, imports, plans, saves, signin, songs, studio

plan_urls = [
    path("", plans.plan, name="plan"),
    path("status/", plans.status, name="plan_status"),
    path("again/", plans.again, name="again"),
    path("cancel/", plans.cancel, name="cancel"),
    path("stop-waiting/", plans.stop_waiting, name="stop_waiting"),
    path("map/", charts.map_data, name="map_data"),
    path("compare/", charts.compare, name="compare"),
    path("library/", charts.library, name="library"),
    path("search/", songs.search, name="search"),
    path("set-aside/", songs.set_aside, name="set_aside"),
    path("why/<int:song_id>/", songs.why, name="why"),
    path("playlists/<int:key>/", songs.playlist, name="playlist"),
    path("playlists/<int:key>/songs/", songs.preview, name="preview"),
    path("playlists/<int:key>/cover.jpg", downloads.cover_image, name="cover"),
    path("playlists/<int:key>/edit/", studio.edit_playlist, name="edit_playlist"),
    path("playlists/<int:key>/download.<form>", downloads.playlist, name="download_playlist"),
    path("download.<form>", downloads.plan, name="download_plan"),
    path("options/", studio.set_options, name="set_options"),
    path("move/", studio.move, name="move"),
    path("undo/", studio.undo, name="undo_edit"),
    path("changes/", saves.changes, name="changes"),
    path("save/", saves.save_plan, name="save_plan"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("organize/", home.organize, name="organize"),
    path("demo/", home.demo, name="demo"),
    path(OWNER_PATH, signin.owner, name="owner"),
    path("setup/", signin.setup, name="setup"),
    path("accounts/spotify/login/", signin.start, name="spotify_login"),
    path("accounts/spotify/login/callback/", signin.callback, name="spotify_callback"),
    path("accounts/logout/", LogoutView.as_view(), name="sign_out"),
    path("import/", imports.upload, name="import"),
    path("import/<int:upload_id>/", imports.result, name="imported"),
    path("import/<int:upload_id>/as-playlist/", imports.as_playlist, name="as_playlist"),
    path("import/forget/", imports.forget, name="forget_imports"),
    path("backup.csv", downloads.backup, name="backup"),
    path("plans/<int:plan_id>/", include(plan_urls)),
    path("saves/<int:save_id>/", saves.save, name="save"),
    path("saves/<int:save_id>/retry/", saves.retry, name="retry"),
    path("saves/<int:save_id>/undo/", saves.undo, name="undo_save"),
    path("made/", saves.made, name="made"),
    path("made/<int:playlist_id>/remove/", saves.remove, name="remove"),
]
