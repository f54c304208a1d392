"""Freezes this release: `python -m tests.saves.freeze`. A file that exists is never replaced.

The cards are invented, but for the crypt draft's vampires, which are kept without their text.
"""

import asyncio
import tempfile
import tomllib
from pathlib import Path

from bot.formats import all_formats
from tests.support.discord import files_of, labels, menus, simulated_server, text_of
from tests.support.frozen import SAVES, freeze, posted
from tests.support.games import OFFLINE_SETS
from tests.support.matches import deal, games_of, posts, report
from tests.support.nights import press, public, schedule
from tests.support.playthroughs import variants

LIST = "name,cost,faction\n" + "".join(f"Relic {n},{n % 5},Order {n % 3}\n" for n in range(200))
WITHOUT_CARD_TEXT = """
UPDATE draft_cards SET dealt = json_set(dealt, '$.faces', (
    SELECT json_group_array(json_remove(value, '$.text', '$.note'))
    FROM json_each(dealt, '$.faces')
)) WHERE draft_id IN (SELECT id FROM drafts WHERE format = 'crypt')
"""


async def half_play(server, rules, players):
    """In the playthrough's first configuration, with one player's choice left unconfirmed."""
    seats, options = variants(rules.id)[0]
    cards = {"coc": "Relics", "coc-core": "Relics", **OFFLINE_SETS}.get(rules.default_cards)
    plan = {"format_id": rules.id, "bots": seats - 2, "cards": cards, "clock": 86_400}
    draft_id = await deal(server, players, **plan, **options)
    await server.play(players, moves=3)
    asked = [player for player in players if player.is_asked]
    if asked and draft_id % 2:
        await asked[0].choose()
    game = (await server.draft(draft_id)).game
    assert asked or rules.id == "sealed", f"{rules.id} is over too soon"
    return {
        "id": draft_id,
        "format": rules.id,
        "moves": game.moves,
        "pools": [[card and card.name for card in game.view(at).pool] for at in game.seats],
        "board": posted(server.board(draft_id)),
        "screens": {player.name: posted(player.screen) for player in asked},
        "players": [player.name for player in players],
    }


async def weekly_life(server):
    """What a server gathers between drafts, each among people of its own."""

    def pair(name):
        return [server.player(f"{name} {number}", moderator=True) for number in (1, 2)]

    wishers, veterans, queuers, on_paper = map(pair, ("wisher", "veteran", "queuer", "paper"))
    wisher, traveller = wishers
    await deal(server, wishers, format_id="booster", cards="Relics", packs=1, size=6, clock=28_800)
    await wisher.move()
    wishing = await wisher.click(wisher.screen, "Pick ahead")
    for option in menus(wishing)[0].options[:2]:
        await wisher.select(wishing, option.value)
    await wisher.slash("draft prefs", time_zone="UTC", quiet_hours="3am-5am")
    await traveller.slash("draft away", until="2d")

    played = await deal(server, veterans, format_id="booster", cards="Relics", packs=3, size=15)
    await server.play(veterans)
    await veterans[0].click(veterans[0].screen, "Build deck")
    await veterans[0].slash("match start", draft=str(played), deadline="2d")
    await veterans[0].slash(
        "match correct", draft=str(played), player="veteran 1", wins=2, losses=1
    )
    assert (await games_of(server, played)).over

    opened = await queuers[0].slash(
        "booster start", cards="Relics", seats=4, repeat=True, teams="random", packs=1, size=2
    )
    queue = server.board()
    assert "Join" in labels(queue), text_of(opened)
    await queuers[1].click(queue, "Join")

    await on_paper[0].slash("paper start", name="Kitchen table")
    await on_paper[1].click(posts(server.channel, "Add guests")[-1], "Join")
    await on_paper[0].slash("paper add", guest="A guest")
    facts = {
        "wishes": text_of(await wisher.slash("draft wishes")),
        "played": played,
        "pool": [card.name for card in (await server.draft(played)).game.view(0).pool],
        "queue": posted(queue),
        "paper": posted(posts(server.channel, "Add guests")[-1]),
    }
    return [*wishers, *veterans, *queuers, *on_paper], facts


async def main():
    project = tomllib.loads((SAVES.parents[1] / "pyproject.toml").read_text())["project"]
    path = SAVES / f"{project['version']}.json.gz"
    if path.exists():
        raise SystemExit(f"{path.name} exists. Raise the version in pyproject.toml first.")
    with tempfile.TemporaryDirectory() as folder:
        async with simulated_server(Path(folder)) as server:
            await populate(server, path)


async def populate(server, path):
    organiser = server.player("organiser", moderator=True)
    await organiser.slash("setup", time_zone="Europe/Paris")
    await organiser.slash("draft prefs", one_tap=True)
    preview = await organiser.slash("cards import", file=("Relics.csv", LIST.encode()))
    await organiser.click(preview, labels(preview)[0])

    everyone, drafts = [organiser], []
    for rules in all_formats().values():
        players = [server.player(f"{rules.id} {number}") for number in (1, 2)]
        drafts.append(await half_play(server, rules, players))
        everyone += players

    rivals = [server.player(f"rival {number}") for number in (1, 2)]
    finished = await deal(server, rivals, cards="joy-practice")
    builder = posted(await rivals[0].click(rivals[0].screen, "Build deck"))
    deck = await files_of(await rivals[0].slash("deck export"))
    await rivals[0].click(await rivals[0].click(server.board(finished), "Pair matches"), "Swiss")
    await report(rivals[0], "Won 2–1")
    question = posted(posts(server.channel, "Confirm")[-1])

    regulars, weekly = await weekly_life(server)

    await organiser.slash("tower start", cards="Relics", size=20, target=10)
    lobby = posted(server.board())
    await schedule(organiser, name="Frozen Friday")
    await press([organiser], "Sign up")
    sign_up = posted(public(server.channel, "Frozen Friday")[-1])

    await server.app.database.write((WITHOUT_CARD_TEXT, []))
    messages = {"lobby": lobby, "sign_up": sign_up, "question": question, "builder": builder}
    people = [*everyone, *rivals, *regulars]
    await freeze(server, people, path, drafts=drafts, deck=deck, weekly=weekly, **messages)


if __name__ == "__main__":
    asyncio.run(main())
