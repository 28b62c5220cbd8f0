"""What it means that today's result keeps what a release gave."""

# Under these keys only the type is promised: sentences, paths, and marks that renew a picture.
ANY_VALUE = {
    *("message", "notes", "error", "advice", "notices", "words", "losses", "problem"),
    *("path", "look", "revision", "face version", "description", "seconds_left"),
    *("label", "goal", "prompt", "die_label", "place in words"),
    *("warnings", "hints", "warning", "hint", "loose_count"),  # counts, which a new check raises
}
# These lists may gain items, and change their order.
GROWING = {
    *("findings", "codes", "loose", "samples", "folder", "styles", "profiles", "components"),
    *("files", "card_sizes", "options", "public names"),
}
_TYPES = {str: "<text>", int: "<number>", float: "<number>", list: "<list>", dict: "<object>"}


def promised(value, key=None):
    """The value as it is recorded: what is not promised is replaced by the name of its type."""
    if key in ANY_VALUE and value is not None:
        return _TYPES.get(type(value), value)
    if isinstance(value, dict):
        return {name: promised(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [promised(each) for each in value]
    return value


def differences(recorded, today, path="", key=None):
    """Each place where something recorded is missing or different. Objects may gain keys."""
    if isinstance(recorded, str) and recorded in _TYPES.values():
        if _TYPES.get(type(today)) != recorded:
            yield f"{path}: was {recorded}, is {today!r}"
    elif isinstance(recorded, dict) and isinstance(today, dict):
        for name, value in recorded.items():
            if name in today:
                yield from differences(value, today[name], f"{path}.{name}", name)
            else:
                yield f"{path}.{name}: is missing"
    elif isinstance(recorded, list) and isinstance(today, list):
        yield from _list_differences(recorded, today, path, key)
    elif recorded != today or isinstance(recorded, bool) != isinstance(today, bool):
        yield f"{path}: was {recorded!r}, is {today!r}"


def _list_differences(recorded, today, path, key):
    if key in GROWING:
        for item in recorded:
            if all(any(differences(item, each)) for each in today):
                yield f"{path}: lacks {item!r}"
        return
    if len(recorded) != len(today):
        yield f"{path}: had {len(recorded)} items, has {len(today)}"
    for index, pair in enumerate(zip(recorded, today, strict=False)):
        yield from differences(*pair, f"{path}[{index}]")
