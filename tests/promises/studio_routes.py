"""Calls every route of the studio, in an order that a page could."""

import json
import time
from pathlib import Path


class Visit:
    """Keeps each call's status, media type and answer under a name."""

    def __init__(self, call):
        self.call, self.seen = call, {}

    def __call__(self, path, body=None, name=""):
        status, kind, content = self.call(path, body)
        if kind == "application/json":
            answer = json.loads(content, object_hook=_set_narration_apart)
        else:  # what kind of file it is
            answer = "svg" if b"<svg" in content[:200] else content[:2].decode()
        key = f"{'GET' if body is None else 'POST'} {path} {name}".strip()
        self.seen[key] = {"status": status, "type": kind, "answer": answer}
        return answer

    def wait_for_checks(self):
        for _ in range(1200):
            if json.loads(self.call("/api/deck")[2])["checked"]:
                return
            time.sleep(0.05)
        raise TimeoutError("The studio never finished its checks.")


def _set_narration_apart(value):
    """In a match's view, names the sentences so that only their type is compared."""
    if "offers" in value:
        for player in value["players"]:
            player["place in words"] = player.pop("place")
        value["events"] = [dict.fromkeys(event, True) for event in value["events"][-1:]]
    return value


def studio_routes(product):
    with product.studio("exported.xlsx") as call:
        visit = Visit(call)
        for part in (_pictures, _printing, _proofreading, _play, _opening, _cards):
            part(visit)
    return visit.seen


def _pictures(visit):
    visit("/api/face.svg?card=1&side=front")
    visit("/api/face.svg?card=2&side=back&version=1")
    visit("/api/face.svg?card=99&side=front")
    visit("/api/board.svg")
    visit("/api/emblem.svg?category=history")
    visit("/api/cover.svg?shelf=folder&name=quiz.csv")


def _printing(visit):
    visit("/api/print/design", {"card_size": "tarot", "style": "ink-saver", "profile": ""})
    visit("/api/print/choices")
    visit("/api/print/design", {"variants_on_front": False}, "again")
    visit("/api/print/documents?only=cards&paper=letter&flip=short&duplex=manual&cards=1-2")
    visit("/api/print/page.svg?only=cards&page=0")
    visit("/api/print/files?only=cards")
    visit("/api/print/files?only=cards&duplex=manual")


def _proofreading(visit):
    flags = visit("/api/proofread/progress")["flags"]
    shown = {"fingerprint": visit("/api/proofread/question")["fingerprint"]}
    visit("/api/proofread/question?category=books&index=6&to=previous")
    visit("/api/proofread/reveal", shown)
    visit("/api/proofread/close", {"id": flags[0]["id"]})
    visit("/api/proofread/restart", {"category": "history"})
    visit("/api/proofread/progress?category=history")
    visit("/api/proofread/flag", shown | {"note": "Too easy."})


def _play(visit):
    visit("/api/match", name="before")
    table = {"names": ["Owls"], "bots": 1, "accuracy": 0.7, "open_answers": False, "seed": 1}
    precision = {"surname_alone": False, "year_tolerance": 2}
    visit("/api/match/start", table | {"precision": precision, "minutes": 600})
    view = json.loads(visit.call("/api/match")[2])["view"]
    for turn in range(14):
        step = {"step": view["step"]}
        if view["offers"]:
            action = {key: view["offers"][0][key] for key in ("kind", "value")}
            view = visit("/api/match/act", step | {"action": action}, str(turn))
        else:
            view = visit("/api/match/bot", step, str(turn))
        if view["question"]:
            asked = {key: view["question"][key] for key in ("card", "category")}
    visit("/api/match/flag", asked | {"note": "Unclear."})
    visit("/api/match/undo", {"step": 0}, "stale")
    visit("/api/match/undo", {"step": view["step"]})
    visit("/api/board.svg?match=true")
    visit("/api/match/leave", {})
    visit("/api/match/resume", {})
    visit("/api/match", name="resumed")
    visit("/api/match/leave", {}, "again")


def _opening(visit):
    visit("/api/shelves")
    visit("/api/starter?game=pathways&language=cs")
    visit("/api/drop?name=dropped.xlsx", Path("dealt.xlsx").read_bytes())
    visit("/api/match", name="pathways")
    visit("/api/open", {"shelf": "folder", "name": "absent.xlsx"}, "absent")
    visit("/api/open", {"shelf": "folder", "name": "faulty.csv"})


def _cards(visit):
    visit.wait_for_checks()
    outline = visit("/api/deck")
    outline["description"] = outline.pop("game")
    visit("/api/cards")
    visit("/api/cards?search=metal&category=science&finding=duplicate-variant")
    for card in visit("/api/cards/details", {"numbers": [1, 2]}).values():
        card["face version"] = card.pop("version")
    explanation = visit("/api/explanation?code=duplicate-variant")
    for key in explanation.keys() - {"code", "severity"}:
        explanation[key] = type(explanation[key]).__name__
