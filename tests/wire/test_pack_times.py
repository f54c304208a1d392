from benchmarks.wire.passing import PackTimes
from benchmarks.wire.players import Habits, Pod
from benchmarks.wire.server import Discord
from benchmarks.wire.world import Message


async def test_a_pack_is_due_when_both_its_passer_and_its_taker_have_picked():
    discord = Discord(clock=lambda: 0)
    pod = Pod(discord, discord.add_channel(discord.add_guild()), 3, Habits())
    times = PackTimes(pod)

    def show(seat, pick):
        message = Message(pod.users[seat].dm, 0)
        title = f"Pack 2 of 4, pick {pick}"
        message.write({"content": "Your turn.", "embeds": [{"title": title}]}, {})
        return message

    for seat, after in enumerate((1, 2, 4)):  # They pick at 1, 3 and 7 seconds.
        discord.skip(after)
        confirm = {"custom_id": "draft:commit:1:1:x", "type": 2}
        times.note(await discord.click(pod.users[seat], show(seat, 1), confirm))
    discord.skip(0.5)
    show(0, 2)
    show(1, 2)
    discord.skip(10)

    # The second pack goes right: from seat 1 to seat 0. The last seat is still waiting.
    assert list(times.waits(0, 100)) == [4.5, 0.5, 10.5]
    assert list(times.waits(0, 5)) == [4.5]


async def test_a_repeated_click_is_passed_over_if_its_message_has_moved_on_meanwhile():
    discord = Discord(clock=lambda: 0)
    pod = Pod(discord, discord.add_channel(discord.add_guild()), 2, Habits())
    times, message = PackTimes(pod), Message(pod.users[0].dm, 0)
    click = await discord.click(pod.users[0], message, {"custom_id": "draft:commit:1", "type": 2})
    message.write({"content": "Waiting for the others.", "embeds": [{"title": "Pack 1"}]}, {})
    times.note(click)
    assert list(times.waits(0, 100)) == []
