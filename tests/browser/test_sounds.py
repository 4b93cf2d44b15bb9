from playwright.sync_api import expect

from tests.browser.devices import stacked
from tests.browser.endings import catch_up, seated
from tests.browser.playing_back import hear, moving_tv

DEAL = stacked("2H 4S 9C", "KC KD 5D", stock="2C 3C 4C 5C 6C 7C", turn=1)
LISTENING = """() => {
    window.heard = { sounds: 0, vibrations: 0 };
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode) heard.sounds++;
        return connect.call(this, target);
    };
    navigator.vibrate = () => ++heard.vibrations;
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this; }
    };
}"""


def test_your_turn_is_heard_and_felt_once_until_the_sound_is_switched_off(room):
    ada = room.phone("Ada")
    me, bo = seated(room, ada, scenario=DEAL)
    ada.page.reload()
    ada.page.evaluate(LISTENING)
    ada.select("9C")
    ada.page.until("audio.state === 'running'")
    bo.draw_and_discard("KC")
    catch_up(ada, me)
    ada.draw()
    assert ada.page.evaluate("heard") == {"sounds": 2, "vibrations": 1}

    ada.press("Menu")
    ada.page.get_by_label("Sound and vibration").uncheck()
    ada.page.reload()
    ada.page.evaluate(LISTENING)
    ada.discard("9C")
    bo.draw_and_discard("KD")
    catch_up(ada, me)
    expect(ada.prompt).to_contain_text("Your turn")
    assert ada.page.evaluate("[heard, 'audio' in window]") == [{"sounds": 0, "vibrations": 0}, False]


def test_a_tv_makes_no_sound_before_it_is_touched_and_has_a_switch_of_its_own(room):
    me, bo = seated(room, room.phone("Ada"), scenario=DEAL)
    tv = moving_tv(room, me)
    tv.page.evaluate(LISTENING)
    bo.draw_and_discard("KC")
    hear(tv, me)
    assert tv.page.evaluate("'audio' in window") is False

    tv.button("Sound").click()
    tv.page.until("heard.vibrations")
    tv.page.evaluate("heard = { sounds: 0, vibrations: 0 }")
    me.draw_and_discard("9C")
    hear(tv, me)
    assert tv.page.evaluate("heard") == {"sounds": 1, "vibrations": 0}

    tv.button("Sound").click()
    bo.draw_and_discard("KD")
    hear(tv, me)
    assert tv.page.evaluate("heard.sounds") == 1
    expect(tv.button("Sound")).to_have_attribute("aria-pressed", "false")
