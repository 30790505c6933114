"""A Chinese hour with its part of the day, such as 上午九点, and the English for it."""

from itertools import product

from model.text.numbers import ENGLISH_NAMES, counted, value_of

# The hours that follow each part of the day, and which half of the day they are in.
_HALVES = {
    part: {hour: "am" if hour in am else "pm" for hour in (*am, *pm)}
    for parts, am, pm in (
        ("凌晨", (12, *range(1, 7)), ()),
        ("早上 早晨 清晨 上午", range(1, 12), ()),
        ("中午", (11,), (12, 1, 2)),
        ("下午 傍晚", (), range(1, 9)),
        ("晚上 夜里", (12, *range(1, 5)), range(5, 12)),
    )
    for part in parts.split()
}
HOUR_OF_DAY = "|".join(
    f"{part} ?(?:{'|'.join(form for hour in hours for form in counted(hour))})" for part, hours in _HALVES.items()
)
"""Up to its 点."""
_WHICH = ["in the", "this", "tomorrow", "yesterday", "last", "every"]
_NEUTRAL = ["o'clock", "at night", "at noon", "tonight", "on", "to", "and", "or", *_WHICH]


def right_times(phrase: str) -> list[str]:
    """The way to write it, and then what else a right translation may hold. Any other phrase has none."""
    if not (read := _read(phrase)):
        return []
    times, half = read
    word = "noon" if half == "pm" else "midnight"
    ends = [*_marks(half), *(f" {end}" for end in _NEUTRAL)]
    parts = ["morning at ", "night at "] if half == "am" else ["afternoon at ", "evening at ", "night at "]
    forms = [*product(times, ends), *product(parts, times)]
    return [f"12 {word}", word] * (times[0] == "12") + list(map("".join, forms))


def wrong_times(phrase: str) -> list[str]:
    """Those that name the other half of the day."""
    if not (read := _read(phrase)):
        return []
    times, half = read
    parts = ["morning"] if half == "pm" else ["afternoon"] if times[0].startswith("12") else ["afternoon", "evening"]
    ends = _marks("am" if half == "pm" else "pm") + [f" {which} {part}" for which in _WHICH for part in parts]
    ends += [" at night", " tonight"] * (phrase[0] in "早清上")
    starts = [f"{part} at " for part in parts] + ["night at ", "tonight at "] * (phrase[0] in "早清上")
    return list(map("".join, [*product(times, ["", " o'clock"], ends), *product(starts, times)]))


def _read(phrase: str) -> tuple[list[str], str] | None:
    """The ways to write the time, and its half of the day."""
    if phrase[:2] not in _HALVES:
        return None
    spoken, rest = phrase[2:].split("点")
    hour, minutes = int(value_of(spoken)), rest[:2] if rest[:2].isdecimal() else "00"
    return [str(hour), ENGLISH_NAMES[hour]] * (minutes == "00") + [f"{hour}:{minutes}"], _HALVES[phrase[:2]][hour]


def _marks(half: str) -> list[str]:
    return [f" {half}", half, f" {half[0]}.m"]
