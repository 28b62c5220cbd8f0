"""A Settings sheet, a logo and a cover for tests."""

from PIL import Image, ImageDraw

LOGO_COLOR, COVER_COLOR = (16, 24, 72), (0, 200, 200)


def with_settings(**values):
    """An `edit` for `write_workbook`."""

    def edit(sheet):
        settings = sheet.parent.create_sheet("Settings")
        for row in values.items():
            settings.append(row)

    return edit


def draw_logo(path="logo.png", size=(200, 200), color=LOGO_COLOR):
    """An oval on nothing."""
    picture = Image.new("RGBA", size)
    ImageDraw.Draw(picture).ellipse((0, 0, *size), color)
    picture.save(path)
    return path


def draw_cover(path="cover.jpg", size=(600, 400)):
    Image.new("RGB", size, COVER_COLOR).save(path)
    return path
