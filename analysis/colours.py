"""A colour for each playlist."""

import colorsys


def playlist_colour(index: int) -> str:
    rgb = colorsys.hls_to_rgb(index * 0.381966 % 1, (0.5, 0.4, 0.62)[index % 3], 0.62)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in rgb)
