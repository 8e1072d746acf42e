"""The bell curve behind Wald and Wilson intervals."""

from scipy import stats

from course_lib._wording import check_level


def z_for(level: float) -> float:
    """How many standard errors either side hold `level` of a bell curve."""
    check_level(level)
    return float(stats.norm.ppf(0.5 + level / 2))
