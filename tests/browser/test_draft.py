"""The draft as a pure value. These run in the browser, so that no other JavaScript engine is needed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

# A draft is written with _ for an empty place, * after a held digit and | before the cursor.
AFTER = """async (moves) => {
    const { Draft } = await import(document.querySelector("link[href$='/draft.js']").href);
    let draft = Draft.empty(4);
    for (const move of moves.split(" ")) {
        const [name, given] = move.split(":");
        if (name === "type") for (const digit of given) draft = draft.put(digit);
        else draft = draft[name](name === "fill" ? given : given && Number(given));
    }
    const places = draft.digits.map((digit, place) => (digit || "_") + (draft.held[place] ? "*" : ""));
    places.splice(draft.cursor, 0, "|");
    return places.join("");
}"""

CASES = {
    "type:12": "12|__",
    "type:12345": "1234|",
    "type:1234 erase": "123|_",
    "erase": "|____",
    "type:1234 choose:1 type:6": "16|34",
    "type:1234 choose:1 erase": "1|_34",
    "choose:2 type:12": "|__12",
    "choose:9": "___|_",
    "choose:-1": "|____",
    "fill:1344 type:5": "5|344",
    "type:12 hold": "12*|__",
    "type:12 hold hold": "12|__",
    "hold:2": "|____",
    "type:1234 hold:1 next": "|_2*__",
    "type:1234 hold:1 next type:56": "52*6|_",
    "type:1234 hold:1 next type:56 erase erase": "|_2*__",
    "type:1234 hold:1 next erase": "|____",
    "fill:1344 erase": "134|_",
    "fill:1344 erase erase erase erase type:1234": "1234|",
    "type:1234 choose:1 type:6 erase": "1|_34",
    "type:1234 hold:0 hold:1 fill:1555": "1*|555",
}


@pytest.fixture
def blank(page):
    page.goto("/how-to-play")
    return page


def test_each_move(blank):
    assert {moves: blank.evaluate(AFTER, moves) for moves in CASES} == CASES


def test_a_move_leaves_the_earlier_draft_as_it_was(blank):
    before, after = blank.evaluate(
        """async () => {
            const { Draft } = await import(document.querySelector("link[href$='/draft.js']").href);
            const draft = Draft.empty(4).put("1").hold().put("2");
            const before = JSON.stringify(draft);
            draft.put("3"), draft.erase(), draft.choose(0), draft.fill("6666"), draft.hold(1), draft.next();
            return [before, JSON.stringify(draft)];
        }"""
    )
    assert before == after


def test_whatever_came_before_an_emptied_row_fills_from_the_left(blank):
    digits = st.text("123456", min_size=1, max_size=4)
    move = st.one_of(
        st.sampled_from(["erase", "hold", "next"]),
        st.builds("{}:{}".format, st.sampled_from(["type", "fill"]), digits),
        st.builds("{}:{}".format, st.sampled_from(["choose", "hold"]), st.integers(0, 3)),
    )

    @given(st.lists(move, max_size=10))
    def check(moves):
        assert blank.evaluate(AFTER, " ".join([*moves, *["erase"] * 4, "type:1234"])) == "1234|"

    check()
