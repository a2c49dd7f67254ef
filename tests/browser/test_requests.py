"""What the pages' scripts ask for, and what they do with the answer."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import TablePage

MARK_FETCHES = """
for (const [name, state] of [["htmx:before:request", "fetching"], ["htmx:finally:request", "idle"]]) {
  document.addEventListener(name, ({ target }) => (target.dataset.state = state));
}
"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def proxy_error(status):
    return lambda route: route.fulfill(status=status, content_type="text/html", body="<h1>nginx</h1>")


@pytest.mark.parametrize("status", [502, 429])
def test_a_proxy_s_error_leaves_the_form_as_it_was_typed(visit, game, status):
    gm = TablePage(visit(f"/c/{game.duel().id}"))
    gm.tap(gm.page, "+ Aspect")
    gm.fill({"Aspect": "On Fire"})
    gm.page.route("**/do/*", proxy_error(status), times=1)

    gm.dialog.get_by_role("button", name="Add", exact=True).click()

    expect(gm.page.locator("#notice")).to_contain_text(f"error {status}")
    expect(gm.dialog.get_by_label("Aspect", exact=True)).to_have_value("On Fire")
    gm.tap(gm.dialog, "Add")
    gm.expect_latest("“On Fire”")


def test_a_proxy_s_error_leaves_the_board_with_its_banner_and_no_notice(visit, game):
    gm = TablePage(visit(f"/c/{game.duel().id}"))
    gm.page.route("**/board/*", proxy_error(403))

    gm.page.evaluate("dispatchEvent(new Event('online'))")

    expect(gm.page.locator("#offline")).to_be_visible()
    expect(gm.card("Kat")).to_be_visible()
    assert gm.page.locator("#notice").text_content() == ""


def test_the_odds_page_s_address_follows_its_form(visit, game):
    page = visit(f"/odds?back={game.id}")
    switch = page.locator("input[name=b]:checked")

    page.get_by_label("Force", exact=True).fill("7")
    expect(page).to_have_url(re.compile(rf"force=7.*&b=.*&back={game.id}"))
    switch.click()
    expect(page).to_have_url(re.compile(rf"force=7.*&hardened=0&back={game.id}"))

    page.reload()
    expect(page.get_by_label("Force", exact=True)).to_have_value("7")
    expect(switch).to_have_count(0)


def test_an_argument_that_is_not_the_odds_page_s_own_changes_nothing_on_it(visit):
    expect(visit("/odds?other=1").locator("input[name=b]:checked")).to_have_count(1)


def test_a_hidden_tab_hears_of_its_move_within_two_seconds(visit, game):
    game.duel().do("next_turn")
    page = visit("/about", game.seat("Kat")[1])
    page.route("**/stream*", lambda route: route.fulfill(status=204))  # as a hidden tab has closed it
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.add_init_script(MARK_FETCHES)
    page.goto(f"/c/{game.id}")
    page.evaluate(HIDE)
    expect(page.locator("#board")).to_have_attribute("data-state", "idle")

    game.do("next_turn")
    with page.expect_response(lambda answer: "/board/" in answer.url and answer.status == 200, timeout=10_000):
        page.clock.run_for(2000)
    page.clock.resume()

    expect(page).to_have_title(re.compile("^Your move"))


def test_the_board_and_the_replay_keep_the_arguments_of_their_addresses(visit, game):
    page = visit(f"/c/{game.duel().id}")
    with page.expect_request(
        re.compile(r"/board/table\?assets=\w+&role=gm[\w.]*&kept=1&lines=30&seen="), timeout=10_000
    ):
        page.locator("#board").evaluate("""(board) => {
          board.setAttribute("hx-get", `${board.getAttribute("hx-get")}&kept=1`);
          htmx.trigger(board, "refresh");
        }""")

    page.goto(f"/c/{game.id}/replay?kept=1")
    page.get_by_role("button", name="Next action").click()
    expect(page).to_have_url(re.compile(r"at=.*&kept=1$"))


@pytest.mark.parametrize("query", ["", "?assets=older"])  # release 1's pages name none
def test_a_page_that_was_open_through_an_upgrade_reloads_itself(visit, game, query):
    gm = TablePage(visit(f"/c/{game.duel().id}"))

    with gm.page.expect_navigation():
        gm.page.locator("#board").evaluate(
            """(board, address) => {
              board.setAttribute("hx-get", address);
              htmx.trigger(board, "refresh");
            }""",
            f"/c/{game.id}/board/table{query}",
        )

    expect(gm.card("Kat")).to_be_visible()
