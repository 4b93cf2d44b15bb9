"""Phones and TVs, worked through the page's own controls."""

import json
import re
from datetime import datetime
from urllib.request import Request, urlopen
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.pages import new_context, new_page

HOME_NETWORK_HOST = "rummy.test"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1920, "height": 1080}}
RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def spoken(cards):
    names = [
        "joker" if card == "JK" else f"{RANKS.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}" for card in cards.split()
    ]
    return ", ".join(names)


def stacked(*hands, stock="2C 3C 4C 5C", discard="2D", melds=(), **rest):
    return {
        "hands": [hand.split() for hand in hands],
        "stock": stock.split(),
        "discard": discard.split(),
        "melds": [{"owner": owner, "cards": cards.split()} for owner, cards in melds],
        **rest,
    }


class Room:
    def __init__(self, browser, server_url):
        self.browser, self.server_url = browser, server_url
        self.url = server_url.replace("127.0.0.1", HOME_NETWORK_HOST) + "/"
        self.faults, self.contexts = [], []

    def page(self, **options):
        """A browser of its own, with its own storage."""
        context = new_context(self.browser, **{"reduced_motion": "reduce", **options})
        self.contexts.append(context)
        return self.tab(context)

    def tab(self, context):
        page = new_page(context)
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on(
            "console", lambda line: re.search("Security Policy|Trusted", line.text) and self.faults.append(line.text)
        )
        return page

    def phone(self, name=None, url=None, **options):
        phone = Phone(self.page(**PHONE | options), self)
        phone.page.goto(url or self.url)
        if name:
            phone.enter_name(name)
        return phone

    def tv(self, url=None, **options):
        tv = Device(self.page(**TV | options), self)
        tv.page.goto(f"{url or self.url}#tv")
        return tv

    def table(self, scenario=None, **body):
        """Ada on a phone, at a dealt game with Bo, who calls the API directly."""
        ada, bo = self.phone("Ada"), self.guest("Bo")
        bo.join(ada.create_table(scenario=scenario, **body))
        expect(ada.hand.first).to_be_visible()
        ada.settle()
        return ada, bo

    def guest(self, name):
        return Guest(self, self.call("POST", "players", {"name": name})["token"])

    def call(self, method, path, body=None, token=""):
        headers = {
            "Content-Type": "application/json",
            "Authorization": f"Bearer {token}",
            "Idempotency-Key": str(uuid4()),
        }
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(f"{self.server_url}/v1/{path}", data, headers, method=method)) as answer:
            return json.loads(answer.read() or "null")

    def forward(self, route):
        """The server's answer to an intercepted request. Only the browser can resolve the made-up host."""
        url = route.request.url.replace(self.url, f"{self.server_url}/")
        # Playwright would not send again on a kept connection that the server has just closed.
        return route.fetch(url=url, headers=route.request.headers | {"connection": "close"})

    def close(self):
        for context in self.contexts:
            for page in context.pages:
                # A handler that is cut short would raise its error in the next test.
                page.unroute_all(behavior="ignoreErrors")
            context.close()


class Guest:
    """A player on some other client."""

    def __init__(self, room, token):
        self.room, self.token, self.game_id = room, token, None

    def join(self, code):
        self.game_id = self.call("POST", "join", {"code": code})["id"]

    def call(self, method, path, body=None):
        return self.room.call(method, path, body, self.token)

    def player_id(self):
        return self.call("GET", "me")["id"]

    def host(self, **body):
        """Returns the new game."""
        game = self.call("POST", "games", {"variant": "romme", **body})
        self.game_id = game["id"]
        return game

    def get(self, part=""):
        return self.call("GET", f"games/{self.game_id}{part}")

    def post(self, verb, body=None):
        return self.call("POST", f"games/{self.game_id}/{verb}", body)

    def move(self, *actions):
        return self.post("moves", {"expected_version": self.get()["version"], "actions": actions})

    def draw_and_discard(self, card):
        self.move({"type": "draw_stock"})
        self.move({"type": "discard", "card": card})

    def event_types(self):
        return [event["type"] for event in self.get("/events")["items"]]


