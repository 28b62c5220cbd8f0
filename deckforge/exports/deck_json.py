"""The deck as versioned JSON, and the JSON Schema that describes it."""

from pydantic_core import to_json

from deckforge.model.deck import Deck, list_pictures


def write_json(deck: Deck, *, with_pictures: bool = True) -> bytes:
    """An optional key with nothing to say is left out."""
    content = deck.model_dump(exclude_none=True)
    if with_pictures and (pictures := list_pictures(deck)):
        from deckforge.storage.pictures import encode_data_address, map_pictures, read_picture

        addresses = map_pictures(
            lambda each: encode_data_address(read_picture(each)), pictures.values()
        )
        content["pictures"] = dict(zip(pictures, addresses, strict=True))
    for card in content["cards"]:
        for question in card["questions"]:
            for key in [key for key, value in question.items() if not value]:
                del question[key]
    return to_json(content, indent=2) + b"\n"


def write_schema() -> bytes:
    schema = Deck.model_json_schema()
    # Python callers may leave these two to their defaults, but a file must say what it is.
    schema["required"] = ["format", "version", *schema["required"]]
    variants = {"items": {"properties": {"variants": {"minItems": 2}}}}
    schema["if"] = {"properties": {"version": {"const": 1}}}
    schema["then"] = {"properties": {"cards": {"items": {"properties": {"questions": variants}}}}}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return to_json(dialect | schema, indent=2) + b"\n"
