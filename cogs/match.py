"""/match: the games after a draft, by command and by button."""

from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Bot, Cog

from bot.drafts.draft import Draft, Person, Status
from bot.engine import count_of, who
from bot.nights import reporting
from bot.nights.matches import Matches
from bot.nights.reporting import MOST_GAMES, read_score
from bot.nights.tournament import Score, System
from bot.ui.callers import WHICH_DRAFT, actor_of, draft_choices, person_of
from bot.ui.commands import FeatureGroup, command
from bot.ui.hosting import controlled
from bot.ui.matches import screens
from bot.ui.matches.finding import (
    NOT_YOURS,
    controlled_games,
    entrant,
    find_games,
    own_games,
    own_seat,
    reachable,
)
from bot.ui.matches.posting import Poster
from bot.ui.matches.screens import route
from bot.ui.replies import patiently, say
from bot.ui.router import control
from bot.ui.screen import Screen, confirmation
from bot.ui.seats import seat_choices
from bot.ui.text import escape

completing = partial(app_commands.autocomplete, draft=draft_choices)

Games = Range[int, 0, MOST_GAMES]


@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class MatchCommands(FeatureGroup, name="match", description="The games after a draft"):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.matches = Matches(self.app.database, self.app.drafts)
        self._poster = Poster(self.app, self.matches)

    @Cog.listener()
    async def on_ready(self) -> None:
        await self._poster.resume()

    @command(
        "Pair a finished draft's players (host or moderator)",
        pairings="How to pair them (default: Swiss)",
        rounds="How many rounds (default: usually 3, or a whole round robin)",
        draft=WHICH_DRAFT,
    )
    @app_commands.choices(
        pairings=[Choice(name=s.label.capitalize(), value=s.value) for s in System]
    )
    @completing()
    async def start(
        self,
        interaction: Interaction,
        pairings: str = System.SWISS.value,
        rounds: Range[int, 1, 99] | None = None,
        draft: str | None = None,
    ) -> None:
        actor = await actor_of(interaction)
        found = await find_games(
            interaction,
            draft,
            suits=lambda each: actor.may_run(each) and each.status is Status.FINISHED,
            missing=f"There is no finished draft here for you to pair. {NOT_YOURS}.",
            paired=False,
        )
        await self._pair(interaction, await controlled(interaction, found.id), pairings, rounds)

    @control("match:start")
    async def ask_system(self, interaction: Interaction, draft_id: int) -> None:
        draft = await reachable(interaction, draft_id)
        if tournament := await self.matches.find(draft_id):
            await self._show(interaction, screens.standings_screen(draft, tournament))
            return
        reporting.require_pairable(await controlled(interaction, draft_id))
        await self._show(interaction, screens.system_screen(draft))

    @control("match:pair")
    async def pair(self, interaction: Interaction, draft_id: int, system: str) -> None:
        await self._pair(interaction, await controlled(interaction, draft_id), system, None)

    async def _pair(
        self, interaction: Interaction, draft: Draft, system: str, rounds: int | None
    ) -> None:
        tournament = await patiently(interaction, self.matches.start(draft, System(system), rounds))
        plan = f"{tournament.system.label}, {count_of(tournament.length, 'round')}"
        await self._intervened(interaction, draft, f"{who(0)} started the games: {plan}.")

    @command(
        "Report your match. Your opponent confirms it",
        wins="Games that you won",
        losses="Games that you lost",
        draws="Games that were drawn",
        draft=WHICH_DRAFT,
    )
    @completing()
    async def report(
        self,
        interaction: Interaction,
        wins: Games,
        losses: Games,
        draws: Games = 0,
        draft: str | None = None,
    ) -> None:
        found = await own_games(interaction, draft)
        number = len((await self.matches.get(found)).rounds)
        await self.score(interaction, found.id, number, wins, losses, draws)

    @control("match:report")
    async def ask_score(self, interaction: Interaction, draft_id: int, number: int) -> None:
        draft, seat = await own_seat(interaction, draft_id)
        match = reporting.own_match(await self.matches.get(draft), seat, number)
        await self._show(interaction, screens.report_screen(draft, match, seat, number))

    @control("match:score")
    async def score(
        self,
        interaction: Interaction,
        draft_id: int,
        number: int,
        wins: int,
        losses: int,
        draws: int,
    ) -> None:
        draft, seat = await own_seat(interaction, draft_id)
        async with self.matches.edit(draft) as tournament:
            match = reporting.report(tournament, seat, number, read_score(wins, losses, draws))
        await self._show(interaction, screens.reported_screen(draft, match, seat), replace=True)

    @control("match:confirm")
    async def confirm(
        self,
        interaction: Interaction,
        draft_id: int,
        number: int,
        asked: int,
        wins: int,
        losses: int,
        draws: int,
    ) -> None:
        draft, seat = await own_seat(interaction, draft_id, asked)
        async with self.matches.edit(draft) as tournament:
            match = reporting.confirm(tournament, seat, number, Score(wins, losses, draws))
        await self._show(interaction, screens.reported_screen(draft, match, seat))

    @control("match:dispute")
    async def dispute(
        self, interaction: Interaction, draft_id: int, number: int, asked: int
    ) -> None:
        await own_seat(interaction, draft_id, asked)
        await self.ask_score(interaction, draft_id, number)

    @command("See the standings and this round's pairings", draft=WHICH_DRAFT)
    @completing()
    async def standings(self, interaction: Interaction, draft: str | None = None) -> None:
        user_id, here = interaction.user.id, interaction.channel_id
        found = await find_games(
            interaction,
            draft,
            suits=lambda each: each.channel_id == here or user_id in (each.host.id, *each.players),
            missing="There are no matches here. A host pairs a finished draft with /match start.",
        )
        await self._show(
            interaction, screens.standings_screen(found, await self.matches.get(found))
        )

    @control("match:standings")
    async def show_standings(self, interaction: Interaction, draft_id: int) -> None:
        draft = await reachable(interaction, draft_id)
        await self._show(
            interaction, screens.standings_screen(draft, await self.matches.get(draft))
        )

    @command(
        "Set or change a result (host or moderator)",
        player="Either player in the match",
        wins="Games that this player won",
        losses="Games that this player lost",
        draws="Games that were drawn",
        number="Which round (default: the latest)",
        draft=WHICH_DRAFT,
    )
    @app_commands.rename(number="round")
    @completing(player=seat_choices)
    async def correct(
        self,
        interaction: Interaction,
        player: str,
        wins: Games,
        losses: Games,
        draws: Games = 0,
        number: Range[int, 1, 99] | None = None,
        draft: str | None = None,
    ) -> None:
        found, score = await controlled_games(interaction, draft), read_score(wins, losses, draws)
        async with self.matches.edit(found) as tournament:
            seat, number = entrant(found, tournament, player), number or len(tournament.rounds)
            opponent = reporting.correct(tournament, seat, number, score)
        text = f"{who(0)} set a result in round {number}: {who(1)} {score} {who(2)}."
        players = (found.seats[at].holder for at in (seat, opponent))
        await self._intervened(interaction, found, text, *players)

    @command("Leave the games", player="Someone else (host or moderator)", draft=WHICH_DRAFT)
    @completing(player=seat_choices)
    async def drop(
        self, interaction: Interaction, player: str | None = None, draft: str | None = None
    ) -> None:
        if player is None:
            await self.ask_drop(interaction, (await own_games(interaction, draft)).id)
            return
        found = await controlled_games(interaction, draft)
        seat = entrant(found, await self.matches.get(found), player)
        await self._ask_drop(interaction, found, seat)

    @control("match:ask-drop")
    async def ask_drop(self, interaction: Interaction, draft_id: int) -> None:
        await self._ask_drop(interaction, *await own_seat(interaction, draft_id))

    async def _ask_drop(self, interaction: Interaction, draft: Draft, seat: int) -> None:
        reporting.drop(await self.matches.get(draft), seat)  # On a copy, to refuse before asking.
        question = (
            f"Drop **{escape(draft.names[seat])}** from the games of {escape(draft.title)}? "
            "Results so far stay, and a match that is not yet confirmed is lost."
        )
        await self._show(interaction, confirmation(question, "Drop", route("drop", draft.id, seat)))

    @control("match:drop")
    async def confirm_drop(self, interaction: Interaction, draft_id: int, seat: int) -> None:
        draft = await reachable(interaction, draft_id)
        own = draft.seat_of(interaction.user.id) == seat
        if not own:
            await controlled(interaction, draft_id)
        async with self.matches.edit(draft) as tournament:
            reporting.drop(tournament, seat)
        text = f"{who(0)} dropped{f' {who(1)}' * (not own)} from the games."
        await self._intervened(interaction, draft, text, draft.seats[seat].holder)

    @command("End the games early (host or moderator)", draft=WHICH_DRAFT)
    @completing()
    async def end(self, interaction: Interaction, draft: str | None = None) -> None:
        found = await controlled_games(interaction, draft)
        reporting.require_under_way(await self.matches.get(found))
        question = (
            f"End the games of **{escape(found.title)}** now? Confirmed results make the final "
            "standings, and the pools and the log open to everyone."
        )
        await self._show(
            interaction, confirmation(question, "End the games", route("end", found.id))
        )

    @control("match:end")
    async def confirm_end(self, interaction: Interaction, draft_id: int) -> None:
        draft = await controlled(interaction, draft_id)
        async with self.matches.edit(draft) as tournament:
            reporting.end(tournament)
        await self._intervened(interaction, draft, f"{who(0)} ended the games early.")

    async def _intervened(
        self, interaction: Interaction, draft: Draft, text: str, *others: Person
    ) -> None:
        """`who(0)` in the text is the caller."""
        async with self.app.drafts.edit(draft.id) as change:
            change.announce(text, person_of(interaction.user), *others)
        await say(interaction, f"Done. {change.draft.notices[-1].read()}", replace=True)

    async def _show(
        self, interaction: Interaction, screen: Screen, *, replace: bool = False
    ) -> None:
        await self.app.stage.show(interaction, screen, replace=replace)


async def setup(bot: Bot) -> None:
    await bot.add_cog(MatchCommands(bot))
