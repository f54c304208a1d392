import pytest

from bot.formats import all_formats
from tests.support.discord import as_message, import_list, labels, menus, text_of
from tests.support.formats import start_format
from tests.support.frozen import RELEASES, Thawed
from tests.support.matches import foreign_moderator, press

# Bots rate the cards in this order.
RATED = ["name,rating,text", *(f"Card {n:02},{100 - 4 * n},Text of {n:02}." for n in range(24))]


async def pod(server, command="booster start", moves=10_000, **options):
    await import_list(server, "rated", RATED)
    players = server.players(2)
    options = options or {"packs": 1, "size": 6}
    await server.start(command, players, cards="rated", **options)
    await server.play(players, moves)
    return players


async def release(server, host):
    question = await host.slash("pod release")
    await host.click(question, labels(question)[0])
    assert (await server.draft()).released


async def truth(server, seat):
    """The titles on offer and taken in each of a seat's moves."""
    draft = await server.draft()
    cards = draft.game.table.cards
    return [
        ([cards[c].title for c, _ in move.before], [cards[c].title for c, _ in move.took])
        for move in await server.app.drafts.store.moves(1)
        if move.seat == seat
    ]


async def choose(player, sent, placeholder, value):
    at = [menu.placeholder for menu in menus(sent)].index(placeholder)
    await player.select(sent, value, menu=at)


def embed_text(sent):
    embed = as_message(sent).embeds[0]
    return "\n".join([embed.description or "", *(field.value for field in embed.fields)])


async def test_a_player_steps_through_their_own_picks_across_a_restart(server):
    me, _ = await pod(server)
    own = await truth(server, (await server.draft()).seat_of(me.id))
    shown = await me.click(me.screen, "Review")
    for at, (offered, [taken]) in enumerate(own):
        text = text_of(shown)
        assert f"player1, move {at + 1} of 6" in text
        assert f"**{taken}**\xa0✔" in text
        assert all(title in embed_text(shown) for title in offered)
        assert not {"→", "🤖"} & set(text)
        assert "Post" not in labels(shown)
        if at == 2:
            await server.restart()
        if at < 5:
            await me.click(shown, "Next ▶")
    await me.click(shown, "Pool")
    assert all(taken in embed_text(shown) for _, [taken] in own[:5])
    await choose(me, shown, "Go to a move…", "0")
    await choose(me, shown, "Read a card…", "2")
    assert f"Text of {own[0][0][1][-2:]}." in text_of(shown)


async def test_other_players_picks_open_only_on_release_with_where_the_cards_went(server):
    me, rival = await pod(server)
    watcher = server.player("watcher")
    for reader in (me, watcher):
        assert "are hidden" in text_of(await reader.slash("draft review", player="player2"))
    await release(server, me)

    seat = (await server.draft()).seat_of(rival.id)
    theirs, mine = await truth(server, seat), await truth(server, 1 - seat)
    shown = await watcher.slash("draft review", player="player2")
    text = text_of(shown)
    assert f"They picked {theirs[0][1][0]}." in text
    assert f"{mine[1][1][0]}\xa0→\xa0player1" in text
    assert f"{theirs[2][1][0]}\xa0→\xa0player2" in text
    await choose(watcher, shown, "Another player…", str(1 - seat))
    assert f"They picked {mine[0][1][0]}." in text_of(shown)


async def test_it_says_what_the_bot_in_that_seat_would_have_done(server):
    me, rival = await pod(server, moves=0)
    game = (await server.draft()).game
    seat = (await server.draft()).seat_of(me.id)
    pack = [slot.card.title for slot in game.view(seat).prompt.offers[0].cards]
    best, worst = pack[game.bot_move(seat).picks[0]], max(pack)
    await me.slash("draft pick", card=worst)
    game = (await server.draft()).game
    agreed = game.view(1 - seat).prompt.offers[0].cards[game.bot_move(1 - seat).picks[0]]
    await rival.slash("draft pick", card=agreed.card.title)
    await server.play([me, rival])
    await release(server, me)
    assert f"A bot would pick {best}." in text_of(await me.slash("draft review"))
    assert "A bot would have done the same." in text_of(await rival.slash("draft review"))


async def test_with_peek_off_the_picks_stay_hidden_until_the_pack_ends(server):
    me, rival = await pod(server, moves=6, packs=1, size=6, peek=False)
    own = await truth(server, (await server.draft()).seat_of(me.id))
    shown = await me.slash("draft review")
    for _ in own[1:]:
        assert not [taken for _, [taken] in own if taken in text_of(shown)]
        await me.click(shown, "Next ▶")
    await server.play([me, rival])
    assert f"**{own[0][1][0]}**\xa0✔" in text_of(await me.slash("draft review"))


