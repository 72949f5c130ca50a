"""A script that uses every command, button and autocomplete once."""

import gzip
from functools import partial

from benchmarks.standin import client
from benchmarks.standin.exchange import Reply
from benchmarks.standin.payloads import Member
from benchmarks.stopwatch import Stopwatch
from benchmarks.tour_expeditions import go_on_an_expedition
from benchmarks.tour_gm_panel import run_an_evening
from benchmarks.tour_hauls import tour_hauls
from benchmarks.tour_player_panel import play_by_taps
from benchmarks.tour_shops import keep_a_shop
from benchmarks.venues import Venue, hero
from bot.model.frozen import replace
from bot.queries.spans import EVENING_GAP_SECONDS


class Lap:
    """Two players who have not yet acted, their GM, and a newcomer."""

    def __init__(self, watch: Stopwatch, venue: Venue, number: int) -> None:
        self.watch, self.venue, self.number = watch, venue, number
        self.run, self.press, self.submit = watch.run, watch.press, watch.submit
        self.variant = venue.index + number
        first, second = 2 * number + 1, 2 * number + 2
        self.gm, self.ana, self.bo = venue.gm, venue.player(first), venue.player(second)
        self.mira, self.thorn = hero(first), hero(second)
        self.newcomer = venue.player(500 + number)

    async def play(self) -> None:
        """Each lap is an evening of its own, so that a recap has an evening's worth to read."""
        self.watch.discord.clock_offset += EVENING_GAP_SECONDS
        for scene in (
            self._typing,
            self._goods,
            self._shopping,
            self._sale_project,
            self._group_purchase,
            self._sharing,
            self._gear,
            self._fight,
            self._cast,
            self._running_the_game,
            self._hauls,
            self._paperwork,
            self._undoing,
            self._looking,
            partial(keep_a_shop, self),
            partial(play_by_taps, self),
            partial(run_an_evening, self),
            partial(go_on_an_expedition, self),
            self._setting_up,
        ):
            await scene()

    async def play_long(self) -> None:
        """These read the whole ledger or send files, so they get fewer laps."""
        receipt = await self.run(self.bo, "search", item="Knife")
        await self.watch.time("Verify", self.ana, client.context_menu("Verify", receipt))
        await self.watch.let_finish()
        for path in ("audit luck", "audit verify", "audit reveal"):
            await self._run_long(self.gm, path)
        await self._run_long(self.ana, "audit staff")
        recap = await self._run_long(self.ana, "recap", character=self.mira)
        await self.press(self.ana, recap, "recap_csv")
        await self.watch.let_finish()
        chart = await self.press(self.ana, recap, "recap_chart")
        await self.watch.let_finish()
        await self.press(self.ana, chart, "recap_chart_share")
        await self.watch.let_finish()
        await self.run(self.gm, "catalogue add", name="Oddment", about="Odd.", coins=5)
        listing = await self._run_long(self.gm, "catalogue export")
        edited = self._attached(listing, edit=bytes.maketrans(b".!", b"!."))
        preview = await self._run_long(self.gm, "catalogue import", file=edited)
        await self._confirm_import(preview)
        await self._moving_in()
        await self.run(self.gm, "catalogue remove", item="Oddment")
        export = await self._run_long(self.gm, "campaign export")
        host = self._elsewhere(self.gm, 2)
        await self._run_long(host, "campaign import", file=self._attached(export))
        await self.press(host, await self.run(host, "campaign delete"), "delete")
        await self.run(host, "campaign restore", campaign=await self._last_deleted(host))
        await self.press(host, await self.run(host, "campaign delete"), "delete")
        await self._import_in_pieces(host, export)
        await self.press(host, await self.run(host, "campaign delete"), "delete")
        await self.watch.let_finish()
        # The copy may have pushed the original out of memory, and loading is timed on its own.
        await self.watch.discord.ask(self.ana, self.watch.discord.commands.run("help"))

    async def _run_long(self, member: Member, path: str, **options: object) -> Reply:
        reply = await self.run(member, path, **options)
        await self.watch.let_finish()
        return reply

    async def _import_in_pieces(self, member: Member, export: Reply) -> None:
        discord = self.watch.discord
        ((name, data),) = export.files.items()
        packed = data if name.endswith(".gz") else gzip.compress(data)
        halves = enumerate((packed[:100], packed[100:]), 1)
        pieces = [discord.upload(f"export.json.gz.00{n}", half) for n, half in halves]
        form = await discord.ask(member, discord.commands.run("campaign import", file=pieces[0]))
        await self.watch.time("button pieces", member, client.submit_files(form, pieces))
        await self.watch.let_finish()

    async def _last_deleted(self, member: Member) -> str:
        typing = self.watch.discord.commands.complete("campaign restore", "campaign", campaign="")
        return str((await self.watch.discord.ask(member, typing)).sent["choices"][0]["value"])

    async def _moving_in(self) -> None:
        rows = f"Who,Item,Qty,Remarks\n{self.mira},Candle,2,short\n,Bell,1,\n".encode()
        file = self.watch.discord.upload("party.csv", rows)
        preview = await self._run_long(self.gm, "character import", file=file)
        uses = await self.press(self.gm, preview, "import_pick", "column 3")
        await self.press(self.gm, uses, "import_back")
        changed = await self.press(self.gm, uses, "import_use", "notes")
        await self._confirm_import(changed)

    async def _confirm_import(self, preview: Reply | None) -> None:
        if await self.press(self.gm, preview, "import_confirm"):
            await self.watch.let_finish()

    def _attached(self, reply: Reply, edit: bytes | None = None) -> client.Attachment:
        ((name, data),) = reply.files.items()
        return self.watch.discord.upload(name, data.translate(edit))

    async def _typing(self) -> None:
        commands = self.watch.discord.commands
        typed = ("", "e", "elven kn", "helaing potoin")[self.variant % 4]
        for path, option in commands.completions():
            member = self.gm if path.startswith("gm ") else self.ana
            others = {"character": self.mira} if "character" in commands.options[path] else {}
            request = commands.complete(path, option, **others | {option: typed})
            await self.watch.time(f"typing /{path} {option}", member, request)

    async def _goods(self) -> None:
        found = await self.run(self.ana, "search", item="Knife")
        await self.press(self.ana, found, "boost")
        await self.run(self.ana, "spend", resource="obscure", amount=2, reason="A bribe")
        await self.run(self.ana, "barter", give="grey", get="obscure")
        unlisted = await self.run(self.ana, "search", item="Zzyzx Quux")
        form = await self.press(self.gm, unlisted, "price")
        await self.submit(self.gm, form, category="general")
        misspelt = self.watch.discord.commands.run("search", item="Lokpicks")
        await self.press(self.ana, await self.watch.discord.ask(self.ana, misspelt), "remedy")

    async def _shopping(self) -> None:
        await self.run(self.ana, "buy", item="Candle")
        await self._give("Crowbar", 4)
        await self.run(self.ana, "sell", item="Crowbar")
        await self.run(self.ana, "onhand", item="Soap")
        await self.press(self.ana, await self.run(self.ana, "invest", value=2), "remedy")
        waiting = await self.run(self.ana, "licence", kind="regulated", take=10)
        await self.press(self.gm, waiting, "advance")
        form = await self.press(self.gm, await self.run(self.bo, "buy", item="Zorbline"), "price")
        priced = await self.submit(self.gm, form, value="3", licence="illegal", keep="no")
        await self.press(self.bo, priced, "black_market")
        await self.run(self.ana, "wealthroll", event="gain")
        await self.run(self.ana, "appraise", power=2)

    async def _sale_project(self) -> None:
        await self.run(self.gm, "campaign rules", preset="tiers")
        await self._give("Bell", 30)
        sale: Reply | None = await self.run(self.ana, "sell", item="Bell", quantity=20)
        form = await self.press(self.ana, sale, "sale_more")
        sale = await self.submit(self.ana, form, item="Bell", quantity="1")
        for verb in ("sale_roll", "sale_until", "sale_quit"):
            sale = await self.press(self.ana, sale, verb)
        await self.run(self.gm, "campaign rules", preset="mixed", turn_on="coins")

    async def _group_purchase(self) -> None:
        card = await self.run(self.ana, "grouppurchase", item="Crowbar")
        await self.press(self.bo, await self.press(self.bo, card, "group_join"), "group_leave")
        joined = await self.press(self.bo, card, "group_join")
        if members := await self.press(self.ana, joined, "group_members"):
            last = members.controls[0]["options"][-1]["value"]
            await self.press(self.ana, members, "group_remove", last)
        enough = await self.press(self.gm, card, "group_add", self.thorn)
        await self.press(self.ana, enough, "group_confirm")
        card = await self.run(self.ana, "grouppurchase", item="Pistol")
        await self.press(self.ana, card, "group_cancel")

    async def _sharing(self) -> None:
        for member, verb in ((self.bo, "agree"), (self.bo, "decline"), (self.ana, "withdraw")):
            offer = await self.run(self.ana, "give", to=self.thorn, item="Crowbar")
            cards = await self.run(self.bo, "sheet")
            for menu in (each for each in cards.controls if "options" in each):
                await self.press(self.bo, cards, "reopen", menu["options"][0]["value"])
            await self.press(member, offer, verb)
        await self.run(self.ana, "stash put", item="Crowbar")
        await self.run(self.ana, "stash show")
        await self.run(self.bo, "stash take", item="Crowbar (C)")

    async def _gear(self) -> None:
        await self._give("Healing Potion", 1, grade="S")
        await self.run(self.ana, "use", item="Healing Potion (S)")
        await self.run(self.ana, "item add", item="Lucky Pebble")
        await self.run(self.ana, "item note", item="Lucky Pebble", note="From home")
        await self.run(self.ana, "item info", item="Lucky Pebble")
        await self.run(self.ana, "equip", item="Lucky Pebble", action="drop")
        await self.run(self.ana, "item fetch", item="Lucky Pebble")
        await self.run(self.ana, "item discard", item="Lucky Pebble")

    async def _fight(self) -> None:
        await self._give("Hammer", 2)
        await self.run(self.gm, "campaign rules", carrying="bulk")
        await self.run(self.gm, "gm battle", action="start")
        await self._give("Soap", 1)
        await self.run(self.gm, "gm disarm", character=self.mira, item="Soap")
        await self.run(self.gm, "gm damage", character=self.mira, item="Hammer", hits=2)
        await self.run(self.gm, "gm battle", action="end")
        await self.run(self.ana, "item repair", item="Hammer", skill=12)
        await self.run(self.gm, "campaign rules", carrying="none")

    async def _cast(self) -> None:
        spare = f"Spare {self.number}"
        await self.run(self.gm, "gm npc", name=spare)
        await self.run(self.gm, "gm assign", character=spare, player=self.bo.user)
        await self.run(self.bo, "character switch", character=spare)
        await self.run(self.bo, "character lend", to=self.ana.user)
        await self.run(self.bo, "character rename", name=f"{spare} the Bold")
        await self.run(self.bo, "character retire")
        await self.run(self.bo, "character switch", character=self.thorn)
        asked = await self.run(self.gm, "character delete", character=f"{spare} the Bold")
        await self.press(self.gm, asked, "remedy")
        await self.run(self.newcomer, "character create", name=f"Newcomer {self.number}")

    async def _running_the_game(self) -> None:
        mira = {"character": self.mira}
        await self.run(self.gm, "gm loot", resource="coins", amount=10)
        await self.run(self.gm, "gm take", **mira, resource="coins", amount=1)
        await self.run(self.gm, "gm set", **mira, stat="level", value=2)
        await self.run(self.gm, "gm fine", **mira, action="grant")
        await self.run(self.gm, "gm improve", **mira, skill="grey")
        await self.run(self.gm, "gm time", days=1)
        await self.run(self.gm, "gm rewards")
        for state, action in (("closed", "lock"), ("open", "unlock")):
            await self.run(self.gm, "gm market", state=state)
            await self.run(self.gm, "gm stash", action=action)

    async def _hauls(self) -> None:
        await tour_hauls(self.watch, self.gm, self.ana, self.mira)

    async def _paperwork(self) -> None:
        form = await self.run(self.gm, "character edit", character=self.mira)
        mistaken = await self.watch.discord.ask(self.gm, client.submit(form, sheet="level: high"))
        await self.submit(
            self.gm, await self.press(self.gm, mistaken, "sheet_again"), sheet="level: 3"
        )
        await self.run(self.gm, "catalogue add", name=f"Gizmo {self.number}", coins=5)
        await self.run(self.gm, "catalogue remove", item=f"Gizmo {self.number}")
        await self.run(self.newcomer, "privacy show")
        await self.press(self.newcomer, await self.run(self.newcomer, "privacy forget"), "forget")

    async def _undoing(self) -> None:
        receipt = await self.run(self.ana, "spend", resource="coins", amount=1)
        await self.watch.time("Undo", self.gm, client.context_menu("Undo", receipt))
        receipt = await self.run(self.ana, "spend", resource="coins", amount=1)
        assert receipt.entry
        await self.run(self.gm, "gm undo", entry=str(receipt.entry[0]))

    async def _looking(self) -> None:
        # The second filter matches nothing, so the whole ledger is searched.
        await self.run(self.ana, "history", **({}, {"item": "Spell Scroll"})[self.variant % 2])
        await self.press(self.ana, await self.run(self.ana, "catalogue browse"), "page")
        await self.run(self.ana, "party", **({}, {"item": "Crowbar"})[self.variant % 2])
        await self.run(self.ana, "odds", item="Crowbar")
        await self.run(self.ana, "help")
        await self.press(self.ana, await self.run(self.ana, "item info", item="Crowbr"), "link")
        sheet = await self.run(self.ana, "sheet")
        await self.press(self.ana, sheet, "page")
        await self.press(self.ana, sheet, "share")

    async def _setting_up(self) -> None:
        for action in ("add", "remove"):
            spare = self.venue.spare_channel
            await self.run(self.gm, "campaign channel", action=action, channel=spare)
            await self.run(self.gm, "campaign gm", action=action, who=self.bo.user)
        host, guest = self._elsewhere(self.gm, 0), self._elsewhere(self.ana, 0)
        offer = await self.run(guest, "campaign create", name="Declined")
        await self.press(host, offer, "unfound")
        offer = await self.run(guest, "campaign create", name="Approved")
        await self.press(
            self._elsewhere(self.bo, 0), await self.press(host, offer, "found"), "join"
        )
        host = self._elsewhere(self.gm, 1)
        lost = await self.watch.discord.ask(host, self.watch.discord.commands.run("sheet"))
        await self.press(host, lost, "setup")
        await self.run(host, "campaign rename", name="Renamed")
        await self.run(host, "campaign rules", preset="coins")
        await self.run(host, "campaign money", denominations="crown = 12, penny = 1")
        await self.run(host, "campaign counter", action="add", name="XP")

    def _elsewhere(self, member: Member, place: int) -> Member:
        """In a channel that has no campaign."""
        return replace(member, channel=member.channel + (3 * self.number + place + 1) * 10**9)

    async def _give(self, item: str, quantity: int, **options: str) -> None:
        await self.run(
            self.gm, "gm give", character=self.mira, item=item, quantity=quantity, **options
        )
