import io
from functools import cache

import pytest
from PIL import ExifTags, Image

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.files import images

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


@cache
def _blank(kind, width, height, **options):
    file = io.BytesIO()
    Image.new("L", (width, height)).save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_picture_that_is_shrunk_in_parts_stays_whole_and_upright(kind, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_SIDE", 100)
    monkeypatch.setattr(images, "_STRIP_PIXELS", 5_000)
    lying, file, exif = Image.new("RGB", (602, 301), RED), io.BytesIO(), Image.Exif()
    lying.paste(BLUE, (301, 0, 602, 301))
    exif[ExifTags.Base.Orientation] = 6
    lying.save(file, kind, exif=exif)
    shown = Image.open(io.BytesIO(images.to_picture(file.getvalue(), field="file"))).convert("RGBA")
    assert shown.size == (50, 100)
    assert not shown.getexif()
    for x in range(50):
        assert shown.getpixel((x, 10)) == pytest.approx(RED, abs=12)
        assert shown.getpixel((x, 99)) == pytest.approx(BLUE, abs=12)


@pytest.mark.parametrize("make", [images.to_picture, images.to_portrait])
@pytest.mark.parametrize(("kind", "options"), [("WEBP", {"method": 0}), ("AVIF", {"speed": 10})])
def test_webp_and_avif_are_refused_past_twenty_megapixels(make, kind, options, monkeypatch):
    file = _blank(kind, 5_000, 4_001, **options)
    monkeypatch.setattr(images, "_reduced", lambda *_: pytest.fail("It was decoded"))
    with pytest.raises(Invalid, match="WebP or AVIF picture can have at most 20 megapixels"):
        make(file, field="file")


def test_that_limit_is_inclusive_and_spares_other_formats(monkeypatch):
    monkeypatch.setattr(limits, "WEBP_AND_AVIF_PIXELS", 30 * 20)
    for kind, height in (("WEBP", 20), ("AVIF", 20), ("JPEG", 21), ("PNG", 21), ("GIF", 21)):
        stored = images.to_picture(_blank(kind, 30, height), field="file")
        assert Image.open(io.BytesIO(stored)).size == (30, height)
