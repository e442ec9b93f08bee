import io

import pytest
from PIL import ExifTags, Image

from campaigns import limits
from campaigns.files import images

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_picture_that_is_shrunk_in_parts_stays_whole_and_upright(kind, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_SIDE", 100)
    monkeypatch.setattr(images, "_STRIP_PIXELS", 5_000)
    monkeypatch.setattr(images, "_WEBP_PIXELS", 0)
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
