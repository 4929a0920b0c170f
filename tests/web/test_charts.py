from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from webapp.web.charts import Scale

NARROWEST_AXIS, CHARACTER = 80, 6.5  # Pixels.


@given(st.lists(st.floats(1, 13), min_size=1, max_size=3))
def test_labels_never_collide_and_the_mark_keeps_its_own(averages):
    scale = Scale.around([*averages, 5], padding=0.6)
    labels = scale.labels(5)
    assert 5 in labels
    for left, right in pairwise(labels):
        half_widths = sum(len("5.00" if each == 5 else str(each)) for each in (left, right)) * CHARACTER / 2
        assert (scale.percent(right) - scale.percent(left)) * NARROWEST_AXIS / 100 >= half_widths - 1
