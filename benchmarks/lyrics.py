"""How fast lyrics are read, one song after another, and how much room a reading takes."""

import random
import time
from pathlib import Path

from analysis.lyrics import read_lyrics
from analysis.text import DEFAULT_MODEL, load_text_model
from benchmarks import file_parser
from playlister.cli.files import read_files

WORDS = """I you we the a and in on my your never always when running waited falls burning rivers
    night morning road window letters fire winter heart city home slowly broken golden remember"""


def invented_texts(count: int = 500) -> list[str]:
    """Of a usual length: 40 lines of 7 words."""
    draw, words = random.Random(0), WORDS.split()
    return ["\n".join(" ".join(draw.sample(words, 7)) for _ in range(40)) for _ in range(count)]


def texts_of(file: Path) -> list[str]:
    return list(read_files([file]).lyrics.values())


def main() -> None:
    files = file_parser(__doc__).parse_args().files
    model = load_text_model(DEFAULT_MODEL)
    libraries = {file.name: texts_of(file) for file in files} or {"invented": invented_texts()}
    for name, texts in libraries.items():
        started = time.perf_counter()
        stored = [song.to_bytes() for text in texts if (song := read_lyrics(text, model))]
        speed = len(texts) / (time.perf_counter() - started)
        size = sum(map(len, stored)) / max(len(stored), 1)
        print(
            f"{name}: {len(texts):,} texts, {speed:.0f} a second "
            f"{'with' if model else 'without'} the text model, {size:,.0f} bytes each"
        )


if __name__ == "__main__":
    main()
