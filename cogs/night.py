"""/night: scheduling draft nights, and the buttons of their messages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import Interaction, Role, TextChannel, app_commands
from discord.app_commands import Range
from discord.ext.commands import Bot, Cog

from bot.engine import Refusal
from bot.engine.words import listed
from bot.formats import format_named
from bot.nights import course
from bot.nights.night import MOST_SIGN_UPS, Evening, Night, Phase
from bot.nights.service import NoSuchNight
from bot.nights.times import Schedule, read_when, read_zone
from bot.ui.callers import person_of, require_moderator, where
from bot.ui.commands import Choices, FeatureGroup, choices, command
from bot.ui.nights import form, organiser
from bot.ui.nights.conductor import Conductor
from bot.ui.nights.permissions import require_night_channel
from bot.ui.nights.posts import receipt, sign_up_buttons
from bot.ui.replies import patiently, say
from bot.ui.router import control, selected
from bot.ui.screen import Screen, confirmation, control_id

WHICH_NIGHT = "Which night, if there are several"


@app_commands.guild_only()
class NightCog(FeatureGroup, name="night", description="Schedule draft nights that run themselves"):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.conductor = Conductor(self.app)
        self.nights = self.conductor.nights

    @Cog.listener("on_ready")
    @Cog.listener("on_resumed")
    async def resume(self) -> None:
        await self.conductor.resume()

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        if self.app.stage.client.is_ready():  # One shard came back with a new session.
            await self.conductor.resume()

    @Cog.listener()
    async def on_disconnect(self) -> None:
        self.conductor.suspend()

    async def _night_choices(self, interaction: Interaction, typed: str) -> Choices:
        nights = await self._scheduled(interaction)
        return choices(((f"{n.title}: {n.schedule.describe()}", f"#{n.id}") for n in nights), typed)

    @command("Schedule a draft night, once or weekly")
    @app_commands.describe(**form.HELP)
    @form.completing
    @app_commands.autocomplete(when=form.when_choices)
    @form.offering_awkward
    async def create(
        self,
        interaction: Interaction,
        when: Range[str, 1, 60],
        format: str,  # noqa: A002
        weekly: bool = True,
        name: Range[str, 1, 60] | None = None,
        time_zone: Range[str, 1, 60] | None = None,
        channel: TextChannel | None = None,
        cards: str | None = None,
        options: str | None = None,
        clock: str | None = None,
        cap: Range[int, 0, MOST_SIGN_UPS] | None = None,
        pod_size: Range[int, 2, 12] | None = None,
        awkward: str | None = None,
        role: Role | None = None,
        sign_up: str | None = None,
        ready_check: Range[int, 0, 1440] | None = None,
    ) -> None:
        host = (await require_moderator(interaction)).person
        guild_id, _ = where(interaction)
        place = require_night_channel(channel or interaction.channel)
        profile = await self.app.profiles.server(guild_id)
        zone = read_zone(time_zone or profile.time_zone)
        schedule = Schedule(read_when(when, zone, self.app.drafts.now()), zone, weekly)
        format_id = format_named(format).id
        night = Night(guild_id, place.id, host, schedule, format_id, clock=profile.clock_seconds)
        form.Form(
            name, None, cards, options, clock, cap, pod_size, awkward, role, sign_up, ready_check
        ).apply(night)
        night = await patiently(interaction, self.nights.create(night))
        self.conductor.wake(night.id)
        await self._show(interaction, night, "Scheduled. I will run it from here.")

    @command("Change a night. Sign-ups are kept", night=WHICH_NIGHT, no_role="Stop pinging a role")
    @app_commands.describe(**form.EDIT_HELP)
    @form.completing
    @app_commands.autocomplete(night=_night_choices)
    @form.offering_awkward
    async def edit(
        self,
        interaction: Interaction,
        night: str | None = None,
        when: Range[str, 1, 60] | None = None,
        format: str | None = None,  # noqa: A002
        weekly: bool | None = None,
        name: Range[str, 1, 60] | None = None,
        time_zone: Range[str, 1, 60] | None = None,
        channel: TextChannel | None = None,
        cards: str | None = None,
        options: str | None = None,
        clock: str | None = None,
        cap: Range[int, 0, MOST_SIGN_UPS] | None = None,
        pod_size: Range[int, 2, 12] | None = None,
        awkward: str | None = None,
        role: Role | None = None,
        no_role: bool = False,
        sign_up: str | None = None,
        ready_check: Range[int, 0, 1440] | None = None,
    ) -> None:
        found, upcoming = await self._moderated(interaction, night)
        given = form.Form(
            name, channel, cards, options, clock, cap, pod_size, awkward, role, sign_up, ready_check
        )

        async def change() -> Night:
            async with self._changing(interaction, found.id) as edited:
                evening, now = edited.still_upcoming(upcoming.id), self.app.drafts.now()
                if any(each.phase is Phase.SEATING for each in edited.evenings):
                    raise Refusal("Its pods are being opened. Try again in a moment.")
                if format and (rules := format_named(format)) is not edited.rules:
                    edited.format_id, edited.options, edited.pod_size = rules.id, {}, None
                edited.role_id = None if no_role else edited.role_id
                given.apply(edited)
                schedule = form.changed_schedule(
                    edited.schedule, evening.local, when, time_zone, weekly, now
                )
                course.revise(edited, evening, schedule, now)
                await self.nights.check(edited)
            return edited

        await self._show(interaction, await patiently(interaction, change()), "Saved.")

    @command("This server's draft nights", name="list")
    async def list_nights(self, interaction: Interaction) -> None:
        nights = await self.nights.of_server(where(interaction)[0])
        await self.app.stage.show(interaction, organiser.list_screen(nights, self.app.drafts.now()))

    @command("Begin a night's next date early", night=WHICH_NIGHT)
    @app_commands.autocomplete(night=_night_choices)
    async def start(self, interaction: Interaction, night: str | None = None) -> None:
        found = await self._moderated(interaction, night)
        await self.app.stage.show(interaction, organiser.start_question(*found))

    @command("Call off a night's next date", night=WHICH_NIGHT)
    @app_commands.autocomplete(night=_night_choices)
    async def skip(self, interaction: Interaction, night: str | None = None) -> None:
        found = await self._moderated(interaction, night)
        await self.app.stage.show(interaction, organiser.skip_question(*found))

    @command("Take a night off the schedule for good", night=WHICH_NIGHT)
    @app_commands.autocomplete(night=_night_choices)
    async def delete(self, interaction: Interaction, night: str | None = None) -> None:
        found = await self._moderated(interaction, night)
        await self.app.stage.show(interaction, organiser.delete_question(*found))

    @control("night:show")
    async def show_details(self, interaction: Interaction) -> None:
        night, _ = await self._find(interaction, f"#{''.join(selected(interaction))}")
        await self._show(interaction, night, "")

    @control("night:start")
    async def start_early(
        self, interaction: Interaction, night_id: int, evening_id: int, how: str
    ) -> None:
        await require_moderator(interaction)
        async with self._changing(interaction, night_id) as night:
            evening, now = night.still_upcoming(evening_id), self.app.drafts.now()
            if how == "open":
                if not evening.is_open:
                    course.open_sign_up(night, evening, now)
                done = "Sign-up is open."
            elif how == "check":
                course.check_now(evening, now)
                done = "The ready check is on. /night start again ends it early."
            else:
                course.close(night, evening, now, everyone=how == "everyone")
                if evening.over:
                    raise Refusal("There is nobody to seat yet.")
                done = "The pods are starting."
        await say(interaction, done, replace=True)

    @control("night:skip")
    async def confirm_skip(self, interaction: Interaction, night_id: int, evening_id: int) -> None:
        await require_moderator(interaction)
        async with self._changing(interaction, night_id) as night:
            evening = night.still_upcoming(evening_id)
            course.call_off(night, evening, "A moderator skipped it.", self.app.drafts.now())
        await say(interaction, f"Skipped {night.title}.", replace=True)

    @control("night:delete")
    async def confirm_delete(self, interaction: Interaction, night_id: int) -> None:
        await require_moderator(interaction)
        async with self._changing(interaction, night_id) as night:
            course.delete(night)
        await say(interaction, f"Deleted {night.title}.", replace=True)

    @control("night:join")
    async def join(self, interaction: Interaction, night_id: int, evening_id: int) -> None:
        async with self._changing(interaction, night_id) as night:
            evening = night.still_upcoming(evening_id)
            entry = course.sign_up(night, evening, person_of(interaction.user))
        await self.app.stage.show(interaction, Screen(receipt(night, evening, entry)))

    @control("night:leave")
    async def ask_leave(self, interaction: Interaction, night_id: int, evening_id: int) -> None:
        """Asks first only if a slip of the thumb would send them to the back of a queue."""
        night = await self._own(interaction, night_id)
        evening = night.still_upcoming(evening_id)
        if evening.sign_up_of(interaction.user.id) and night.within_cap(evening.sign_ups)[1]:
            question = "Give up your place? If you come back, you join the end of the waiting list."
            action = control_id("night", "withdraw", night_id, evening_id)
            await self.app.stage.show(interaction, confirmation(question, "Give it up", action))
        else:
            await self._withdraw(interaction, night_id, evening_id, replace=False)

    @control("night:withdraw")
    async def confirm_leave(self, interaction: Interaction, night_id: int, evening_id: int) -> None:
        await self._withdraw(interaction, night_id, evening_id, replace=True)

    async def _withdraw(
        self, interaction: Interaction, night_id: int, evening_id: int, *, replace: bool
    ) -> None:
        async with self._changing(interaction, night_id) as night:
            course.withdraw(night, night.still_upcoming(evening_id), interaction.user.id)
        await say(interaction, f"You have withdrawn from {night.title}.", replace=replace)

    @asynccontextmanager
    async def _changing(self, interaction: Interaction, night_id: int) -> AsyncIterator[Night]:
        """Saves a change to a night of the caller's own server, and has it acted on."""
        await self._own(interaction, night_id)
        async with self.nights.edit(night_id) as night:
            yield night
        self.conductor.wake(night_id)

    async def _own(self, interaction: Interaction, night_id: int) -> Night:
        night = await patiently(interaction, self.nights.get(night_id))  # Pods may be opening.
        if night.guild_id != interaction.guild_id:
            raise NoSuchNight
        return night

    async def _scheduled(self, interaction: Interaction) -> list[Night]:
        nights = await self.nights.of_server(interaction.guild_id or 0)
        return [night for night in nights if night.upcoming]

    async def _moderated(
        self, interaction: Interaction, named: str | None
    ) -> tuple[Night, Evening]:
        await require_moderator(interaction)
        return await self._find(interaction, named)

    async def _find(self, interaction: Interaction, named: str | None) -> tuple[Night, Evening]:
        """The night that an option names, or the only one, with its next date."""
        nights = await patiently(interaction, self._scheduled(interaction))
        if named:
            wanted = named.strip().casefold()
            nights = [n for n in nights if wanted in (f"#{n.id}", str(n.id), n.title.casefold())]
        if not nights:
            raise NoSuchNight if named else Refusal("No night is scheduled. Try /night create.")
        if len(nights) > 1:
            titles = listed((f"{night.title} (#{night.id})" for night in nights), "or")
            raise Refusal(f"Which night: {titles}? Choose it in the night option.")
        assert nights[0].upcoming
        return nights[0], nights[0].upcoming

    async def _show(self, interaction: Interaction, night: Night, headline: str) -> None:
        assert interaction.guild is not None
        outline = await patiently(interaction, self.nights.describe(night))
        now = self.app.drafts.now()
        screen = organiser.night_screen(night, interaction.guild, outline, headline, now)
        if night.upcoming and night.upcoming.is_open:
            screen.rows = [sign_up_buttons(night, night.upcoming)]
        await self.app.stage.show(interaction, screen)


async def setup(bot: Bot) -> None:
    await bot.add_cog(NightCog(bot))
