"""Winchester, Housman, Solomon, Minesweeper and Silent Auction, played by clicks."""

import pytest

from bot.drafts.focus import Focus
from tests.support.discord import buttons, green, labels, simulated_server, text_of
from tests.support.packs import assert_files_hold_the_pools


async def tap(player, *presses):
    for press in presses:
        label = next(each for each in labels(player.screen) if f" {press} " in f" {each} ")
        reply = await player.click(player.screen, label)
    return reply


async def auction(server, **options):
    players = server.players(2)
    await server.start("silent-auction start", players, **{"packs": 1} | options)
    return players


@pytest.mark.parametrize(
    ("command", "bots", "options"),
    [
        ("winchester", 1, {"stack": 6}),
        ("housman", 1, {"rounds": 2, "swaps": 1}),
        ("solomon", 0, {"rounds": 2, "size": 15}),
        ("minesweeper", 1, {"grids": 2, "picks": 2}),
        ("silent-auction", 1, {"packs": 1, "size": 9, "second_price": True}),
    ],
)
async def test_two_people_click_to_their_pools(server, command, bots, options):
    players = server.players(2)
    await server.start(f"{command} start", players, bots, **options)
    await server.play(players)
    await assert_files_hold_the_pools(server, players)


async def test_a_map_and_its_list_number_the_face_up_cards_alike(server):
    first, _ = players = server.players(2)
    await server.start("minesweeper start", players, width=4, height=3, picks=2)
    await first.move()
    game = (await server.draft()).game
    assert "```\n    1  ·  2\n 3  4  5  ·\n 6  ·  ·  7\n```" in text_of(server.board())
    for shown in (server.board(), *(player.screen for player in players)):
        third = game.table.cards[game.state.cells[4]].title
        assert f"`#3`\xa0{third}" in text_of(shown).replace("**", "")


async def test_piles_of_five_and_three_take_four_taps_and_are_private_until_offered(server):
    first, second = players = server.players(2)
    await server.start("solomon start", players)
    assert not green(first.screen), "one tap would give every card away"
    game, before = (await server.draft()).game, text_of(second.screen) + server.said()
    await tap(first, "#2", "#5", "#7")
    assert text_of(second.screen) + server.said() == before
    await tap(first, "Offer piles of 5 and 3")
    await tap(second, "Take pile B", "Take pile B")
    pool = (await server.draft()).game.table["pool.1"]
    assert pool == tuple(game.table["dealt"][at] for at in (1, 4, 6))
    assert "You got the other pile" in text_of(first.screen)


async def test_a_card_goes_back_and_one_pile_can_be_offered(server):
    first, second = players = server.players(2)
    await server.start("solomon start", players)
    await tap(first, "A #2", "Read all", "Overview", "B #2")
    await tap(first, "Leave them in one pile", "Offer piles of 8 and 0")
    assert [button.label for button in green(second.screen)] == ["Take pile A"]


async def test_bids_stay_secret_until_all_are_in_and_are_then_all_shown(server):
    first, second = await auction(server)
    game, before = (await server.draft()).game, text_of(second.screen)
    titles = [game.table.cards[card].title for card in game.prompts[0].offers[0].cards]
    await tap(first, "#1", "#4", "#9", "+5", "#2", "#3", "+20", "#3")
    shown = " ".join(text_of(first.screen).replace("*", "").replace("`", "").split())
    assert "Your bids: 25 on #3 · 5 on #2 · 2 on #1 #4 #9" in shown
    await tap(first, "Bid 36 in all")
    assert text_of(second.screen) == before
    assert "player1** · 0 cards, 200 funds, has bid" in text_of(server.board())
    assert "Last bids" not in labels(server.board())

    await tap(second, "+5", "#1", "#3", "Bid 10 in all")
    assert "166 funds" in text_of(server.board())
    told = text_of(await server.player("watcher").click(server.board(), "Last bids"))
    assert f"**{titles[0]}** to player2 for 5\n↳ player2:\xa05 · player1:\xa02\n" in told
    assert f"**{titles[2]}** to player1 for 25\n↳ player1:\xa025 · player2:\xa05\n" in told
    assert f"You won {titles[2]}, {titles[1]} and {titles[3]}, with 1 more, for 34." in text_of(
        first.screen
    )
    assert "rewinds a reveal" in text_of(await first.slash("pod undo"))


async def test_bids_outlast_pages_and_a_restart_and_the_clock_plays_them(server):
    first, second = await auction(server, size=20, clock="60s")
    await tap(first, "#1", "#2", "Erase", "#1", "Page 2", "+5", "#20", "Read all")
    await server.restart()
    await tap(second, "Bid nothing")
    await server.env.advance_time(181)
    sales = (await server.draft()).game.view(None).sales
    assert [sale.bids[0] for sale in sales] == [0, 2, *[0] * 17, 5]


async def test_many_bids_leave_room_for_only_the_pools_factions(tmp_path):
    async with simulated_server(tmp_path, pictures=True) as server:
        [first] = players = server.players(1)
        await server.start("silent-auction start", players, bots=1, clock="60s")
        await tap(first, "#1", "Bid 2 in all")
        await first.slash("draft pick", card=" ".join(f"{n}={n}" for n in range(1, 16)))
        assert "Bid 120 in all" in labels(first.screen)
        [factions] = first.screen.embeds[0].footer.text.splitlines()
        assert factions.startswith("Your ")


async def test_a_double_tap_counts_once_and_no_tap_goes_past_the_funds(server):
    first, _ = await auction(server, funds=7)
    await tap(first, "+5")
    screen, user = first.screen, first.member.user
    with server.at_once():
        for _ in range(2):
            await user.click(screen, custom_id=buttons(screen)[0].custom_id)
    await server.env.settle()
    await tap(first, "#2", "#3")
    assert "That would make 12 in all, and you have 7." in text_of(first.screen)
    assert (await server.draft()).seats[0].focus.amounts[:3] == (5, 2, 0)


@pytest.mark.parametrize(
    ("command", "typed", "button", "refused"),
    [
        (
            "silent-auction",
            "#3=12, 7 : 5",
            "Bid 17 in all",
            {
                "16=1": "1 to 15",
                "0=1": "1 to 15",
                "1=190": "207",
                "1=1 1=2": "twice",
                "1=-2": "3=12",
            },
        ),
        (
            "solomon",
            "#1, 4 5",
            "Offer piles of 5 and 3",
            {"9": "1 to 8", "0": "1 to 8", "x": "1 4"},
        ),
    ],
)
async def test_piles_and_bids_can_be_typed(server, command, typed, button, refused):
    first, _ = players = server.players(2)
    await server.start(f"{command} start", players)
    assert button in labels(await first.slash("draft pick", card=typed))
    chosen = (await server.draft()).seats[0].focus
    for text, cause in refused.items():
        reply = await first.slash("draft pick", card=text)
        assert cause in text_of(reply).partition(" #1**")[0]
    assert (await server.draft()).seats[0].focus == chosen != Focus()
