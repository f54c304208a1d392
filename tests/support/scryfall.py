"""Scryfall's collection endpoint, for a loopback server."""

from aiohttp import web


def printing(name, cmc=1, **more):
    art = {"normal": "https://art.test/card.jpg"}
    usual = {"type_line": "Instant", "colors": ["R"], "set": "tst", "collector_number": "1"}
    return {"name": name, "cmc": cmc, "oracle_text": "Do it.", "image_uris": art, **usual, **more}


def collection(*printings):
    """As the real one does, it knows a card with two faces by either face and not by both."""

    def fits(card, wanted):
        rest = {key: value for key, value in wanted.items() if key != "name"}
        faces = card["name"].lower().split(" // ")
        return wanted.get("name", faces[0]).lower() in faces and rest.items() <= card.items()

    async def handler(request):
        wanted = (await request.json())["identifiers"]
        if len(wanted) > 75 or request.headers.get("Accept") != "application/json":
            return web.Response(status=400)
        found = [next((card for card in printings if fits(card, each)), None) for each in wanted]
        return web.json_response({"data": [card for card in reversed(found) if card]})

    return handler
