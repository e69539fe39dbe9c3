import pytest

from analysis.lyrics.cleaning import sung_lines

LINE = "Paper boats on the canal"


@pytest.mark.parametrize(
    "header",
    [
        *("[Chorus]", "[Verse 2: Ana Vey & Bo]", "[Припев]", "(Chorus)", "(Pre-Chorus x2)"),
        *("{Bridge}", "【Intro】", "Chorus:", "VERSE 1", "Verse 2:", "Estribillo:", "Guitar solo"),
        *("(Verse 1: Ana)", "Repeat chorus", "[ar: Ana Vey]", "作词 : 某人", "作曲：某人"),
        *("[00:00.00] 作词 : 某人", "[00:10.00]Chorus:", "Chorus (x2)", "Verse One:"),
        "某バンド「紙の舟」の歌詞",
    ],
)
def test_headers_and_credits_are_dropped(header):
    assert sung_lines(f"{header}\n{LINE}") == [LINE]


@pytest.mark.parametrize("note", ["*laughs*", "(sighs)", "(fade out)", "(x4)", "2x", "×3", "[?]"])
def test_stage_directions_are_dropped(note):
    assert sung_lines(f"{LINE} {note}\n{LINE}") == [LINE, LINE]


@pytest.mark.parametrize(
    "stamped",
    [
        f"[00:12.30] {LINE}",
        f"[00:12.30][01:40.05]{LINE}",
        "[00:12.30] <00:12.30> Paper <00:12.90> boats <00:13.40> on the canal",
    ],
)
def test_time_stamps_are_dropped(stamped):
    assert sung_lines(stamped) == [LINE]


@pytest.mark.parametrize(
    "line",
    [
        "Bridge over the quiet canal",
        "I hear a chorus of frogs",
        "Row me home (row me home)",
        "What the f**k is this s**t",
        "You might also like the rain",
        "Flying solo",
    ],
)
def test_what_is_sung_is_kept(line):
    assert sung_lines(line) == [line]


def test_a_web_page_around_the_text_is_dropped():
    page = f"12 ContributorsPaper Boats Lyrics[Intro]\n{LINE}\nYou might also like{LINE}34Embed"
    assert sung_lines(page) == [LINE, LINE]


def test_markup_breaks_lines_and_does_not_join_words():
    assert sung_lines("<i>Salt</i> &amp; rope<br>tar<br />sail") == ["Salt & rope", "tar", "sail"]


def test_look_alike_and_invisible_characters_are_made_plain():
    assert sung_lines("\ufeffI’m hеre\u200b\x00 ｎｏｗ") == ["I'm here now"]


def test_stanzas_are_parted_by_one_empty_line():
    assert sung_lines("\n\none\r\ntwo\r\n\r\n[Hook]\n...\nthree\n\n") == ["one", "two", "", "three"]