class Device:
    def __init__(self, page, room):
        self.page, self.room = page, room
        self.main = page.get_by_role("main")
        self.sheet = page.get_by_role("dialog")
        self.alert = page.get_by_role("alert").filter(has_text=re.compile("."))
        self.prompt = page.get_by_role("status")
        self.melds = page.locator(".meld")
        self.news = page.locator(".news")
        self.connection = page.locator(".connection")
        self.standings = page.get_by_role("list", name="Standings").get_by_role("listitem")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}($|[ ,])"))

    def heading(self, name):
        return self.page.get_by_role("heading", name=name)

    def meld(self, cards):
        return self.page.get_by_label(re.compile(f": {spoken(cards)}(, staged)?$"))

    def code(self):
        self.settle()
        return self.page.locator(".code").inner_text()

    def settle(self):
        self.page.settle()

    def stop_the_clock(self):
        """From now on the page's time passes only by `page.clock.run_for`, however slow the machine is."""
        self.settle()
        now = datetime.now()
        # A running clock can only be paused at a later time, and the jump would time out any request under way.
        self.page.clock.set_fixed_time(now)
        self.page.clock.pause_at(now)
        self.page.clock.set_system_time(now)

    def stop_long_timers(self):
        """Until the next load, no request times out and nothing that is shown for a few seconds goes away."""
        self.page.evaluate("""() => {
            const start = setTimeout;
            window.setTimeout = (action, ms, ...rest) => ms >= 2000 ? 0 : start(action, ms, ...rest);
        }""")


class Phone(Device):
    def __init__(self, page, room):
        super().__init__(page, room)
        self.hand = page.get_by_role("toolbar", name="Your hand").get_by_role("button")

    def press(self, name):
        self.button(name).click()
        self.settle()

    def enter_name(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_label("Your name")).to_have_count(0)
        self.settle()

    def add_to_next_game(self, **extra):
        """Adds what the forms do not offer, such as a stacked deal, to the page's own request."""
        self.page.route(
            "**/v1/games", lambda route: route.continue_(post_data=route.request.post_data_json | extra), times=1
        )

    def create_table(self, **extra):
        """Returns the join code."""
        self.add_to_next_game(**extra)
        self.press("New table")
        self.press("Create the table")
        return self.code()

    def pair(self, tv):
        self.settle()
        if not self.button("Show on a TV").is_visible():
            self.press("Menu")
        self.press("Show on a TV")
        self.page.get_by_label("Code on the TV").fill(tv.code())
        self.press("Pair")
        expect(self.sheet).to_be_hidden()

    def token(self):
        return self.page.evaluate("JSON.parse(localStorage['rummy:/:guest']).token")

    def elsewhere(self):
        """The same player, on some other client."""
        return Guest(self.room, self.token())

    def game(self):
        """The server's view of the game that the page has opened."""
        expect(self.page.locator(".game[data-version]")).to_be_attached()
        self.settle()
        me, address = self.elsewhere(), self.page.evaluate("location.hash.slice(1)")
        game_id = me.call("GET", address)["id"] if address.startswith("join/") else address.removeprefix("game/")
        return me.call("GET", f"games/{game_id}")

    def follow(self, name):
        self.page.get_by_role("link", name=name).click()
        self.settle()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def choose(self, label, text):
        self.field(label).select_option(label=text)

    def choices(self, label):
        expect(self.field(label)).to_be_visible()
        self.settle()
        return self.field(label).locator("option").all_inner_texts()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()

    def agree(self, answer):
        """In a sheet that asks first."""
        self.sheet.get_by_role("button", name=answer, exact=True).click()
        self.settle()

    def cards(self):
        self.settle()
        return " ".join(self.hand.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def card(self, card):
        return self.page.locator(f".held[data-card='{card}']")

    def select(self, cards):
        for card in cards.split():
            # By the corner, as the rest may lie under other cards.
            self.card(card).and_(self.page.locator("[aria-pressed=false]")).first.click(position={"x": 14, "y": 22})

    def draw(self):
        self.press("Draw from the stock")

    def lay(self, cards):
        self.select(cards)
        self.press("Meld")

    def play_on(self, meld, cards):
        self.select(cards)
        self.meld(meld).click()
        self.settle()

    def discard(self, card):
        self.select(card)
        self.press("Discard")
