import base64
import io
import random
import re
import weakref
from pathlib import Path

import pytest
from PIL import Image, ImageCms

from deckforge.layout.drawing import Box, Group, Picture, Shape, Symbol, place_items
from deckforge.layout.shapes import rectangle
from deckforge.render.measuring import measure_pdf
from deckforge.render.pictures import PictureStore, prepare_rgb
from deckforge.render.preflight import preflight
from deckforge.render.svg import render_svg
from deckforge.storage.pictures import encode_picture, measure_picture
from tests.browser import skip_unless_required
from tests.decks import write_workbook
from tests.render.pages import PRESS, page, pdf_of, read, seen

INCH = Box(0, 0, 50.8, 25.4)
EVERY_FILE = pytest.mark.parametrize("profile", [None, PRESS], ids=["home", "press"])


def flag(size=(1200, 600)):
    """Red, with a blue top left quarter."""
    image = Image.new("RGB", size, "#e00000")
    image.paste("#0000e0", (0, 0, size[0] // 2, size[1] // 2))
    return image


def noise(mode, size):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def is_flag(picture, width=50, height=25):
    """Whether it shows the flag upright."""
    quarters = [picture.getpixel((width * x // 4, height * y // 4)) for y in (1, 3) for x in (1, 3)]
    hues = ["b" if b > r + 60 else "r" if r > b + 60 else "?" for r, _, b in quarters]
    return hues == ["b", "r", "r", "r"]


def stored(pdf):
    reader = read(pdf)
    objects = (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))
    return [each for each in objects if isinstance(each, dict) and each.get("/Subtype") == "/Image"]


def in_svg(drawing):
    found = re.findall(r'base64,([^"]+)', render_svg(drawing))
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]


@pytest.fixture
def icc():
    found = sorted(Path("/usr/share").glob("color/icc/ghostscript/default_cmyk.icc"))
    found += sorted(Path("/usr/share").glob("ghostscript/*/iccprofiles/default_cmyk.icc"))
    if not found:
        skip_unless_required("Ghostscript's ICC profiles are not installed")
    Path("shop").mkdir()
    Path("shop/press.icc").write_bytes(found[0].read_bytes())
    return Path("shop/press.icc")


@EVERY_FILE
def test_a_jpeg_is_stored_once_as_a_jpeg_at_300_dpi_for_its_largest_use(profile):
    content = encode_picture(flag((2400, 1200)), "JPEG")
    symbol = Symbol([Picture(content, Box(0, 0, 12.7, 6.35))])
    copy = Picture(bytes(bytearray(content)), Box(0, 60, 20, 10))
    pages = [page(symbol, copy), page(place_items([symbol], 0, 0, scale=4)), page(symbol)]
    (image,) = stored(pdf_of(*pages, profile=profile))
    assert (image["/Width"], image["/Height"], image["/Filter"]) == (600, 300, ["/DCTDecode"])
    (image,) = in_svg(page(*(Group(each.items) for each in pages)))
    assert (image.size, image.format) == ((600, 300), "JPEG")


@EVERY_FILE
def test_a_small_picture_is_not_enlarged_and_a_drawing_stays_lossless(profile):
    picture = Picture(encode_picture(flag((80, 40)), "PNG"), INCH)
    pdf = pdf_of(page(picture), profile=profile)
    (image,) = stored(pdf)
    assert (image["/Width"], image["/Filter"]) == (80, ["/FlateDecode"])
    assert is_flag(seen(pdf))


@pytest.mark.parametrize(
    ("orientation", "turn"),
    [
        (2, "FLIP_LEFT_RIGHT"),
        (3, "ROTATE_180"),
        (4, "FLIP_TOP_BOTTOM"),
        (5, "TRANSPOSE"),
        (6, "ROTATE_90"),
        (7, "TRANSVERSE"),
        (8, "ROTATE_270"),
    ],
)
def test_a_picture_is_upright_by_its_exif(orientation, turn):
    exif = Image.Exif()
    exif[0x0112] = orientation
    content = encode_picture(flag().transpose(Image.Transpose[turn]), "JPEG", exif=exif)
    assert measure_picture(content) == (1200, 600)
    assert is_flag(seen(pdf_of(page(Picture(content, INCH)))))
    (image,) = in_svg(page(Picture(content, INCH)))
    assert (image.size, dict(image.getexif())) == ((600, 300), {})
    assert is_flag(image, 600, 300)


@EVERY_FILE
@pytest.mark.parametrize("size", [(200, 100), (1200, 600)])
def test_a_pictures_metadata_stays_behind(profile, size):
    exif = Image.Exif()
    exif[0x010E] = "The answer"
    content = encode_picture(flag(size), "JPEG", exif=exif, comment="The answer", xmp=b"The answer")
    assert b"The answer" not in pdf_of(page(Picture(content, INCH)), profile=profile)


@EVERY_FILE
def test_a_cmyk_jpeg_is_not_shown_as_its_negative(profile):
    picture = Picture(encode_picture(flag().convert("CMYK"), "JPEG"), INCH)
    assert is_flag(seen(pdf_of(page(picture), profile=profile)))
    assert is_flag(in_svg(page(picture))[0], 600, 300)


@EVERY_FILE
@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_the_ground_shows_through_a_transparent_picture(profile, mode):
    image = Image.new("RGBA", (800, 400))
    image.paste("white", (0, 0, 400, 400))
    picture = Picture(encode_picture(image.convert(mode), "PNG"), INCH)
    shown = seen(pdf_of(page(Shape(rectangle(INCH), "#e00000"), picture), profile=profile))
    assert min(shown.getpixel((12, 12))) > 250
    red, green, _ = shown.getpixel((38, 12))
    assert red > 200 > 60 > green
    assert in_svg(page(picture))[0].getpixel((500, 100))[3] == 0


def test_sixteen_bit_grey_keeps_its_shade():
    picture = Picture(encode_picture(Image.new("I;16", (8, 4), 128 * 257), "PNG"), INCH)
    assert seen(pdf_of(page(picture))).getpixel((10, 10)) == (128, 128, 128)


def test_a_pictures_own_icc_profile_is_followed_and_a_damaged_one_is_not(icc):
    cyan = Image.new("CMYK", (8, 4), (255, 0, 0, 0))
    tagged, damaged = (
        in_svg(page(Picture(encode_picture(cyan, "JPEG", icc_profile=own), INCH)))[0].getpixel(
            (1, 1)
        )
        for own in (icc.read_bytes(), b"damaged")
    )
    assert tagged == pytest.approx((0, 174, 239), abs=6)
    assert damaged == pytest.approx((0, 255, 255), abs=6)


def test_the_store_does_not_hold_the_original():
    class Content(bytes):
        pass

    content, store = Content(encode_picture(flag(), "JPEG")), PictureStore(prepare_rgb)
    content.marker = set()
    marker = weakref.ref(content.marker)
    store.add(Picture(content, INCH), 1)
    del content
    assert marker() is None


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("RGB", "JPEG"), ("RGBA", "PNG")])
@pytest.mark.parametrize("by_icc", [False, True])
def test_a_photo_keeps_the_ink_limit_at_every_pixel(request, mode, kind, by_icc):
    update = {"icc_profile": str(request.getfixturevalue("icc"))} if by_icc else {}
    profile = PRESS.model_copy(update={"ink_limit": 200, **update})
    picture = Picture(encode_picture(noise(mode, (120, 60)), kind), INCH)
    pdf = pdf_of(page(picture), profile=profile)
    (image,) = (each for each in stored(pdf) if each.get("/ColorSpace") == "/DeviceCMYK")
    samples = image.get_data()
    if "/DCTDecode" in image["/Filter"]:
        samples = Image.open(io.BytesIO(samples)).tobytes()
    heaviest = max(sum(samples[at : at + 4]) for at in range(0, len(samples), 4)) / 2.55
    assert 180 < heaviest <= 200
    assert all(verdict.holds for verdict in preflight(measure_pdf(pdf), (), profile))


def test_the_preflight_measures_the_ink_of_a_jpeg():
    picture = Picture(encode_picture(Image.new("CMYK", (8, 4), (255, 0, 51, 255)), "JPEG"), INCH)
    pdf = pdf_of(page(picture), profile=PRESS)
    verdicts = preflight(measure_pdf(pdf), (), PRESS.model_copy(update={"ink_limit": 200}))
    assert [verdict for verdict in verdicts if not verdict.holds] == [("ink", False, "220%")]


def test_the_shops_icc_file_converts_colours_and_photos_alike(icc):
    teal = Image.new("RGB", (8, 4), "#5b9c8a")
    shapes = [Shape(rectangle(INCH), color) for color in ("#5b9c8a", "#808080", "#123456")]
    profile = PRESS.model_copy(update={"icc_profile": str(icc), "inks": {"#123456": (1, 2, 3, 4)}})
    pdf = pdf_of(page(*shapes, Picture(encode_picture(teal, "PNG"), INCH)), profile=profile)
    operations = read(pdf).pages[0].get_contents().operations
    area, grey, own = ([float(ink) for ink in inks] for inks, verb in operations if verb == b"k")
    photo = stored(pdf)[0].get_data()[:4]
    assert area == pytest.approx([ink / 255 for ink in photo], abs=0.01)
    proof = ImageCms.profileToProfile(
        Image.frombytes("CMYK", (1, 1), photo),
        str(icc),
        ImageCms.createProfile("sRGB"),
        outputMode="RGB",
    )
    assert proof.getpixel((0, 0)) == pytest.approx(teal.getpixel((0, 0)), abs=5)
    assert (grey[:3], own) == ([0, 0, 0], [0.01, 0.02, 0.03, 0.04])


def test_the_shops_icc_file_is_the_output_intent(run, icc):
    Path("shop/mine.toml").write_text(
        'name = "Mine"\ncolor_space = "cmyk"\noutput_condition = "FOGRA39"\n'
        'icc_profile = "press.icc"'
    )
    result = run("print", write_workbook(), "--profile", "shop/mine.toml", "--out", "out")
    assert (result.exit_code, "SWOP" in result.stdout) == (0, False)
    (intent,) = read(Path("out/cards.pdf").read_bytes()).root_object["/OutputIntents"]
    assert intent["/DestOutputProfile"].get_data() == icc.read_bytes()
    assert intent["/OutputConditionIdentifier"] == ImageCms.getProfileDescription(str(icc)).strip()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('color_space = "cmyk"\nicc_profile = "gone.icc"', "Cannot read"),
        ('color_space = "cmyk"\nicc_profile = "mine.toml"', "not the ICC profile of a CMYK press"),
        ('color_space = "cmyk"\nicc_profile = "screen.icc"', "not the ICC profile of a CMYK press"),
        ('icc_profile = "screen.icc"', 'Set color_space = "cmyk"'),
    ],
)
def test_an_icc_file_that_cannot_be_used_is_refused(run, keys, message):
    screen = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
    Path("screen.icc").write_bytes(screen.tobytes())
    Path("mine.toml").write_text(f'name = "Mine"\n{keys}')
    result = run("print", write_workbook(), "--profile", "mine.toml")
    assert result.exit_code == 2
    assert message in " ".join(result.stderr.split())


def test_a_photos_shadows_are_deep_and_a_drawings_black_is_one_ink():
    black = Image.new("RGB", (8, 8))
    photo, drawing = stored(
        pdf_of(
            page(*(Picture(encode_picture(black, kind), INCH) for kind in ("JPEG", "PNG"))),
            profile=PRESS,
        )
    )
    assert min(Image.open(io.BytesIO(photo.get_data())).getpixel((0, 0))) > 90
    assert tuple(drawing.get_data()[:4]) == (0, 0, 0, 255)
