import pytest

from web.board.maps import arrange

LAYOUTS = {
    "a row": (3, ((0, 1), (1, 2))),
    "a triangle": (3, ((0, 1), (0, 2), (1, 2))),
    "a ring": (4, ((0, 1), (0, 2), (1, 3), (2, 3))),
    "a hub made last": (6, ((0, 5), (1, 5), (2, 5), (3, 5), (4, 5))),
    "a corridor made out of order": (6, ((0, 3), (1, 3), (1, 4), (2, 4), (2, 5))),
}


@pytest.mark.parametrize(("count", "links"), LAYOUTS.values(), ids=LAYOUTS)
def test_neighbours_lie_side_by_side(count, links):
    columns, cells = arrange(count, links)

    places = [divmod(cell, columns) for cell in cells]
    assert len(set(cells)) == count
    assert {max(abs(a - b) for a, b in zip(places[one], places[other], strict=True)) for one, other in links} == {1}
