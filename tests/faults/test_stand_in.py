"""The stand-in refuses what Discord would, or the tests that use it would prove too little."""

import aiohttp
import pytest

from benchmarks.standin.server import MAX_FILE_BYTES, MAX_FILES, stand_in


async def post(discord, channel, sizes):
    form = aiohttp.FormData({"payload_json": "{}"}, default_to_multipart=True)
    for number, size in enumerate(sizes):
        form.add_field(f"files[{number}]", bytes(size), filename=f"{number}.bin")
    url = f"{discord.url}/channels/{channel}/messages"
    async with aiohttp.ClientSession() as session, session.post(url, data=form) as response:
        return (await response.json()).get("code")


@pytest.mark.filterwarnings("ignore:Sending a large body")
@pytest.mark.parametrize(
    ("sizes", "code"),
    [
        ([MAX_FILE_BYTES] * 2, None),
        ([MAX_FILE_BYTES + 1], 40005),
        ([MAX_FILE_BYTES] * 3, 40005),
        ([1] * (MAX_FILES + 1), 40005),
    ],
)
async def test_uploads_are_limited_by_file_and_by_message(sizes, code):
    async with stand_in({1: [10]}) as discord:
        assert await post(discord, 10, sizes) == code


async def test_the_bot_posts_only_where_it_can_view():
    async with stand_in({1: [10, 11, 12], 2: [20]}) as discord:
        discord.guilds.hidden.add(11)
        discord.guilds.commands_only.add(2)
        await discord.delete_channel(1, 12)
        codes = [await post(discord, channel, [1]) for channel in (10, 11, 12, 20)]
    assert codes == [None, 50001, 10003, 50001]
