"""Lyrics made up for these tests."""

import random

from analysis.lyrics import read_lyrics

VERSES = {
    "en": "The children were running down to the rivers\nand I kept your letters in my pockets",
    "es": "Los niños cantaban junto a los ríos\ny yo guardaba tus cartas en mi corazón",
    "pt": "As crianças cantavam perto dos rios\ne eu não guardava as suas cartas no coração",
    "fr": "Les enfants chantaient près des rivières\net je gardais tes lettres dans mes poches",
    "de": "Die Kinder sangen unten an den Flüssen\nund ich trug deine Briefe in meinen Taschen",
    "ru": "Дети пели песни у широкой реки\nа я хранил твои письма в своих карманах",
    "el": "Τα παιδιά τραγουδούσαν δίπλα στο ποτάμι\nκι εγώ κρατούσα τα γράμματά σου",
    "ar": "كان الأطفال يغنون قرب النهر\nوأنا أحفظ رسائلك في جيبي كل ليلة",
    "hi": "बच्चे नदी के किनारे गा रहे थे\nऔर मैं तुम्हारी चिट्ठियाँ जेब में रखता था",
    "ko": "아이들은 강가에서 노래를 불렀고\n나는 너의 편지를 주머니에 넣었어",
    "ja": "子供たちは川のそばで歌っていた\n私はあなたの手紙をポケットに入れた",
    "zh": "孩子们在河边唱歌\n我把你的照片放在口袋里",
    "th": "เด็กร้องเพลงอยู่ริมแม่น้ำ\nฉันเก็บจดหมายของเธอไว้ในกระเป๋า",
}
CHEROKEE = "ᎠᎹ ᎤᏁᎦ ᏅᏓ ᎡᎶᎯ\nᎠᏥᎸ ᎤᏃᎴ ᎠᎹ ᏅᏓ"  # neither the detector nor the lemmatiser knows it
THEMES = {
    "sea": "anchor harbour sailor tide wave island mast gull shore storm compass deck reef whale",
    "farm": "barn tractor harvest wheat fence horse meadow plough orchard goat hay seed mud hen",
    "city": "subway neon taxi tower traffic street siren alley office crowd tram roof hotel smog",
}
_FRAMES = ("I love the {} and the {}", "you were my {} in the {} tonight", "we have a {} for a {}")


def theme_words(theme: str) -> set[str]:
    return set(THEMES[theme].split())


def text_about(theme: str, seed: int = 0, lines: int = 16) -> str:
    draw, words = random.Random(f"{theme} {seed}"), THEMES[theme].split()
    return "\n".join(draw.choice(_FRAMES).format(*draw.sample(words, 2)) for _ in range(lines))


def read(text: str):
    return read_lyrics(text, None)


def themed_library(each: int = 12, lines: int = 16):
    """The lyrics of so many songs for each theme, and the rows of each theme."""
    lyrics = [read(text_about(theme, seed, lines)) for theme in THEMES for seed in range(each)]
    return lyrics, [list(range(start, start + each)) for start in range(0, len(lyrics), each)]
