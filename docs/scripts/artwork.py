"""A cover and a logo for the manual's example, drawn here so that they belong to the project."""

import math

from PIL import Image, ImageDraw, ImageFont

from deckforge.typeset.fonts import Weight, bundled_family


def draw_cover(path):
    """A lighthouse at sunset."""
    picture = Image.new("RGB", (3000, 2000))
    draw = ImageDraw.Draw(picture)
    for y in range(1300):
        share = y / 1300
        draw.line(
            (0, y, 3000, y),
            (round(70 + 185 * share**0.7), round(70 + 130 * share**1.6), round(140 - 20 * share)),
        )
    draw.ellipse((800, 930, 1400, 1530), "#fff0c0")
    draw.polygon([(1760, 560), (0, 330), (0, 700)], "#e9a99a")
    for row, color in enumerate(("#3b6f95", "#2c5a82", "#20476d", "#173657", "#102844")):
        swell = [
            (x, 1290 + 150 * row + (8 + 9 * row) * math.sin(x / (50 + 30 * row) + row))
            for x in range(0, 3001, 10)
        ]
        draw.polygon([*swell, (3000, 2000), (0, 2000)], color)
        if row == 1:
            draw.polygon([(1380, 1640), (1560, 1370), (1980, 1340), (2260, 1640)], "#2a2238")
    for step in range(5):
        top, half = 640 + 146 * step, 62 + 10 * step
        tower = [
            (1760 - half, top),
            (1760 + half, top),
            (1770 + half, top + 146),
            (1750 - half, top + 146),
        ]
        draw.polygon(tower, "#c8372d" if step % 2 else "#fbf4e6")
    draw.rectangle((1710, 510, 1810, 620), "#ffe27a")
    draw.rectangle((1675, 615, 1845, 645), "#2a2238")
    draw.polygon([(1685, 512), (1760, 420), (1835, 512)], "#2a2238")
    picture.reduce(2).save(path, quality=90)


def draw_logo(path):
    """Wide, and dark on nothing, as a letterhead's is."""
    picture = Image.new("RGBA", (1500, 340))
    draw, ink = ImageDraw.Draw(picture), "#14264a"
    draw.ellipse((0, 0, 339, 339), outline=ink, width=24)
    draw.polygon([(180, 60), (180, 210), (80, 210)], ink)
    draw.polygon([(196, 105), (196, 210), (262, 210)], "#c8372d")
    draw.polygon([(75, 226), (270, 226), (238, 268), (108, 268)], ink)
    font = ImageFont.truetype(bundled_family()[Weight.BOLD], 146)
    draw.text((390, 172), "Harbour Quiz Club", ink, font, anchor="lm")
    picture.save(path)