async def test_a_posted_pick_keeps_its_answer_under_a_spoiler(server):
    me, _ = await pod(server, "rotisserie start", rounds=3)
    await release(server, me)
    [(_, [taken]), *_] = await truth(server, (await server.draft()).seat_of(me.id))
    shown = await me.click(me.screen, "Review")
    assert "Page 2 ▶" in labels(shown)
    assert "is posted" in text_of(await me.click(shown, "Post"))

    posted = server.channel.history()[-1]
    question, answer, _ = text_of(posted).split("||")
    assert "**player1** asks" in question
    assert not {"✔", "→", "🤖"} & set(question)
    assert taken in question
    assert f"player1 picked {taken}" in answer
    watcher, option = server.player("watcher"), menus(posted)[0].options[4]
    read = await watcher.select(posted, option.value)
    assert as_message(read).flags.ephemeral
    assert f"Text of {option.label[-2:]}." in text_of(read)
    opened = await watcher.click(posted, labels(posted)[0])
    assert "player1, move 1 of 3" in text_of(opened)


async def test_a_channel_that_takes_no_post_is_named_as_the_cause(server):
    me, _ = await pod(server)
    await release(server, me)
    shown = await me.slash("draft review")
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "I cannot post there" in text_of(await me.click(shown, "Post"))


async def test_an_erased_player_is_not_named(server):
    me, rival = await pod(server)
    await release(server, me)
    question = await rival.slash("privacy erase")
    await rival.click(question, labels(question)[0])
    text = text_of(await me.slash("draft review"))
    assert "Former player" in text
    assert "player2" not in text


@pytest.mark.parametrize("format_id", ["tower", "winston", "grid", "crypt", "roshambo", "sealed"])
async def test_every_move_of_other_kinds_of_format_has_a_screen(server, format_id):
    small = {"tower": {"target": 10}, "winston": {"stack": 10}, "grid": {"grids": 2}}
    players = await start_format(server, format_id, 1, **small.get(format_id, {}))
    await server.play(players)
    shown, seen = await players[0].slash("draft review"), []
    while not seen or not as_message(shown).components[0].children[1].disabled:
        seen.append(as_message(shown).embeds[0].description)
        if not as_message(shown).components[0].children[1].disabled:
            await players[0].click(shown, "Next ▶")
    assert all(seen)
    assert all_formats()[format_id].name in text_of(shown)


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.name)
async def test_moves_that_a_release_stored_can_be_reviewed(server, path):
    old = Thawed(server, path)
    await old.start(
        then="DELETE FROM drafts WHERE id != 1; DELETE FROM chores WHERE draft_id != 1;"
    )
    draft = await server.draft()
    me, *others = [p for p in old.players.values() if p.id in draft.players]
    [(offered, [taken]), *_] = await truth(server, draft.seat_of(me.id))
    assert f"**{taken}**\xa0✔" in text_of(await me.slash("draft review"))

    for player in others:
        question = await player.slash("draft drop")
        await player.click(question, labels(question)[0])
    me.popup = await me.slash("draft show")
    await server.play([me])
    text = text_of(await me.slash("draft review"))
    assert all(title in text for title in offered)
    assert "→" in text
    assert "🤖 A bot would have done the same." in text or "🤖 A bot would pick " in text


async def test_a_sample_pack_is_public_and_its_cards_can_be_read(server):
    await import_list(server, "my: list", RATED)
    asker, other = server.players(2)
    posted = await asker.slash("cards sample", name="my: list")
    assert not as_message(posted).flags.ephemeral
    titles = [option.label.partition(" ")[2] for option in menus(posted)[0].options]
    assert len(set(titles)) == 15
    assert f"||{min(titles)}||" in text_of(posted)
    await server.restart()
    read = await other.select(posted, menus(posted)[0].options[3].value)
    assert as_message(read).flags.ephemeral
    assert f"Text of {titles[3][-2:]}." in text_of(read)


async def test_a_sample_of_an_unknown_list_is_refused_in_private(server):
    reply = await server.player("asker").slash("cards sample", name="nothing")
    assert as_message(reply).flags.ephemeral
    assert "There is no card set or list" in text_of(reply)


async def test_a_reviews_controls_work_only_within_reach_of_the_draft(server):
    me, rival = await pod(server)
    await release(server, me)
    kept = await rival.click(rival.screen, "Review")
    await rival.click(await rival.slash("privacy erase"), "Erase my data")
    for label in ("Post", "Next ▶"):
        assert "There is no draft" in text_of(await rival.click(kept, label))
    assert "asks" not in server.said()
    stranger = foreign_moderator(server)
    for control in ("start:1", "open:1:0:0", "go:1:0:0:offer:0", "post:1:0:0"):
        assert "There is no draft" in text_of(await press(server, stranger, f"review:{control}"))


async def test_a_move_that_was_made_for_a_player_is_judged_from_the_cards_alone(server):
    players = server.players(2)
    await server.start("rochester start", players, cards="coc-core", packs=1, size=4, clock="30s")
    [first] = (player for player in players if player.is_asked)
    await first.choose()
    await server.env.advance_time(45)
    await server.play(players)
    await release(server, players[0])
    assert "A bot would rate" in text_of(await first.slash("draft review"))
