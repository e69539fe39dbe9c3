"""A colour for each playlist, for its dots on the map and for its cover."""

import colorsys

# All are mid-toned, so that they show on a light page and on a dark one. After the first ten,
# each is the colour that lies farthest in OKLab from all before it, so any first few are distinct.
PALETTE = (
    *("#3b82f6", "#f0642d", "#1fa971", "#d946a8", "#e0a514", "#8b5cf6", "#22b8d6", "#d12f45"),
    *("#86b818", "#f78aa6", "#6e600c", "#0c678a", "#8a4b83", "#b498fa", "#9f8359", "#0c830c"),
    *("#987cad", "#3d52d0", "#98bb98", "#0c91a6", "#fa83fa", "#9f441a", "#a63dbb", "#c267e5"),
    *("#c96e7c", "#3d7c60", "#7c910c", "#c99883", "#b41a6e", "#6767ad", "#7598de", "#fa527c"),
    *("#1ac998", "#c9a6c9", "#98676e", "#c2600c", "#7544bb", "#d0830c", "#d07cbb", "#fa9159"),
)
# Later colours step round the hues by the golden ratio, which never comes back to its start.
HUE_STEP = 0.381966
LATER_LIGHTNESS = (0.45, 0.5, 0.55)
LATER_SATURATION = 0.45

Rgb = tuple[int, int, int]


def playlist_colour(index: int) -> str:
    if index < len(PALETTE):
        return PALETTE[index]
    lightness = LATER_LIGHTNESS[index % len(LATER_LIGHTNESS)]
    return "#" + bytes(tone(index * HUE_STEP, lightness, LATER_SATURATION)).hex()


def tone(hue: float, lightness: float, saturation: float) -> Rgb:
    """`hue` is in turns of the colour wheel."""
    red, green, blue = colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    return round(red * 255), round(green * 255), round(blue * 255)
