import pytest


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ("", "Give `force` and `toughness`."),
        ("force=4", "Give `toughness`."),
        ("force=4&toughness=", "`toughness` must be a whole number."),
    ],
)
def test_a_missing_or_wrong_argument_is_named(client, query, error):
    answer = client.get(f"/api/odds?{query}")

    assert (answer.status_code, answer.json) == (400, {"error": error})


def test_a_list_may_be_repeated_and_of_anything_else_the_first_counts(client):
    joined = client.get("/api/odds?force=9&toughness=3&options=not_a_scratch,blow_through").json

    assert client.get("/api/odds?force=9&force=1&toughness=3&options=not_a_scratch&options=blow_through").json == joined
    assert joined["dice"] == 0
