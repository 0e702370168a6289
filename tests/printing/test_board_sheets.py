"""The printed board, measured."""

import re
from itertools import combinations, pairwise

import pytest
from PIL import ImageChops, ImageStat

from printing.reading import Kit, board_file, dark_runs, poppler

SMALL = ["S G *"]


def lawn(width, height):
    squares = "SG*".ljust(width * height, ".")
    return [squares[row * width :][:width] for row in range(height)]


def names(page):
    return {word.text: word for word in page.body if re.fullmatch(r"[A-Z]\d+", word.text)}


def square(page, picture, name, dots):
    """The picture of a square, without its name and its edges."""
    label = names(page)[name]
    return picture.crop([round(at * dots) for at in (label.x, label.y + 2, label.x + 18, label.y + 19)])


@pytest.mark.parametrize(
    ("width", "height", "sheets"), [(3, 1, 1), (1, 26, 3), (8, 10, 1), (9, 11, 4), (26, 26, 12)]
)
def test_every_square_is_printed_once_in_its_place(tmp_path, width, height, sheets):
    pages = Kit(tmp_path, "moss", "--board", board_file(tmp_path, lawn(width, height))).part("Board")
    assert len(pages) == sheets
    wanted = [f"{chr(65 + column)}{row + 1}" for column in range(width) for row in range(height)]
    assert sorted(name for page in pages for name in names(page)) == sorted(wanted)
    for page in pages:
        origins = [
            (word.x - 22 * ord(name[0]), word.y - 22 * int(name[1:])) for name, word in names(page).items()
        ]
        for axis in zip(*origins, strict=True):
            assert max(axis) - min(axis) < 1  # a longer name has its middle a little further right
    letters = [word.text for page in pages for word in page.body if re.fullmatch("[A-Z]", word.text)]
    assert sorted(letters) == sorted(2 * [chr(65 + column) for column in range(width)])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_squares_and_the_ruler_are_true_to_size(tmp_path, paper):
    (page,) = Kit(tmp_path, "moss", "--paper", paper, "--board", board_file(tmp_path, lawn(8, 10))).part(
        "Board"
    )
    picture, label = page.grey(8), names(page)["E5"]
    across = [picture.getpixel((x, round((label.y + 8) * 8))) for x in range(picture.width)]
    down = [picture.getpixel((round((label.x + 8) * 8), y)) for y in range(picture.height)]
    for pixels, middle, squares in ((across, label.x, 8), (down, label.y, 10)):
        lines = [at / 8 for at in dark_runs(pixels, 150)]
        first = min(lines, key=lambda at: abs(at - (middle - 2 - 4 * 22)))
        for number in range(squares + 1):
            assert min(abs(at - first - 22 * number) for at in lines) < 0.2

    caption = [word for word in page.words if word.text == "50"][-1]
    ticks = dark_runs([picture.getpixel((x, round(caption.y * 8))) for x in range(picture.width)], 150)[:6]
    assert [(b - a) / 8 for a, b in pairwise(ticks)] == pytest.approx([10] * 5, abs=0.2)


def test_each_join_is_named_on_both_sheets_and_its_marks_meet(tmp_path):
    pages = Kit(tmp_path, "moss", "--board", board_file(tmp_path, lawn(9, 11))).part("Board")

    def joins(words):
        return {
            (here, int(there)) for here, page in enumerate(pages, 1) for there in re.findall(words, page.text)
        }

    assert joins(r"Glue sheet (\d+)") == {(1, 2), (1, 3), (2, 4), (3, 4)}
    assert joins(r"lay over sheet (\d+)") == {(2, 1), (3, 1), (4, 2), (4, 3)}

    def marks(page, name, offset):
        """How far below this square's name the marks are, just inside one of its upright edges."""
        label, picture = names(page)[name], page.grey(8)
        column = [picture.getpixel((round((label.x + offset) * 8), y)) for y in range(picture.height)]
        return [at / 8 - label.y for at in dark_runs(column, 60) if 14 < at / 8 - label.y < 128]

    on_the_flap, on_the_cut = marks(pages[0], "E1", 19), marks(pages[1], "F1", -1.4)
    assert len(on_the_flap) >= 2
    assert on_the_flap == pytest.approx(on_the_cut, abs=0.3)


@pytest.mark.parametrize(
    ("game", "rows"), [("moss", [".+#SGT*F", "U......."]), ("mansion", [".+#SEH", "HHH..."])]
)
@pytest.mark.parametrize("ink", [[], ["--low-ink"]])
def test_each_kind_of_square_looks_different_in_grey(tmp_path, game, rows, ink):
    rows = [*rows, "." * len(rows[0])]
    (page,) = Kit(tmp_path, game, *ink, "--board", board_file(tmp_path, rows, game=game)).part("Board")
    picture = page.grey(4)
    squares = [
        (mark, square(page, picture, f"{chr(65 + column)}{row}", 4).resize((24, 24)))
        for row, marks in enumerate(rows, 1)
        for column, mark in enumerate(marks)
    ]
    for (mark, one), (other_mark, other) in combinations(squares, 2):
        difference = ImageStat.Stat(ImageChops.difference(one, other)).rms[0]
        assert (difference > 12) == (mark != other_mark), (mark, other_mark, difference)


@pytest.mark.parametrize(
    "name", ["Żółta krypta", "Старое кладбище", "Κρύπτη", "Nghĩa địa", "<b>R&D</b> *x* (\\) {0}", "W" * 40]
)
def test_a_name_is_printed_as_it_was_typed(tmp_path, name):
    kit = Kit(tmp_path, "moss", "--board", board_file(tmp_path, SMALL, name))
    (page,) = kit.part("Board")
    assert page.text.startswith(f"{name}: board sheet")
    assert kit.result.stderr == ""


@pytest.mark.parametrize(
    ("name", "printed"), [("墓地", "Your own board"), ("مقبرة 2", "Your own board"), ("Crypt 💀", "Crypt …")]
)
def test_letters_that_the_font_lacks_are_reported_and_left_out(tmp_path, name, printed):
    kit = Kit(tmp_path, "moss", "--board", board_file(tmp_path, SMALL, name))
    assert kit.part("Board")[0].text.startswith(f"{printed}: board sheet")
    assert "font" in kit.result.stderr and printed in kit.result.stderr
    assert name in poppler("pdfinfo", kit.path).decode()
